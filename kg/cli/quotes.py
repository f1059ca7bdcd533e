"""`kg quotes`: what was said, in the words of the documents."""

import re
from typing import Annotated, Any, Literal

import typer

from kg import Quote, QuoteFilter
from kg.cli.app import Store, app, open_graph
from kg.cli.options import with_options
from kg.cli.output import dim, one_line, print_items, say, say_names
from kg.display import QUOTE_COLUMNS, QUOTE_TABLE_COLUMNS, quote_row, without_times


@app.command()
@with_options(QuoteFilter)
def quotes(
    query: Annotated[str, typer.Argument(help="The subject. May be left out.")] = "",
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="0 lists all.")] = 20,
    format: Literal["text", "table", "csv", "json"] = "text",
    store: Store = None,
    **options: Any,
) -> None:
    """List quotations and reported statements, verbatim, with their speakers and context.

    A speaker whom the text does not settle is marked "probably".
    """
    found = open_graph(store).quotes(query, limit=limit or None, **options)
    say_names(found.names)
    print_items(found, format, quote_row, csv=QUOTE_COLUMNS, table=QUOTE_TABLE_COLUMNS, text=_print)
    say(f"{len(found):,} quote{'s' * (len(found) != 1)}")
    for note in found.notes:
        say(note)


def _print(quote: Quote) -> None:
    text, heading = quote.text, quote.attribution
    if doubt := _start_of_doubt(quote):
        text, heading = (
            f"{text[:doubt]}\n\n[probably the same speaker:] {text[doubt:]}",
            quote.speaker,
        )
    role = f" ({quote.role})" if quote.role else ""
    typer.secho(one_line(heading + role + ", reported" * (quote.kind == "reported")), bold=True)
    if quote.context and (quote.kind == "quotation" or quote.match == "referred"):
        typer.echo(f"  {dim(f'After: {quote.context.text}')}")
    for paragraph in filter(None, map(one_line, re.split(r"\n\s*\n", without_times(text)))):
        typer.echo(f"  {paragraph}")
    title = f"{quote.title}: " if quote.title else ""
    repeated = f"; in {quote.documents} documents" if quote.documents > 1 else ""
    place = f"{title}{quote.source()}, characters {quote.start}–{quote.end}{repeated}"
    typer.echo(f"  {dim(place)}\n")


def _start_of_doubt(quote: Quote) -> int:
    """In the text, at the mark before the first words whose speaker is a guess."""
    guesses = [part.speaker_is_guess for part in quote.words]
    if True not in guesses or guesses[0]:
        return 0
    return quote.words[guesses.index(True)].start - quote.start - 1
