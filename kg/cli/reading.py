"""Commands that only read the store."""

import os
import signal
import sys
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import typer

from kg import DocumentView, UsageError, shipped_queries
from kg.cli.app import (
    Collection,
    RowFormat,
    Store,
    TextFormat,
    app,
    open_graph,
)
from kg.cli.options import pairs
from kg.cli.output import print_json, print_rows, say


@app.command()
def query(
    sparql: Annotated[str | None, typer.Argument(metavar="SPARQL|FILE|NAME")] = None,
    parameters: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="NAME=VALUE", help="For a shipped query."),
    ] = None,
    list_shipped: Annotated[bool, typer.Option("--list", help="List the shipped queries.")] = False,
    show: Annotated[
        bool, typer.Option("--show", help="Print the query, with its parameters filled in.")
    ] = False,
    timeout: Annotated[
        float | None, typer.Option(min=0, metavar="S", help="Stop after S seconds.")
    ] = None,
    format: Literal["table", "json", "csv", "tsv", "xml", "turtle", "ntriples"] = "table",
    store: Store = None,
) -> None:
    """Run SPARQL: inline, from a file, from - or a shipped query by name."""
    if list_shipped:
        listed = [
            (
                q.name,
                " ".join(f"[{p.name}]" if p.optional else p.name for p in q.parameters),
                q.description,
            )
            for q in shipped_queries()
        ]
        return print_rows(("name", "parameters", "description"), listed, format)
    if not sparql:
        raise UsageError("Give a query, a file or a name. `kg query --list` shows the names.")
    if sparql == "-" or os.path.isfile(sparql):
        from kg import decode

        sparql = decode(sys.stdin.buffer.read() if sparql == "-" else Path(sparql).read_bytes())
    if show:
        return print(open_graph(store).query_text(sparql, pairs(parameters, "--param")).rstrip())
    # Python would see Ctrl-C only when Oxigraph has finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    as_rows = format in ("table", "csv")
    result = open_graph(store).query(
        sparql, pairs(parameters, "--param"), timeout=timeout, format="json" if as_rows else format
    )
    for note in result.notes:
        say(note)
    if as_rows or (format == "json" and result.kind == "graph"):
        print_rows(result.variables, [list(row.values()) for row in result], format)
    else:
        sys.stdout.buffer.write(result.content.rstrip(b"\n") + b"\n")


@app.command()
def documents(
    collection: Collection = None, format: RowFormat = "table", store: Store = None
) -> None:
    """List the stored documents."""
    views = open_graph(store).documents(collection=collection)
    columns = [
        name for name in DocumentView.__struct_fields__ if name != "iri" or format != "table"
    ]
    print_rows(columns, list(map(attrgetter(*columns), views)), format)


@app.command()
def status(format: TextFormat = "text", store: Store = None) -> None:
    """Show what the store holds."""
    found = open_graph(store).status()
    for note in found.notes:
        say(note)
    if format == "json":
        return print_json(found)
    for name, value in msgspec.structs.asdict(found).items():
        if isinstance(value, bool):
            print(f"{name:10} {'yes' if value else 'no'}")
        elif name != "notes":
            print(f"{name:10} {value:,}" if isinstance(value, int) else f"{name:10} {value}")
