"""`kg mcp`."""

from kg.cli.app import QueryMemory, QueryTimeout, Store, app, open_graph, run_long


@app.command()
def mcp(
    timeout: QueryTimeout = 30,
    memory: QueryMemory = 2048,
    store: Store = None,
) -> None:
    """Serve the graph to an AI assistant, read-only: the Model Context Protocol over stdio.

    The assistant's program starts this command. Give it --store with an absolute path.
    """
    from kg.mcp import serve

    run_long()
    serve(open_graph(store, migrate=False).folder, timeout, memory)
