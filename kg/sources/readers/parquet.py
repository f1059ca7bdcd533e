"""Parquet, with a document in each row. It is read a few rows at a time."""

import io
from collections.abc import Iterator
from typing import IO, Any

from kg.errors import SourceError
from kg.sources.options import ReadOptions, Unread
from kg.sources.readers.archives import seekable
from kg.sources.tabular.rows import RowPart, column_for, contents_of, require_named_columns
from kg.sources.tabular.tables import no_header

MAGIC = b"PAR1"
_ROWS_AT_ONCE = 128


def read_parquet(file: IO[bytes], options: ReadOptions) -> Iterator[RowPart]:
    unread: dict[str, None] = {}
    with seekable(file) as whole:
        yield from contents_of(enumerate(_rows(whole, options, unread), 1), options)
    for name in unread:
        yield Unread("it has values that are no text", f"column {name!r}", is_loss=False)


def _rows(
    file: IO[bytes], options: ReadOptions, unread: dict[str, None]
) -> Iterator[dict[str, Any] | SourceError]:
    for names, batch in _batches(file, options):
        text = column_for("text", names, options)
        for number in range(batch.num_rows):
            row = {}
            for name, column in zip(names, batch.columns, strict=True):
                try:
                    row[name] = _decoded(column[number].as_py())
                except (ValueError, OverflowError):  # A picture, or a time out of range.
                    unread[name] = None
            yield row if text in row else SourceError("its text is not UTF-8")


def _batches(file: IO[bytes], options: ReadOptions) -> Iterator[tuple[list[str], Any]]:
    from arro3.io import read_parquet

    # The library prints a trace for a file that does not end as it should.
    file.seek(max(file.seek(0, io.SEEK_END) - len(MAGIC), 0))
    if file.read() != MAGIC:
        raise SourceError("it is cut off, encrypted, or no Parquet file")
    try:
        reader = read_parquet(file, batch_size=_ROWS_AT_ONCE)
        names = reader.schema.names
        require_named_columns([(0, dict.fromkeys(names))], options)
        if column_for("text", names, options) is None:
            raise no_header(names, options)
        for batch in reader:
            yield names, batch
    except BaseException as error:
        # A panic in Rust is no `Exception`, and its class cannot be imported.
        is_damage = isinstance(error, Exception) or type(error).__name__ == "PanicException"
        if isinstance(error, SourceError) or not is_damage:
            raise
        raise SourceError(f"it is damaged ({error})") from None


def _decoded(value: Any) -> Any:
    """Some programs store text as plain bytes."""
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, dict):
        return {name: _decoded(item) for name, item in value.items()}
    return [_decoded(item) for item in value] if isinstance(value, list | tuple) else value
