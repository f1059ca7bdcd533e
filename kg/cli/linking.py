"""`kg reference` and `kg link`."""

from pathlib import Path
from typing import Annotated

import typer

from kg import Graph, UsageError
from kg.cli.app import RowFormat, Store, app, open_graph
from kg.cli.output import print_rows, say, say_names

reference = typer.Typer(
    help="The reference knowledge that entities are linked to.", no_args_is_help=True
)
app.add_typer(reference, name="reference")


@reference.command()
def add(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE...", help="RDF dumps, SKOS, anchor counts; or the word wikidata."
        ),
    ] = None,
    endpoint: Annotated[
        str | None, typer.Option(metavar="URL", help="A SPARQL endpoint. Names are sent to it.")
    ] = None,
    spotlight: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A DBpedia Spotlight server. Texts are sent to it."),
    ] = None,
    database: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For wikidata: a copy that you already have."),
    ] = None,
    store: Store = None,
) -> None:
    """Add reference knowledge. Nothing is downloaded or sent unless you name it here."""
    if not (files or endpoint or spotlight):
        raise UsageError("Give files, wikidata, --endpoint URL or --spotlight URL.")
    graph = open_graph(store)
    if dumps := [file for file in files or [] if str(file) != "wikidata"]:
        say(f"{graph.add_reference(*dumps, progress=say):,} statements read")
    if len(dumps) < len(files or []):
        graph.add_wikidata(database, progress=say)
    if endpoint:
        graph.add_endpoint(endpoint)
    if spotlight:
        graph.add_spotlight(spotlight)
    _suggest_linking(graph)


def _suggest_linking(graph: Graph) -> None:
    if graph.documents(limit=1):
        say("Run `kg link` to apply this to the documents that are already stored.")


@reference.command("list")
def list_references(format: RowFormat = "table", store: Store = None) -> None:
    """List the store's references, in the order in which they are asked."""
    rows = [(r.kind, ", ".join(r.files) or r.location) for r in open_graph(store).references()]
    print_rows(("kind", "source"), rows, format)


@reference.command()
def remove(name: Annotated[str, typer.Argument(metavar="KIND|URL")], store: Store = None) -> None:
    """Stop using a reference: index, wikidata, endpoint, spotlight, or one URL."""
    graph = open_graph(store)
    graph.remove_reference(name)
    _suggest_linking(graph)


@app.command()
def link(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    iris: Annotated[list[str] | None, typer.Argument(metavar="[IRI]...")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Keep NAME unlinked.")] = False,
    store: Store = None,
) -> None:
    """Link the stored graph again, without parsing; or set or remove one entity's link for good."""
    graph = open_graph(store)
    if name or remove:
        if not name or bool(iris) == remove:
            raise UsageError("Give an entity's name, and then either its IRIs or --remove.")
        say_names([graph.lookup(name, exact=True)])
        return graph.set_link(name, *iris or [])
    report = graph.link()
    for reason, count in report.unlinked.items():
        say(f"{count} documents could not be linked: {reason}")
    say(f"{report.documents:,} documents read, {report.changed:,} with changed links")
    raise typer.Exit(bool(report.unlinked))
