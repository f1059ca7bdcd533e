"""Commands that look after the store."""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli.app import Store, app, open_graph
from kg.cli.output import one_line, say


@app.command()
def check(store: Store = None) -> None:
    """Read every file of the store, and check the graph and indexes against the documents."""
    graph = open_graph(store)
    faults = graph.check()
    for fault in faults:
        print(one_line(fault))
    if not faults:
        for note in graph.status().notes:
            say(note)
    say(f"Faults found: {len(faults)}." if faults else "The store is sound.")
    raise typer.Exit(bool(faults))


@app.command()
def compact(store: Store = None) -> None:
    """Rewrite the store without any trace of removed documents."""
    forgotten = open_graph(store).compact()
    say(
        "Compacted."
        + (f" Corrections that went with their documents: {forgotten}." if forgotten else "")
    )


@app.command()
def backup(folder: Annotated[Path, typer.Argument(metavar="DIR")], store: Store = None) -> None:
    """Copy the store to a new folder. This is safe during an ingest."""
    open_graph(store).backup(folder)
    say(f"Copied to {folder}.")
