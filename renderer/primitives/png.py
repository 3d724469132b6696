"""Writing a picture as a PNG, which is the dearest single part of a move."""

import struct
from io import BytesIO

from isal import isal_zlib
from PIL import Image, ImageFile

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes([8, 3, 0, 0, 0])
# A whole frame in one piece, or `tobytes` would copy it twice.
ImageFile.MAXBLOCK = 1 << 21


def as_png(image: Image.Image) -> bytes:
    """A palette picture is packed by ISA-L, in a quarter of Pillow's time and as small."""
    if image.mode != "P":
        return as_png_by_pillow(image)
    # The 0 that pads each row stands before the next, where it means "no filter".
    rows, packer = image.tobytes("raw", "P", image.width + 1), isal_zlib.compressobj(2)
    packed = packer.compress(b"\0") + packer.compress(memoryview(rows)[:-1]) + packer.flush()
    chunks = (
        _chunk(b"IHDR", struct.pack(">II", *image.size) + _EIGHT_BIT_PALETTE),
        _chunk(b"PLTE", bytes(image.getpalette("RGB") or ())),
        _chunk(b"IDAT", packed),
        _chunk(b"IEND", b""),
    )
    return _SIGNATURE + b"".join(chunks)


def as_png_by_pillow(image: Image.Image) -> bytes:
    """Also the baseline that the benchmarks are set beside."""
    file = BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)
