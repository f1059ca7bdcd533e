"""Expected failures. Each message says what to do, in one line unless it quotes a query.

KgError
├── UsageError       the call is wrong
│   └── QueryError   a SPARQL query is malformed or refused
├── NotFoundError    no such document, entity or store
│   └── UnknownNameError
├── SourceError      a source cannot be read
├── StoreError       the store cannot be opened or written
│   ├── StoreBusyError
│   └── StoreDamagedError
└── QueryLimitError  a query ran out of time or memory
"""

from pathlib import Path


class KgError(Exception):
    """Any expected failure."""


class UsageError(KgError):
    """The call is wrong."""


class QueryError(UsageError):
    """A SPARQL query is malformed or refused. Two more lines show the place of a mistake."""


class NotFoundError(KgError):
    """There is no such document, entity or store."""


class UnknownNameError(NotFoundError):
    """No entity bears a `name`. `near` has the labels that may have been meant."""

    def __init__(self, name: str, near: list[str]) -> None:
        super().__init__(name, near)
        self.name, self.near = name, near

    def __str__(self) -> str:
        near = "; ".join(self.near)
        advice = f"Did you mean: {near}?" if near else "Try `kg query top-entities`."
        return f"No entity is named {self.name!r}. {advice}"


class SourceError(KgError):
    """A source cannot be read."""


class StoreError(KgError):
    """The store cannot be opened or written."""


class StoreBusyError(StoreError):
    """Another process is writing to the store."""


class StoreDamagedError(StoreError):
    """A file of the store is not what was written."""

    def __init__(self, file: Path, advice: str = "Run `kg rebuild` to mend the store.") -> None:
        super().__init__(file, advice)

    def __str__(self) -> str:
        return "{} is damaged. {}".format(*self.args)


class QueryLimitError(KgError):
    """A query ran out of time or memory."""
