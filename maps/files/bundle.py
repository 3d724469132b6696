"""The files that a map came with: uploaded, zipped or in a folder. Nothing is written to disk."""

import io
import zipfile
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath

from maps import limits
from maps.errors import MapError, shorten
from maps.names import name_key

_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_DIRECTORY_ENTRY = b"PK\x01\x02"
_UTF8_FLAG = 0x800
_ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)


@dataclass(frozen=True, eq=False)
class File:
    # Without its folder.
    name: str
    read: Callable[[], bytes]

    @property
    def stem(self) -> str:
        return PureWindowsPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PureWindowsPath(self.name).suffix.lower()


@dataclass(frozen=True)
class Bundle:
    files: tuple[File, ...]
    # A folder holds other maps' files too. In an upload, everything is meant for this map.
    shared: bool = False

    def named(self, wanted: str | None, suffixes: tuple[str, ...]) -> File | None:
        """The closest match: Discord turns spaces into underscores, and people convert pictures."""
        if not wanted:
            return None
        path = PureWindowsPath(wanted)
        candidates = [
            file for file in self.files if file.suffix in (*suffixes, path.suffix.lower())
        ]
        tests: tuple[Callable[[File], bool], ...] = (
            lambda file: file.name == path.name,
            lambda file: name_key(file.name) == name_key(path.name),
            lambda file: file.suffix in suffixes and name_key(file.stem) == name_key(path.stem),
        )
        return next((file for test in tests for file in candidates if test(file)), None)

    def spare(self, suffixes: tuple[str, ...], *claimed: File | None) -> list[File]:
        """Files of a kind that were sent with the map, though it does not name them."""
        if self.shared:
            return []
        return [file for file in self.files if file.suffix in suffixes and file not in claimed]


def only(files: list[File]) -> File | None:
    return files[0] if len(files) == 1 else None


def is_zip(data: bytes) -> bool:
    return data.startswith(_ZIP_MARKS)


def uploaded(uploads: Mapping[str, bytes]) -> Bundle:
    files: list[File] = []
    for path, data in uploads.items():
        name = _base_name(path)
        _check_file_size(name, len(data))
        files += _unzip(name, data) if is_zip(data) else [File(name, partial(bytes, data))]
    return Bundle(tuple(files))


def folder_of(path: Path) -> Bundle:
    try:
        paths = sorted(other for other in path.parent.iterdir() if other.is_file())
    except OSError:
        paths = []
    return Bundle(
        tuple(File(other.name, partial(read_file, other)) for other in paths), shared=True
    )


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise MapError(f"cannot be read ({error.strerror})", str(path)) from None
    _check_file_size(path.name, len(data))
    return data


def _check_file_size(name: str, size: int) -> None:
    if size > limits.MAX_FILE_BYTES:
        limit = limits.MAX_FILE_BYTES // limits.MEGABYTE
        raise MapError(f"too large; the limit is {limit} MB a file", name)


def _base_name(path: str) -> str:
    return shorten(path.replace("\\", "/").rpartition("/")[2], 150)


def _unzip(name: str, data: bytes) -> list[File]:
    # Counted before opening, which would take seconds over a huge directory.
    if data.count(_ZIP_DIRECTORY_ENTRY) > limits.MAX_ARCHIVE_FILES:
        raise MapError(f"too many files; the limit is {limits.MAX_ARCHIVE_FILES}", name)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _ZIP_FAULTS:
        raise MapError("the zip is damaged", name) from None
    if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        limit = limits.MAX_UNPACKED_BYTES // limits.MEGABYTE
        raise MapError(f"too large when unpacked; the limit is {limit} MB", name)
    members = [(_base_name(_path_of(member)), member) for member in archive.infolist()]
    return [
        File(base, partial(_read_member, archive, member, f"{base} in {name}"))
        for base, member in members
        # A folder has no base name, and a Mac adds a hidden twin of every file.
        if base and not base.startswith(".")
    ]


def _path_of(member: zipfile.ZipInfo) -> str:
    """Macs and many tools write UTF-8 without the flag, and `zipfile` then reads code page 437."""
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, where: str) -> bytes:
    _check_file_size(where, member.file_size)
    if member.flag_bits & 1:
        raise MapError("needs a password; zip it again without one", where)
    # The other methods unpack all at once, so they would not stop at the stated size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise MapError("is packed in an unusual way; zip it again with Deflate", where)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _ZIP_FAULTS:
        raise MapError("the zip is damaged", where) from None
