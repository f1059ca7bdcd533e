"""`kg serve`, `kg publish` and `kg export`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.app import Collection, Store, app, open_graph
from kg.cli.output import say


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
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
    timeout: Annotated[
        float, typer.Option(min=0.01, metavar="S", help="The limit for a SPARQL query.")
    ] = 30,
    memory: Annotated[
        int, typer.Option(min=100, metavar="MB", help="The cap for a SPARQL query.")
    ] = 2048,
    store: Store = None,
) -> None:
    """Serve the web interface, SPARQL at /sparql, the JSON API, and every IRI."""
    from kg import server

    options = server.ServerOptions(
        token=token,
        origins=cors or (),
        hosts=[host, *(allow_host or ())],
        timeout=timeout,
        memory_mb=memory,
    )
    server.serve(open_graph(store), options, host, port, say)


@app.command()
def publish(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    base: Annotated[str, typer.Option(metavar="URL", help="Where the folder will be served.")],
    license: Annotated[str, typer.Option(metavar="IRI", help="The data's licence.")],
    title: str = "A knowledge graph",
    publisher: Annotated[str | None, typer.Option(help="A name or an IRI.")] = None,
    collection: Collection = None,
    text: Annotated[bool, typer.Option(help="Include the sentences themselves.")] = True,
    pages: Annotated[bool, typer.Option("--pages", help="A page for each entity.")] = False,
    store: Store = None,
) -> None:
    """Write dumps, their description and the ontology to a folder for any static host."""
    edition, *earlier = open_graph(store).publish(
        folder,
        base=base,
        license=license,
        title=title,
        publisher=publisher,
        collection=collection,
        text=text,
        pages=pages,
    )
    say(f"Published edition {edition.name}: {edition.triples:,} triples in {folder}")
    if not text and (wordy := [former.name for former in earlier if former.has_text]):
        say(f"The earlier editions {', '.join(wordy)} stay, and they do have the sentences.")


@app.command()
def export(
    format: Literal["ntriples", "turtle", "jsonld", "rdfxml", "csv", "graphml"] = "ntriples",
    store: Store = None,
) -> None:
    """Write the whole graph to standard output: as RDF, or as an edge list in CSV or GraphML."""
    open_graph(store).export(sys.stdout.buffer, format)
