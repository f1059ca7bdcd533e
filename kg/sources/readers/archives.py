"""Zip and tar archives. Nothing is unpacked under the names that they give."""

import io
import os
import shutil
import stat
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from tempfile import TemporaryFile
from typing import IO, cast

from kg.errors import SourceError
from kg.sources.options import Member, ReadOptions, Unread
from kg.sources.unpacking import most_unpacked, refusal

_LOCKED, _NAMED_IN_UTF8 = 0x1, 0x800
_LINK = "it is a link, and no file"


def read_zip(file: IO[bytes], options: ReadOptions) -> Iterator[Member | Unread]:
    try:
        with seekable(file) as whole, zipfile.ZipFile(whole) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            limit = most_unpacked(whole.seek(0, io.SEEK_END))
            if sum(entry.file_size for entry in entries) > limit:
                raise SourceError(refusal(limit))
            for entry in sorted(entries, key=_name):
                if stat.S_ISLNK(entry.external_attr >> 16):
                    yield Unread(_LINK, _name(entry), is_loss=False)
                else:
                    yield Member(_name(entry), partial(_opened, archive, entry))
    except zipfile.BadZipFile:
        raise SourceError("it is damaged or cut off, or no zip file") from None


def _name(entry: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 without saying so, which the library takes for DOS's letters."""
    if not entry.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _opened(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _LOCKED:
        raise SourceError("it is locked; unpack the archive with its password")
    try:
        return archive.open(entry)
    except (NotImplementedError, zipfile.BadZipFile) as error:
        raise SourceError(f"it cannot be unpacked ({error}); unpack the archive yourself") from None


@contextmanager
def seekable(file: IO[bytes]) -> Iterator[IO[bytes]]:
    """A zip file's table of contents is at its end."""
    if file.seekable():
        yield file
        return
    with TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        yield copy


def read_tar(file: IO[bytes], options: ReadOptions) -> Iterator[Member | Unread]:
    """In one pass, so a file that is passed over is unpacked too, and counts for the limit."""
    unpacked = 0
    try:
        with tarfile.open(fileobj=file, mode="r|*") as archive:
            for entry in archive:
                unpacked += entry.size + tarfile.BLOCKSIZE
                if unpacked > (limit := most_unpacked(_packed_size(file))):
                    raise SourceError(refusal(limit))
                if entry.isfile():
                    yield Member(entry.name, partial(_extracted, archive, entry))
                elif not entry.isdir():
                    yield Unread(_LINK, entry.name, is_loss=False)
            # The library takes a damaged or missing header for the end, which is two empty blocks.
            if archive.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
                raise tarfile.ReadError("it breaks off before its end")
    except tarfile.TarError as error:
        raise SourceError(f"it is damaged, or no tar file ({error})") from None


def _extracted(archive: tarfile.TarFile, entry: tarfile.TarInfo) -> IO[bytes]:
    return cast(IO[bytes], archive.extractfile(entry))


def _packed_size(file: IO[bytes]) -> int:
    """Of the file on disk, also under a gzip stream. A pipe and a packed file have none."""
    try:
        return os.fstat(file.fileno()).st_size
    except OSError:
        return 0
