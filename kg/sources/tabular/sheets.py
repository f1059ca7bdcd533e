"""The sheets of a workbook as one table, with a word on all that is left out."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from kg.errors import SourceError
from kg.sources.options import ReadOptions, Unread
from kg.sources.tabular.rows import RowPart, column_for, listed, roles_among
from kg.sources.tabular.tables import (
    HEADER_WITHIN,
    Cells,
    NoHeaderError,
    contents_of_cells,
    filled,
    is_prose,
    likely_names,
    rows_under_header,
)


class Gap(NamedTuple):
    """A cell that has no value. Outside the text column, `stand_in` will do for one."""

    address: str
    reason: str
    stand_in: str = ""


class Sheet(NamedTuple):
    name: str
    rows: list[list[str | Gap]]
    is_hidden: bool = False


def contents_of_sheets(sheets: Iterable[Sheet], options: ReadOptions) -> Iterator[RowPart]:
    """Each visible sheet that has a text column. Row numbers run on from sheet to sheet."""
    notices: list[Unread] = []
    yield from contents_of_cells(_rows_of(sheets, options, notices), options)
    yield from notices


def _rows_of(
    sheets: Iterable[Sheet], options: ReadOptions, notices: list[Unread]
) -> Iterator[tuple[int, Any]]:
    refusals, before = [], 0
    for sheet in sheets:
        part = f"sheet {sheet.name!r}"
        # An address keeps a row of nothing but gaps from counting as empty.
        table = [[c if isinstance(c, str) else c.address for c in row] for row in sheet.rows]
        if sheet.is_hidden:
            notices.append(Unread("it is hidden", part, is_loss=False))
        elif any(map(filled, table)):
            try:
                rows = rows_under_header(table, options, before)
                yield from _without_gaps(rows, sheet, before, options, notices)
                before += len(table)
            except NoHeaderError as error:
                refusals.append(f"in the {part} {error}")
                notices.append(_headless(table, part, options))
    if refusals and not before:
        raise NoHeaderError("; ".join(refusals))


def _headless(table: list[Cells], part: str, options: ReadOptions) -> Unread:
    """A sheet of notes or codes is no loss, but one with sentences under an id or a date is."""
    top = table[:HEADER_WITHIN]
    names = likely_names(top)
    below = (cell for row in top[top.index(names) + 1 :] for cell in row)
    is_loss = bool(roles_among(names, options)) and any(map(is_prose, below))
    advice = (
        f"; head its text column {options.text_field or 'text'!r}, or hide it" if is_loss else ""
    )
    return Unread(f"it has no text column among {listed(names)}{advice}", part, is_loss)


def _without_gaps(
    rows: Iterable[tuple[int, dict[str, str] | SourceError]],
    sheet: Sheet,
    before: int,
    options: ReadOptions,
    notices: list[Unread],
) -> Iterator[tuple[int, Any]]:
    """A gap in the text costs its row. Any other is left empty."""
    empty: list[Gap] = []
    for number, row in rows:
        if isinstance(row, dict):
            cells = zip(row, sheet.rows[number - before - 1], strict=False)
            gaps = {name: cell for name, cell in cells if isinstance(cell, Gap)}
            if gaps and (gap := gaps.get(column_for("text", row, options) or "")):
                row = SourceError(f"cell {gap.address} of the sheet {sheet.name!r} {gap.reason}")
            else:
                row |= {name: gap.stand_in for name, gap in gaps.items()}
                empty += (gap for gap in gaps.values() if not gap.stand_in)
        yield number, row
    if empty:
        more = f" and {len(empty) - 1:,} more" if len(empty) > 1 else ""
        part = f"cell {empty[0].address}{more} of the sheet {sheet.name!r}"
        notices.append(Unread(f"it {empty[0].reason}", part, is_loss=False))
