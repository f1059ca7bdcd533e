"""The `kg` command. It parses arguments, calls `kg.Graph`, and prints."""

import os
import sys

from kg.cli import changing, entities, linking, questions, reading
from kg.cli.app import app
from kg.cli.output import say
from kg.errors import KgError, UsageError

__all__ = ["app", "changing", "entities", "linking", "main", "questions", "reading"]


def main() -> None:
    try:
        try:
            app(prog_name="kg")
        finally:
            sys.stdout.flush()
    except KgError as error:
        say(f"error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        say(f"error: {error}")
        sys.exit(1)
