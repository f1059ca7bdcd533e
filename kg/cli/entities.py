"""`kg entity`: show an entity, or correct it."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from kg import Bearer, Graph, UsageError
from kg.cli.app import Collection, MinConfidence, Store, TextFormat, app, open_graph, run_short
from kg.cli.dossier import print_dossier, print_facts
from kg.cli.output import print_json, say, say_names


class _ShowByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_name = args and args[0] not in (*self.commands, "--help")
        return super().parse_args(ctx, ["show", *args] if is_name else args)


entity = typer.Typer(
    cls=_ShowByDefault, help="Show an entity (kg entity NAME), or correct it.", no_args_is_help=True
)
app.add_typer(entity, name="entity")
EntityName = Annotated[str, typer.Argument(metavar="NAME", help="Its exact label, or its IRI.")]


@entity.command()
def show(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Any name of it, or its IRI.")],
    limit: Annotated[int, typer.Option(min=1, help="The most lines in each list.")] = 10,
    facts: Annotated[
        bool, typer.Option("--facts", help="Add single facts: what it did, underwent and said.")
    ] = False,
    min_confidence: MinConfidence = None,
    format: TextFormat = "text",
    store: Store = None,
) -> None:
    """Show an entity's dossier: what it is, its relations, its main events and its documents."""
    graph = open_graph(store)
    run_short()
    view = graph.entity(name, limit=limit, min_confidence=min_confidence)
    say_names([view.match])
    if format == "json":
        return print_json(view)
    print_dossier(view)
    if facts:
        print_facts(view)
    for note in view.notes:
        say(note)
    if view.relation_count > len(view.relations):
        command = shlex.join(["kg", "relations", "--entity", view.match.taken.short_iri])
        say(f"For all {view.relation_count:,} relations, run: {command}")
    if view.has_more:
        say("There is more: raise --limit, or use `kg facts`.")


@entity.command()
def merge(
    names: Annotated[list[str] | None, typer.Argument(metavar="ALIAS... TARGET")] = None,
    csv: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Rows of an alias and its name."),
    ] = None,
    store: Store = None,
) -> None:
    """Make names one entity with the last one given."""
    graph = open_graph(store)
    if csv and not names:
        count = graph.merge_from(csv)
    elif names and len(names) > 1 and not csv:
        _say_targets(graph, *names)
        count = graph.merge(*names[:-1], into=names[-1])
    else:
        raise UsageError("Give an alias and the entity that it belongs to, or --csv FILE.")
    say(f"{count} merged")


@entity.command()
def split(
    name: EntityName,
    documents: Annotated[
        list[str] | None, typer.Option("--doc", metavar="ID", help="Where the namesake is meant.")
    ] = None,
    label: Annotated[str | None, typer.Option(help="What to call the namesake.")] = None,
    collection: Collection = None,
    store: Store = None,
) -> None:
    """Split off a namesake by its documents; with no --doc, undo a merge."""
    print(
        open_graph(store).split(name, documents=documents or (), label=label, collection=collection)
    )


@entity.command()
def rename(name: EntityName, label: str, store: Store = None) -> None:
    """Give an entity another label. Its IRI stays.

    If another entity has that label, you are offered a merge.
    """
    graph = open_graph(store)
    (own,) = _say_targets(graph, name)
    if holders := graph.rename(name, label):
        _offer_merge(graph, own, holders[0])


def _offer_merge(graph: Graph, own: Bearer, holder: Bearer) -> None:
    say(f"Renamed. Another entity has that name too: {holder.label} ({holder.details}).")
    if sys.stdin.isatty() and sys.stderr.isatty() and typer.confirm("Merge the two?", err=True):
        say(f"{graph.merge(own.iri, into=holder.iri)} merged")
        return
    command = ["kg", "entity", "merge", own.short_iri, holder.short_iri]
    if graph.folder != Graph().folder:
        command += ["--store", str(graph.folder)]
    say(f"If they are one, run: {shlex.join(command)}")


def _say_targets(graph: Graph, *names: str) -> list[Bearer]:
    """The entities that a correction is about to change."""
    matches = [graph.lookup(name, exact=True) for name in names]
    say_names(matches)
    return [match.taken for match in matches]


@entity.command()
def retype(name: EntityName, type: str, store: Store = None) -> None:
    """Give an entity another type, such as Person or Organization."""
    graph = open_graph(store)
    _say_targets(graph, name)
    graph.retype(name, type)
