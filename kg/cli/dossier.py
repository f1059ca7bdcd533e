"""A dossier as text."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import typer

from kg.cli.output import dim, one_line, styled_chain

if TYPE_CHECKING:
    from kg import Citation, EntityView, Event, RelationLine


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def noted(line: Event | RelationLine) -> str:
    return one_line(f"{line.text} [{line.note}]" if line.note else line.text)


def cited(source: Citation, documents: int = 1) -> str:
    count = f"{counted(documents, 'document')}; " if documents > 1 else ""
    return dim(f"({count}{source.source()})")


def first_line(view: EntityView, name: Callable[[str], str] = str) -> str:
    summary = f": {one_line(view.summary)}" if view.summary else ""
    return name(one_line(f"{view.label} ({', '.join(view.types)})")) + summary


def print_dossier(view: EntityView) -> None:
    first = next(iter(view.descriptions), None)
    source = f"  {cited(first.source, first.documents)}" if first else ""
    typer.echo(first_line(view, partial(typer.style, bold=True)) + source)
    months = list(view.months)
    span = f", {' to '.join(dict.fromkeys(months[:1] + months[-1:]))}" if months else ""
    sizes = counted(view.sentences, "sentence"), counted(view.documents, "document")
    typer.echo(f"Named in {sizes[0]} of {sizes[1]}{span}")
    _section("Relations", [f"{noted(r)}  {cited(r.source, r.documents)}" for r in view.relations])
    _section(
        "Main events", [f"{noted(e)}  {cited(e.sources[0], e.documents)}" for e in view.events]
    )
    neighbours = "; ".join(f"{one.label} ({one.sentences:,})" for one in view.neighbours)
    _section("Named with", [one_line(neighbours)] if neighbours else [])
    _section("Documents", _document_lines(view))
    typer.echo()
    for heading, values in (
        ("Also called", view.aliases),
        ("Same as", view.same_as),
        ("Namesakes", [view.match.listed(view.match.others)] if view.namesakes else []),
        ("IRI", [view.iri]),
    ):
        if values:
            typer.echo(f"{heading}: {one_line('; '.join(values))}")


def _document_lines(view: EntityView) -> list[str]:
    """A document's sentence is shown where nothing else tells of the entity, or it has no title."""
    told = {source.iri for event in view.events for source in event.sources}
    lines = []
    for document in view.named_in:
        source = document.source
        is_quoted = source.iri not in told and (not source.title or not view.events)
        words = source.text if is_quoted else source.title
        place = dim(f"({counted(document.sentences, 'sentence')}; {source.source()})")
        lines.append(f"{one_line(words)}  {place}".lstrip())
    return lines


def print_facts(view: EntityView) -> None:
    for heading, values in (("Roles", view.roles), ("Attributes", view.attributes)):
        if values:
            typer.echo(f"{heading}: {one_line('; '.join(values))}")
    for heading, facts in (
        ("Did", view.did),
        ("Was done to it", view.done_to),
        ("Said", view.said),
    ):
        _section(heading, [f"{styled_chain(fact.steps)}  {cited(fact.source)}" for fact in facts])


def _section(heading: str, lines: list[str]) -> None:
    if lines:
        typer.secho(f"\n{heading}", bold=True)
    for line in lines:
        typer.echo(f"  {line}")
