"""Things that are looked up by name: kg's own, and those that other packages add."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from kg.errors import KgError, UsageError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Function = TypeVar("Function")


class Registry(Mapping[str, Function]):
    """Functions by name. The entry points of `group` are searched only for a name not yet known.

    A plugin is imported when it is asked for, so a broken one raises `failure` and harms no other.
    """

    def __init__(
        self, group: str, built_in: Mapping[str, Function], failure: type[KgError]
    ) -> None:
        self.built_in = built_in
        self._group, self._failure = group, failure
        self._known = dict(built_in)

    def register(self, name: str, function: Function) -> None:
        if name in self.built_in:
            raise UsageError(f"{name!r} is built into kg. Choose another name.")
        self._known[name] = function

    @cached_property
    def _entry_points(self) -> dict[str, EntryPoint]:
        from importlib.metadata import entry_points

        return {entry.name: entry for entry in entry_points(group=self._group)}

    def __contains__(self, name: object) -> bool:
        return name in self._known or name in self._entry_points

    def __getitem__(self, name: str) -> Function:
        if name not in self._known:
            self._known[name] = self._load(self._entry_points[name])
        return self._known[name]

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self._known, *sorted(self._entry_points)]))

    def __len__(self) -> int:
        return len(self._known.keys() | self._entry_points.keys())

    def _load(self, entry: EntryPoint) -> Function:
        try:
            function: Function = entry.load()
            if not callable(function):
                raise TypeError(f"{entry.value} is no function")
        except (Exception, SystemExit) as error:
            package = entry.dist.name if entry.dist else entry.module
            raise self._failure(
                f"The plugin for {entry.name!r} cannot be loaded ({in_one_line(error)}). "
                f"Mend or uninstall the package {package}."
            ) from error
        return function


def in_one_line(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())
