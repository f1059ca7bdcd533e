"""`kg search`: every sentence with some words or a phrase."""

import sys
from typing import Annotated, Any, Literal

import typer

from kg import SearchFilter, SearchHit, SearchResults
from kg.cli.app import Store, app, open_graph
from kg.cli.options import with_options
from kg.cli.output import dim, one_line, print_items, print_json, say, say_names
from kg.display import SEARCH_COLUMNS, SEARCH_TABLE_COLUMNS, search_row


@app.command()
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


def _print(hit: SearchHit) -> None:
    text = one_line(hit.marked())
    if sys.stdout.isatty():
        # A character that `one_line` keeps and no text needs, so that the spaces stay where they are.
        pieces = one_line("\uffff".join(hit.pieces())).split("\uffff")
        text = "".join(
            typer.style(piece, fg="red", bold=True) if n % 2 else piece
            for n, piece in enumerate(pieces)
        )
    label = "" if hit.kind == "Prose" else f"[{hit.kind.lower()}] "
    place = hit.source()
    if hit.kind not in ("Document", "Title"):
        title = f"{hit.title}: " if hit.title else ""
        place = f"{title}{place}, characters {hit.start}–{hit.end}"
    typer.echo(f"{label}{text}\n  {dim(place)}\n")
