"""A mailbox in one file, a message at a time."""

import codecs
import io
import re
from collections.abc import Iterator
from email.parser import BytesHeaderParser
from functools import partial
from hashlib import sha256
from itertools import chain, islice, pairwise
from typing import IO

from kg.errors import SourceError
from kg.records import digest
from kg.sources.options import MAX_FILE_BYTES, Member, NoDocumentError, ReadOptions
from kg.sources.readers.mail.headers import day_sent, header

# Not every program escapes a line of prose that begins with "From ".
SEPARATOR = re.compile(
    rb"From (?:-?\s*$|.{0,300}\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .{5,14} \d\d?:\d\d)"
)
MESSAGE_NAME = re.compile(r"(?:\d{4}-\d\d-\d\d|undated)-[0-9a-f]{10}\b")
_HEADER = re.compile(rb"[!-9;-~]+:")
_ESCAPED = re.compile(rb">+From ")
_END_OF_HEADERS = re.compile(rb"\n\r?\n|\Z")
_LONGEST_LINE = 1_000_000


def read_mbox(file: IO[bytes], options: ReadOptions) -> Iterator[Member]:
    for data in _messages(file):
        yield Member(_name(data, options), partial(io.BytesIO, data))


def has_several_messages(data: bytes) -> bool:
    return bool(SEPARATOR.match(data) and list(islice(_messages(io.BytesIO(data)), 1, 2)))


def _messages(file: IO[bytes]) -> Iterator[bytes]:
    """Of a message that is too large, only as much is kept as it takes to refuse it."""
    message: bytearray | None = None
    lines = iter(partial(file.readline, _LONGEST_LINE), b"")
    first = next(lines, b"").removeprefix(codecs.BOM_UTF8)
    if first.startswith(b"From ") and b"\r" in first.rstrip():
        raise SourceError("its lines end as on Mac OS 9; convert it with `tr '\\r' '\\n'`")
    for line, following in pairwise(chain([first], lines, [b""])):
        if SEPARATOR.match(line) and (message is None or _HEADER.match(following)):
            if message:
                yield bytes(message)
            message = bytearray()
        elif message is None:
            if line.strip():
                raise NoDocumentError('it is no mailbox, as it does not begin with a "From " line')
        elif len(message) <= MAX_FILE_BYTES:
            message += line[1:] if _ESCAPED.match(line) else line
    if message:
        yield bytes(message)


def _name(data: bytes, options: ReadOptions) -> str:
    """It owes nothing to the message's place or flags. Ids are published, so it is a digest."""
    end = _END_OF_HEADERS.search(data)
    assert end
    headers = BytesHeaderParser().parsebytes(data[: end.end()])
    marks = [header(headers, name) for name in ("message-id", "from", "date", "subject")]
    if not marks[0]:
        words = data[end.end() :].replace(b"\r\n", b"\n").strip()
        marks += (header(headers, "to"), sha256(words).hexdigest())
    return f"{day_sent(headers, options) or 'undated'}-{digest(*marks)[:10]}.eml"
