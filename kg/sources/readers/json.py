"""JSON and JSON Lines, with a document in each row."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from kg.errors import SourceError
from kg.sources.options import MAX_FILE_BYTES, ReadOptions
from kg.sources.tabular.rows import (
    RowPart,
    column_for,
    contents_of,
    contents_of_table,
    require_named_columns,
)
from kg.sources.text import decode, read_whole, unfenced

_SPOOLED_IN_MEMORY = 10_000_000
_ARRAY = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*\{")
_NOT_PLAIN_LINES = re.compile(rb"\A```|\}\r\{")


class _SeveralValuesError(SourceError):
    """More follows the first JSON value, as in JSON Lines."""


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise SourceError("its JSON is nested too deeply") from None
    except ValueError as error:
        reason = f"it is not valid JSON ({error})"
        if isinstance(error, json.JSONDecodeError) and error.msg == "Extra data":
            raise _SeveralValuesError(reason) from None
        raise SourceError(reason) from None


def _json_lines(lines: Iterable[bytes]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_FILE_BYTES:
            raise SourceError(
                f"line {number} is longer than {MAX_FILE_BYTES // 10**6} MB; split it"
            )
        if line.strip():
            try:
                yield number, parse_json(decode(line))
            except SourceError as error:
                yield number, error


def read_json_lines(file: IO[bytes], options: ReadOptions) -> Iterator[RowPart]:
    start = cast(io.BufferedReader, file).peek(4)
    if _ARRAY.match(start):
        yield from read_json(file, options)
        return
    # Lines can be cut apart as bytes only where a line feed is one byte, and ends each.
    if not json.detect_encoding(start).startswith("utf-8") or _NOT_PLAIN_LINES.search(start):
        file = io.BytesIO(_text_in(file).encode())
    lines = iter(lambda: file.readline(MAX_FILE_BYTES + 1), b"")
    # The file may be a pipe, and larger than memory, so what is read ahead is set aside.
    with SpooledTemporaryFile(_SPOOLED_IN_MEMORY) as ahead:
        require_named_columns(_json_lines(_copied(lines, ahead)), options)
        ahead.seek(0)
        yield from contents_of(_json_lines(chain(ahead, lines)), options)


def _text_in(file: IO[bytes]) -> str:
    return unfenced(re.sub(r"\r(?=\{)", "\n", decode(read_whole(file))))


def _copied(lines: Iterable[bytes], copy: IO[bytes]) -> Iterator[bytes]:
    for line in lines:
        copy.write(line)
        yield line


def read_json(file: IO[bytes], options: ReadOptions) -> Iterator[RowPart]:
    """An array of rows, an object that holds one such array, a single row, or JSON Lines."""
    text = _text_in(file)
    try:
        value = parse_json(text) if text.strip() else []
    except _SeveralValuesError:
        return contents_of_table(_json_lines(io.BytesIO(text.encode())), options)
    if isinstance(value, dict) and column_for("text", value, options) is None:
        arrays = [
            item
            for item in value.values()
            if isinstance(item, list) and item and isinstance(item[0], dict)
        ]
        value = arrays[0] if len(arrays) == 1 else value
    return contents_of_table(enumerate(value if isinstance(value, list) else [value], 1), options)
