"""The zip package that holds a document, a presentation or a workbook."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from kg.errors import SourceError
from kg.sources.options import MAX_UNPACKED_BYTES
from kg.sources.text import read_whole

LOCKED_OR_OLD = b"\xd0\xcf\x11\xe0"


@contextmanager
def office_package(file: IO[bytes], kind: str) -> Iterator[IO[bytes]]:
    """The file, checked for size. Damage found while it is read becomes a `SourceError`."""
    data = read_whole(file)
    if data.startswith(LOCKED_OR_OLD):
        raise SourceError(f"it is locked or of an old format; save it as {kind} with no password")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise SourceError(f"it unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB; split it")
        yield io.BytesIO(data)
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError) as error:
        raise SourceError(f"it is damaged, or no {kind} file ({error})") from None
