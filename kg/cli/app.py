"""The command group, and the options that several commands share."""

from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from kg import __version__
from kg.cli.output import say
from kg.cli.progress import progress_display, say_remarks
from kg.errors import UsageError
from kg.graph import Graph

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
_before_command: dict[str, Path | None] = {}


def day_option(help: str, *, last: bool) -> Any:
    def day(text: str) -> date:
        from kg.sources.dates import bounding_day

        return bounding_day(text, last=last)

    return typer.Option(parser=day, metavar="DATE", help=help)


Since = Annotated[date | None, day_option("From this day, month or year.", last=False)]
Until = Annotated[date | None, day_option("Up to this day, month or year.", last=True)]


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


def pairs(items: list[str] | None, flag: str) -> dict[str, str]:
    for item in items or []:
        if not item.partition("=")[0].strip() or "=" not in item:
            raise UsageError(f"Write {flag} as KEY=VALUE, not {item!r}.")
    return {key.strip(): value for key, _, value in (item.partition("=") for item in items or [])}
