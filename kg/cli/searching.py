"""`kg search`: every sentence with some words or a phrase."""

import re
import sys
from typing import Annotated, Any, Literal

import typer

from kg import SearchFilter, SearchHit, SearchResults, UsageError
from kg.cli.app import Store, app, open_graph
from kg.cli.options import with_options
from kg.cli.output import dim, one_line, print_items, print_json, say, say_names
from kg.display import SEARCH_COLUMNS, SEARCH_TABLE_COLUMNS, search_row


# So that "-5%" is a word.
@app.command(context_settings={"ignore_unknown_options": True})
@with_options(SearchFilter)
def search(
    words: Annotated[list[str], typer.Argument(help='Words, a "phrase", a title or an id.')],
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="0 lists all.")] = 20,
    offset: Annotated[int, typer.Option(min=0, metavar="N", help="Skip so many.")] = 0,
    format: Literal["text", "table", "csv", "json"] = "text",
    store: Store = None,
    **options: Any,
) -> None:
    """List every sentence with some words or an exact phrase, and documents by title or id.

    A word finds its other forms too. A phrase in double quotes, or with --exact, finds only itself.
    """
    if "--" not in sys.argv and (flags := [w for w in words if re.fullmatch(r"--[a-z]\S*", w)]):
        raise UsageError(f"There is no option {flags[0]}. To search for it, put -- before it.")
    found = open_graph(store).search(" ".join(words), limit=limit or None, offset=offset, **options)
    say_names(found.names)
    hits = found.documents + found.sentences
    if format == "json":
        print_json(found)
    else:
        print_items(
            hits, format, search_row, csv=SEARCH_COLUMNS, table=SEARCH_TABLE_COLUMNS, text=_print
        )
    sys.stdout.flush()
    for note in (_tally(found, offset, len(hits)), *found.notes):
        say(note)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _tally(found: SearchResults, offset: int, shown: int) -> str:
    tally = f"{_counted(found.total, 'sentence')} in {_counted(found.in_documents, 'document')}."
    if not found.total:
        tally = "No sentence matches."
    if found.total_documents:
        tally = f"{_counted(found.total_documents, 'document')} by title or id. {tally}"
    if offset + shown < found.total_documents + found.total:
        tally += f" For more, use --offset {offset + shown}, or --limit 0 for all."
    return tally


def _coloured(hit: SearchHit) -> str:
    # The bars keep the spaces at a piece's ends.
    pieces = [one_line(f"|{piece}|")[1:-1] for piece in hit.pieces()]
    pieces[1::2] = [typer.style(piece, fg="red", bold=True) for piece in pieces[1::2]]
    return "".join(pieces)


def _print(hit: SearchHit) -> None:
    text = _coloured(hit) if sys.stdout.isatty() else one_line(hit.marked())
    label = "" if hit.kind == "Prose" else f"[{hit.kind.lower()}] "
    place = hit.source()
    if hit.kind not in ("Document", "Title"):
        title = f"{hit.title}: " if hit.title else ""
        place = f"{title}{place}, characters {hit.start}–{hit.end}"
    typer.echo(f"{label}{text}\n  {dim(place)}\n")
