"""`kg facts` and `kg path`: who did what to whom, and how two entities are connected."""

from itertools import groupby
from typing import Annotated, Any

import typer

from kg import FactFilter, Hop
from kg.cli.app import MinConfidence, RowFormat, Store, TextFormat, app, open_graph
from kg.cli.dossier import cited, noted
from kg.cli.options import with_options
from kg.cli.output import dim, one_line, print_json, print_rows, say, say_names, styled_chain
from kg.display import COLUMNS, JSON_COLUMNS, TABLE_COLUMNS, row_of, table_row_of


@app.command()
@with_options(FactFilter)
def facts(
    limit: Annotated[int | None, typer.Option(min=1, help="Default: all.")] = None,
    format: RowFormat = "table",
    store: Store = None,
    **options: Any,
) -> None:
    """List the facts that match, with their factuality, speaker, date, amount and source.

    Where the sentence gives a fact no date, its document's is shown, marked "published".
    """
    found = open_graph(store).stream(FactFilter(**options), limit=limit)
    say_names(found.names)
    columns = {"table": TABLE_COLUMNS, "csv": COLUMNS, "json": JSON_COLUMNS}[format]
    as_row = table_row_of if format == "table" else row_of
    print_rows(columns, ([row[name] for name in columns] for row in map(as_row, found)), format)
    say(f"{found.count:,} facts")
    for note in found.notes:
        say(note)


@app.command()
def path(
    start: Annotated[str, typer.Argument(metavar="A")],
    end: Annotated[str, typer.Argument(metavar="B")],
    hops: Annotated[int, typer.Option(metavar="N", help="The most hops in a path.")] = 3,
    limit: Annotated[int, typer.Option(min=1, help="The most paths to show.")] = 5,
    min_confidence: MinConfidence = None,
    format: TextFormat = "text",
    store: Store = None,
) -> None:
    """Show how two entities are connected, best paths first. Typed relations are preferred."""
    connections = open_graph(store).path(
        start, end, hops=hops, limit=limit, min_confidence=min_confidence
    )
    say_names(connections.names)
    if not connections:
        say(f"No path of up to {hops} hops was found. Try more --hops.")
    for note in connections.notes:
        say(note)
    if format == "json":
        return print_json(connections)
    for number, connection in enumerate(connections, 1):
        hubs = f" (through a hub: {', '.join(connection.hubs)})" if connection.hubs else ""
        typer.secho(one_line(f"{number}. {' – '.join(connection.entities)}{hubs}"), bold=True)
        # One sentence may tie three entities.
        for _, alike in groupby(connection.hops, lambda hop: hop.relation or hop.fact or hop):
            _print_hop(next(alike))


def _print_hop(hop: Hop) -> None:
    source, documents = hop.source, 1
    if hop.relation:
        line, source, documents = noted(hop.relation), hop.relation.source, hop.relation.documents
    elif hop.fact:
        line = styled_chain(hop.fact.steps)
    else:
        line = one_line(f"{hop.start} and {hop.end} are named together")
    typer.echo(f"   {line}\n     {dim(source.text)} {cited(source, documents)}")
