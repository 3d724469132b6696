"""Opening strangers' pictures safely, and keeping them small."""

import io
import struct
import warnings
from contextlib import suppress
from math import ceil

from PIL import Image, ImageOps, UnidentifiedImageError

from maps.art import Art
from maps.checks.art import check_dimensions
from maps.errors import MapError
from maps.files.bundle import File
from maps.limits import MAX_PIXELS, MEGABYTE

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")

_IMPORTED_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_STORED_FORMATS = ("PNG", "JPEG")
_STORED_SIDE = 2048
_STORED_BYTES = 2 * MEGABYTE
_PILLOW_FAULTS = (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error)
_EXIF_FAULTS = (TypeError, AttributeError, KeyError, ArithmeticError)


def open_picture(file: File) -> Image.Image:
    """Upright, in RGB, with white behind anything transparent."""
    image = _decode(file.read(), file.name, _IMPORTED_FORMATS)
    # Damaged EXIF data is no reason to refuse a picture.
    with warnings.catch_warnings(action="ignore"), suppress(*_PILLOW_FAULTS, *_EXIF_FAULTS):
        ImageOps.exif_transpose(image, in_place=True)
    if not image.has_transparency_data:
        return image.convert("RGB")
    layer = image.convert("RGBA")
    flat = Image.new("RGB", image.size, "white")
    flat.paste(layer, mask=layer)
    return flat


def check_stored_picture(art: Art, where: str) -> None:
    if art.picture is None:
        return
    width, height = _decode(art.picture, where, _STORED_FORMATS).size
    if (width, height) != (art.width, art.height):
        raise MapError(
            f"the picture is {width} × {height}, but the art is {art.width} × {art.height}", where
        )


def stored_size(size: tuple[int, int]) -> tuple[int, int]:
    """Anything much larger than the finished frame only costs memory."""
    scale = min(1, _STORED_SIDE / max(size))
    # Rounding the short side up keeps a narrow picture within the limit on proportions.
    return ceil(size[0] * scale), ceil(size[1] * scale)


def encode_picture(image: Image.Image) -> bytes:
    """A PNG, unless that would be heavy."""
    buffer = io.BytesIO()
    # Only the pixels: a damaged colour profile or a huge comment should not come along.
    image.info = {}
    image.save(buffer, "PNG", compress_level=3)
    if buffer.tell() > _STORED_BYTES:
        buffer = io.BytesIO()
        image.save(buffer, "JPEG", quality=88)
    return buffer.getvalue()


def _decode(data: bytes, where: str, formats: tuple[str, ...]) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=formats)
            # Only the header has been read so far.
            check_dimensions(image.width, image.height, where)
            image.load()
    except Image.DecompressionBombError:
        raise MapError(f"too large; the limit is {MAX_PIXELS:,} pixels", where) from None
    except UnidentifiedImageError:
        kinds = f"{', '.join(formats[:-1])} or {formats[-1]}"
        raise MapError(f"not a {kinds} picture", where) from None
    except _PILLOW_FAULTS:
        raise MapError("the picture is damaged", where) from None
    return image
