"""Print results. Documents' text is never taken for markup or for terminal commands."""

import re
import shutil
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import msgspec
import typer

from kg import Chain, NameMatch
from kg.display import write_csv

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\s]+")
_WIDEST_PADDING = 40
_COLOURS = {"entity": "blue", "action": "red"}

Item = TypeVar("Item")


def one_line(value: object) -> str:
    return "" if value is None else _CONTROL.sub(" ", str(value)).strip()


def say(message: str) -> None:
    """A message, which goes to standard error."""
    print(one_line(message), file=sys.stderr)


def say_names(matches: Iterable[NameMatch]) -> None:
    """Which entity each name was taken for, where that is not plain."""
    for note in dict.fromkeys(match.note for match in matches if not match.is_plain):
        say(note)


def print_json(value: Any) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], format: str) -> None:
    if format == "json":
        print_json([dict(zip(columns, row, strict=True)) for row in rows])
    elif format == "csv":
        write_csv(sys.stdout, columns, rows)
    else:
        _print_table(columns, [[one_line(cell) for cell in row] for row in rows])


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


def _print_table(columns: Sequence[str], rows: list[list[str]]) -> None:
    """Aligned columns. On a terminal that is too narrow for them, rich wraps the cells."""
    widths = [max(map(len, cells)) for cells in zip(columns, *rows, strict=True)]
    if sys.stdout.isatty() and sum(widths) + 2 * len(widths) > shutil.get_terminal_size().columns:
        from rich.console import Console
        from rich.table import Column, Table
        from rich.text import Text

        table = Table(
            *(Column(name, overflow="fold") for name in columns), box=None, pad_edge=False
        )
        for row in rows:
            table.add_row(*map(Text, row))
        Console().print(table)
        return
    widths = [min(width, _WIDEST_PADDING) for width in widths]
    for n, row in enumerate([list(columns), *rows]):
        line = "  ".join(
            cell.ljust(width) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        typer.echo(typer.style(line, bold=True) if n == 0 else line)


def styled_chain(chain: Chain) -> str:
    """Entities in blue and actions in red, as in Fetahu's paper."""
    return " → ".join(typer.style(one_line(step), fg=_COLOURS[step.kind]) for step in chain)


def dim(text: str) -> str:
    return typer.style(one_line(text), dim=True)
