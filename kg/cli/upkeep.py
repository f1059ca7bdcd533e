"""Commands that look after the store."""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli.app import Store, app, open_graph
from kg.cli.output import one_line, say


@app.command()
def check(store: Store = None) -> None:
    """Check that the graph and the indexes agree with the stored documents."""
    faults = open_graph(store).check()
    for fault in faults:
        print(one_line(fault))
    say(f"{len(faults)} faults. Restore a backup." if faults else "The store is sound.")
    raise typer.Exit(bool(faults))


@app.command()
def compact(store: Store = None) -> None:
    """Rewrite the store without any trace of removed documents."""
    open_graph(store).compact()
    say("Compacted.")


@app.command()
def backup(folder: Annotated[Path, typer.Argument(metavar="DIR")], store: Store = None) -> None:
    """Copy the store to a new folder. This is safe during an ingest."""
    open_graph(store).backup(folder)
    say(f"Copied to {folder}.")
