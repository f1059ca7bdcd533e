"""`kg quotes`: what was said, in the words of the documents."""

from typing import Annotated, Any, Literal

import typer

from kg import Quote, QuoteFilter
from kg.cli.app import Store, app, open_graph
from kg.cli.options import with_options
from kg.cli.output import dim, one_line, print_json, print_rows, say, say_names
from kg.display import QUOTE_COLUMNS, QUOTE_TABLE_COLUMNS, citation, quote_row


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
    if format == "json":
        print_json(found)
    elif format == "text":
        for quote in found:
            _print(quote)
    else:
        columns = QUOTE_COLUMNS if format == "csv" else QUOTE_TABLE_COLUMNS
        print_rows(columns, ([row[c] for c in columns] for row in map(quote_row, found)), format)
    say(f"{len(found):,} quote{'s' * (len(found) != 1)}")
    for note in found.notes:
        say(note)


def _print(quote: Quote) -> None:
    sure = [part for part in quote.words if not part.speaker_is_guess]
    is_partly_sure = (
        quote.speaker_is_guess and sure and sure == quote.words[: len(sure)] != quote.words
    )
    heading = quote.speaker if is_partly_sure else quote.attribution
    role = f" ({quote.role})" if quote.role else ""
    typer.secho(one_line(heading + role + ", reported" * (quote.kind == "reported")), bold=True)
    if quote.context and (quote.kind == "quotation" or quote.match != "named"):
        typer.echo(f"  {dim(f'After: {quote.context.text}')}")
    text = quote.text
    if is_partly_sure:
        # The doubt begins at the mark before the words.
        cut = quote.words[len(sure)].start - quote.start - 1
        text = f"{text[:cut]}\n[probably the same speaker:] {text[cut:]}"
    for paragraph in filter(None, map(one_line, text.split("\n"))):
        typer.echo(f"  {paragraph}")
    repeated = f"; in {quote.documents} documents" if quote.documents > 1 else ""
    typer.echo(f"  {dim(citation(quote) + repeated)}\n")
