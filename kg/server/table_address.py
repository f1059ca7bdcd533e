"""A table's state as its URL has it: the filters, the order and the page."""

from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import urlencode

from kg import DeclaredOption, UsageError, declared_options

SEARCH, SORT, PAGE, COUNT = "q", "sort", "page", "count"
_NAMES = ("subject", "object", "speaker", "entity")
_NO = ("0", "false", "no", "off")
_LONGEST_PAGE_NUMBER = 9


class TableAddress:
    """Fields that a form sent blank, and unknown ones, are dropped."""

    def __init__(self, group: type, parameters: Iterable[tuple[str, str]]) -> None:
        self._group = group
        self.options = [option for option in declared_options(group) if option.over_http]
        self.has_search = hasattr(group, "query")
        self.filters = [SEARCH] * self.has_search + [option.flag for option in self.options]
        self.given: dict[str, list[str]] = {}
        for name, value in parameters:
            if value.strip() and name in (*self.filters, SORT, PAGE, COUNT):
                self.given.setdefault(name, []).append(value.strip())

    def values(self, name: str) -> list[str]:
        return self.given.get(name, [])

    def value(self, name: str) -> str:
        return self.given.get(name, [""])[-1]

    def is_on(self, name: str) -> bool:
        return self.value(name).lower() not in ("", *_NO)

    def takes_name(self, flag: str) -> bool:
        return flag in _NAMES

    @property
    def page(self) -> int:
        """What is no page's number means the first."""
        text = self.value(PAGE)
        return max(int(text[:_LONGEST_PAGE_NUMBER]), 1) if text.isdecimal() else 1

    def wanted(self) -> Any:
        """The library's filter."""
        given = {one.name: self._read(one) for one in self.options if one.flag in self.given}
        return self._group(**given, **({"query": self.value(SEARCH)} if self.has_search else {}))

    def _read(self, option: DeclaredOption) -> Any:
        text = self.value(option.flag)
        if option.type == Sequence[str]:
            return self.values(option.flag)
        if option.type is bool:
            return self.is_on(option.flag)
        if option.type == float | None:
            try:
                return float(text)
            except ValueError:
                raise UsageError("The least confidence is a number from 0 to 1.") from None
        return option.parse(text) if option.parse else text

    def link(self, **changes: str | int | list[str] | None) -> str:
        """A query string. Any change leads back to the first page, and None drops a field."""
        fields = {**self.given, PAGE: None, **changes}
        return f"?{urlencode({name: value for name, value in fields.items() if value}, doseq=True)}"

    def replacing(self, name: str, old: str, new: str | None) -> str:
        values = (new if value == old else value for value in self.values(name))
        return self.link(**{name: [value for value in values if value]})

    def meaning(self, name: str, meant: str) -> str:
        """With another entity wherever a name stands. A search's words stay words."""
        return self.link(
            **{
                flag: [meant if v == name.strip() else v for v in self.values(flag)]
                for flag in _NAMES
            }
        )

    def facet_link(self, name: str, value: str) -> str | None:
        """To the rows that a facet counts. None if that is what was asked."""
        if name != "year":
            return None if self._has_only(name, value) else self.link(**{name: value})
        # A year that the dates cut short stays cut short.
        since, until = (self.value(end) for end in ("since", "until"))
        if since.startswith(value) and until.startswith(value):
            return None
        return self.link(
            since=since if since.startswith(value) else value,
            until=until if until.startswith(value) else value,
        )

    def _has_only(self, name: str, value: str) -> bool:
        return [one.casefold() for one in self.values(name)] == [value.casefold()]
