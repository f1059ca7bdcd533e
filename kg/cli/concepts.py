"""`kg topics`, `kg concepts` and `kg holes`."""

from typing import Annotated

import typer

from kg.cli.app import Collection, RowFormat, Store, app, open_graph
from kg.cli.output import print_rows, say

_TERMS_SHOWN = 10
_COLUMNS = ("topic", "share", "label", "terms", "documents", "names", "example", "example_id")
_TABLE_COLUMNS = ("topic", "documents", "share", "label", "example", "terms")


def _say_all(notes: list[str], *, is_empty: bool = False) -> None:
    for note in notes:
        say(note)
    if is_empty:
        say("No concept was found.")


@app.command()
def topics(
    labels: Annotated[
        bool, typer.Option(help="Name a topic by a concept of the reference, if one fits.")
    ] = True,
    format: RowFormat = "table",
    store: Store = None,
) -> None:
    """List the corpus's topics, the largest first."""
    found, notes = open_graph(store).topics(labels=labels)
    rows = [
        {
            "topic": topic.number,
            "share": topic.share,
            "label": topic.label,
            "terms": " ".join(term.word for term in topic.terms[:_TERMS_SHOWN]),
            "documents": topic.documents,
            "names": "; ".join(topic.names),
            "example": topic.example,
            "example_id": topic.example_id,
        }
        for topic in found
    ]
    columns = _TABLE_COLUMNS if format == "table" else _COLUMNS
    print_rows(columns, ([row[column] for column in columns] for row in rows), format)
    _say_all(notes)


@app.command()
def concepts(
    term: str,
    context: Annotated[str, typer.Option(metavar="TEXT", help="The words around the term.")] = "",
    format: RowFormat = "table",
    store: Store = None,
) -> None:
    """List what a term may mean, the likeliest sense first."""
    found = open_graph(store).concepts(term, context=context)
    rows = [(c.label, c.score, c.iri, c.description) for c in found.concepts]
    print_rows(("concept", "score", "iri", "description"), rows, format)
    _say_all(found.notes, is_empty=not rows)


@app.command()
def holes(
    document: Annotated[str, typer.Argument(metavar="DOC")],
    limit: Annotated[int, typer.Option(min=1)] = 10,
    collection: Collection = None,
    format: RowFormat = "table",
    store: Store = None,
) -> None:
    """List the concepts that are strongly related to a document, and that it leaves out."""
    found = open_graph(store).holes(document, limit=limit, collection=collection)
    rows = [(c.label, c.score, "; ".join(c.because), c.iri) for c in found.concepts]
    print_rows(("concept", "score", "related to", "iri"), rows, format)
    _say_all(found.notes, is_empty=not rows)
