"""Print results. Documents' text is never taken for markup or for terminal commands."""

import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from math import inf
from typing import Any, TypeVar

import msgspec
import typer

from kg import Chain, NameMatch
from kg.display import write_csv

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\s]+")
_WIDEST_PADDING = 40
_ROWS_A_BATCH = 1000
_COLOURS = {"entity": "blue", "action": "red"}

Item = TypeVar("Item")


def one_line(value: object) -> str:
    text = "" if value is None else str(value)
    is_plain = text.isprintable() and "  " not in text
    return (text if is_plain else _CONTROL.sub(" ", text)).strip()


def say(message: str) -> None:
    """A message, which goes to standard error."""
    print(one_line(message), file=sys.stderr)


def say_names(matches: Iterable[NameMatch]) -> None:
    """Which entity each name was taken for, where that is not plain."""
    for note in dict.fromkeys(match.note for match in matches if not match.is_plain):
        say(note)


def print_json(value: Any) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")


def print_array(items: Iterable[Any]) -> None:
    """As `print_json`, without holding them all."""
    opening = b"["
    for batch in _batches(items):
        sys.stdout.buffer.write(opening + msgspec.json.encode(batch)[1:-1])
        opening = b","
    sys.stdout.buffer.write(b"[]\n" if opening == b"[" else b"]\n")


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, _ROWS_A_BATCH)):
        yield batch


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], format: str) -> None:
    """Rows that are no list are printed as they come, and a table's columns widen as they must."""
    if format == "json":
        print_array(dict(zip(columns, row, strict=True)) for row in rows)
    elif format == "csv":
        write_csv(sys.stdout, columns, rows)
    else:
        lines = ([one_line(cell) for cell in row] for row in rows)
        batches = iter([list(lines)]) if isinstance(rows, list) else _batches(lines)
        _print_table(columns, chain([next(batches, [])], batches))


def print_items(
    items: Sequence[Item],
    format: str,
    row_of: Callable[[Item], Mapping[str, Any]],
    *,
    csv: Sequence[str],
    table: Sequence[str],
    text: Callable[[Item], None] | None = None,
) -> None:
    """JSON has the items whole, CSV and a table have some columns, and `text` prints one item."""
    if format == "json":
        print_json(items)
    elif format == "text" and text:
        for item in items:
            text(item)
    else:
        columns = csv if format == "csv" else table
        print_rows(columns, ([row[c] for c in columns] for row in map(row_of, items)), format)


def _print_table(columns: Sequence[str], batches: Iterable[list[list[str]]]) -> None:
    """Aligned columns. On a terminal that is too narrow for them, rich wraps the cells."""
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else inf
    widths = list(map(len, columns))
    for number, rows in enumerate(batches):
        widths = [max([width, *(len(row[n]) for row in rows)]) for n, width in enumerate(widths)]
        if sum(widths) + 2 * len(widths) > room:
            _print_wrapped(columns, rows)
            continue
        line = "  ".join(f"{{:<{min(width, _WIDEST_PADDING)}}}" for width in widths).format
        if number == 0:
            typer.secho(line(*columns).rstrip(), bold=True)
        typer.echo("".join(f"{line(*row).rstrip()}\n" for row in rows), nl=False)


def _print_wrapped(columns: Sequence[str], rows: list[list[str]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(name, overflow="fold") for name in columns), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    Console().print(table)


def styled_chain(steps: Chain) -> str:
    """Entities in blue and actions in red, as in Fetahu's paper."""
    return " → ".join(typer.style(one_line(step), fg=_COLOURS[step.kind]) for step in steps)


def dim(text: str) -> str:
    return typer.style(one_line(text), dim=True)
