"""The command group, and the options that several commands share."""

import gc
from pathlib import Path
from typing import Annotated, Literal

import typer

from kg import Graph, __version__
from kg.cli.output import say
from kg.cli.progress import progress_display, say_remarks
from kg.display import MIN_CONFIDENCE_HELP

app = typer.Typer(
    help="Turn English documents into a knowledge graph, and ask it questions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Store = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The store. Default: $KG_STORE, else ./kg-store."),
]
Collection = Annotated[str | None, typer.Option(metavar="NAME", help="The documents' collection.")]
RowFormat = Annotated[Literal["table", "json", "csv"], typer.Option("--format")]
TextFormat = Annotated[Literal["text", "json"], typer.Option("--format")]
MinConfidence = Annotated[float | None, typer.Option(metavar="X", help=MIN_CONFIDENCE_HELP)]
QueryTimeout = Annotated[
    float, typer.Option("--timeout", min=0.01, metavar="S", help="The limit for a SPARQL query.")
]
QueryMemory = Annotated[
    int, typer.Option("--memory", min=100, metavar="MB", help="The cap for a SPARQL query.")
]
_before_command: dict[str, Path | None] = {}


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"kg {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    store: Store = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    _before_command["store"] = store


def run_long() -> None:
    """For a command that answers many calls. The documents that one has read are tied up in cycles."""
    gc.freeze()
    gc.set_threshold(2_000, 5, 2)


def run_short() -> None:
    """For a command that gives one answer, and holds on to nearly all that it reads until then."""
    gc.disable()


def open_graph(store: Path | None, *, migrate: bool = True) -> Graph:
    """`--store` may stand before the command's name or after it."""
    graph = Graph(store or _before_command.get("store"))
    if migrate and graph.needs_migration():
        say(f"{graph.folder} has an older format. Its documents are extracted again, once.")
        with progress_display() as progress:
            report = graph.migrate(progress=progress)
        if report:
            say_remarks(report)
    return graph
