"""`kg serve`, `kg publish` and `kg export`."""

import secrets
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from kg import UsageError
from kg.cli.app import (
    Collection,
    MinConfidence,
    QueryMemory,
    QueryTimeout,
    Store,
    app,
    open_graph,
    run_long,
)
from kg.cli.output import say


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    edit: Annotated[
        bool, typer.Option("--edit", help="Print a link with which to edit in the browser.")
    ] = False,
    token: Annotated[
        str | None, typer.Option(envvar="KG_TOKEN", help="Turns on ingest and remove.")
    ] = None,
    cors: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="A site that may read the graph, or *."),
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name of this server.")
    ] = None,
    timeout: QueryTimeout = 30,
    memory: QueryMemory = 2048,
    store: Store = None,
) -> None:
    """Serve the web interface, SPARQL at /sparql, the JSON API, and every IRI."""
    from kg import server

    run_long()
    options = server.ServerOptions(
        token=token or (secrets.token_urlsafe(24) if edit else None),
        edit=edit,
        origins=cors or (),
        hosts=[host, *(allow_host or ())],
        timeout=timeout,
        memory_mb=memory,
    )
    server.serve(open_graph(store), options, host, port, say)


@app.command()
def publish(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    base: Annotated[
        str | None, typer.Option(metavar="URL", help="Where the folder will be served.")
    ] = None,
    license: Annotated[str | None, typer.Option(metavar="IRI", help="The data's licence.")] = None,
    title: Annotated[str | None, typer.Option(help="The data set's title.")] = None,
    publisher: Annotated[str | None, typer.Option(help='A name or an IRI; "" for none.')] = None,
    collection: Collection = None,
    all_collections: Annotated[
        bool, typer.Option("--all-collections", help="Undo an earlier --collection.")
    ] = False,
    text: Annotated[
        bool | None, typer.Option(help="Include the sentences, as is the default.")
    ] = None,
    pages: Annotated[bool | None, typer.Option(help="Add a page for each entity.")] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--column", metavar="NAME", help="Include a column of your own. Repeatable."),
    ] = None,
    no_columns: Annotated[
        bool, typer.Option("--no-columns", help="Undo an earlier --column.")
    ] = False,
    summaries: Annotated[
        bool | None, typer.Option(help="Include saved summaries and their queries.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Allow none of the last edition's documents.")
    ] = False,
    store: Store = None,
) -> None:
    """Write dumps, their description and the ontology to a folder for any static host.

    The first edition needs --base and --license. A later one keeps the options of the last.
    """
    if all_collections and collection is not None:
        raise UsageError("Give either --collection or --all-collections.")
    if no_columns and columns:
        raise UsageError("Give either --column or --no-columns.")
    options: dict[str, Any] = {
        "base": base,
        "license": license,
        "title": title,
        "publisher": publisher,
        "collection": collection,
        "text": text,
        "pages": pages,
        "columns": () if no_columns else columns or None,
        "summaries": summaries,
    }
    given = {name: value for name, value in options.items() if value is not None}
    if all_collections:
        given["collection"] = None
    edition, *_ = open_graph(store).publish(folder, replace=replace, notify=say, **given)
    say(f"Published edition {edition.name}: {edition.triples:,} triples in {folder}")


@app.command()
def export(
    format: Literal["ntriples", "turtle", "jsonld", "rdfxml", "csv", "graphml"] = "ntriples",
    min_confidence: MinConfidence = None,
    store: Store = None,
) -> None:
    """Write the whole graph to standard output: as RDF, or as an edge list in CSV or GraphML."""
    for note in open_graph(store).export(sys.stdout.buffer, format, min_confidence=min_confidence):
        say(note)
