"""The graph as read-only tools for AI assistants, by the Model Context Protocol."""

import os
from pathlib import Path


def serve(store: Path, timeout: float, memory_mb: int) -> None:
    """Answer on standard input and output until the client leaves. The limits are for SPARQL."""
    # OpenTelemetry loads the plugins that these name as soon as `mcp` is imported.
    for name in [name for name in os.environ if name.startswith("OTEL_")]:
        del os.environ[name]
    from kg.mcp.server import run

    run(store, timeout, memory_mb)
