"""`kg types`."""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli.app import RowFormat, Store, app, open_graph
from kg.cli.changing import Workers
from kg.cli.output import print_rows
from kg.cli.progress import close_with, progress_display

types = typer.Typer(help="The types of relation and entity, and your own.", no_args_is_help=True)
app.add_typer(types, name="types")


@types.command("list")
def list_types(format: RowFormat = "table", store: Store = None) -> None:
    """List the types of relation with their roles, and your lists of names."""
    rows = [
        (kind.name, kind.kind, ", ".join(kind.roles), kind.about, ", ".join(kind.files))
        for kind in open_graph(store).types()
    ]
    print_rows(("name", "kind", "roles", "about", "files"), rows, format)


@types.command()
def add(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Definitions in TOML.")],
    workers: Workers = None,
    store: Store = None,
) -> None:
    """Add your own types and lists of names, and read the stored documents again for them."""
    with progress_display() as progress:
        report = open_graph(store).add_types(*files, workers=workers, progress=progress)
    close_with(report)


@types.command()
def remove(
    name: Annotated[str, typer.Argument(metavar="FILE", help="As `kg types list` names it.")],
    workers: Workers = None,
    store: Store = None,
) -> None:
    """Remove what one file defined, and read the stored documents again without it."""
    with progress_display() as progress:
        report = open_graph(store).remove_types(name, workers=workers, progress=progress)
    close_with(report)
