"""The `kg` command. It parses arguments, calls `kg.Graph`, and prints."""

import atexit
import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import cast

from kg import KgError, QueryError, UsageError
from kg.cli.app import app
from kg.cli.output import say

# Nearly all that a command imports or builds lives until it ends, so collect seldom and not at exit.
gc.set_threshold(100_000, 50, 100)
atexit.register(gc.freeze)

for _module in (
    "changing",
    "asking",
    "summaries",
    "searching",
    "questions",
    "relations",
    "quotes",
    "entities",
    "review",
    "reading",
    "linking",
    "types",
    "concepts",
    "publishing",
    "assistants",
    "upkeep",
):
    import_module(f"kg.cli.{_module}")


def main() -> None:
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    try:
        try:
            app(prog_name="kg")
        finally:
            sys.stdout.flush()
    except QueryError as error:  # Its further lines show the place.
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KgError as error:
        say(f"error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        say(f"error: {error}")
        sys.exit(1)
