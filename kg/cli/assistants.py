"""`kg mcp`."""

from typing import Annotated

import typer

from kg.cli.app import Store, app, open_graph


@app.command()
def mcp(
    timeout: Annotated[
        float, typer.Option(min=0.01, metavar="S", help="The limit for a SPARQL query.")
    ] = 30,
    memory: Annotated[
        int, typer.Option(min=100, metavar="MB", help="The cap for a SPARQL query.")
    ] = 2048,
    store: Store = None,
) -> None:
    """Serve the graph to an AI assistant, read-only: the Model Context Protocol over stdio.

    The assistant's program starts this command. Give it --store with an absolute path.
    """
    from kg.mcp import serve

    serve(open_graph(store, migrate=False).folder, timeout, memory)
