"""A SPARQL endpoint as a reference: DBpedia, Wikidata or the user's own."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyoxigraph import Literal, NamedNode

from kg.credentials import service_name
from kg.linking.backends.dumps import is_iri
from kg.linking.backends.local_index import MOST_CANDIDATES
from kg.linking.backends.remote import OverloadError, Service
from kg.linking.backends.traits import (
    COUNTS,
    LABELS,
    POINTERS,
    TEXTS,
    label_trait,
    may_be_thing,
    thing_from,
)
from kg.linking.reference import Candidate, Match, ReferenceUnavailableError, Thing
from kg.records import digest
from kg.sparql.catalog import shipped

if TYPE_CHECKING:
    from httpx import Response

_BATCH = 25
# The queries ask for this many rows, so an answer of this length may have lost some.
_ROW_LIMIT = 10_000
_RESULTS = "application/sparql-results+json"
_MATCHES: dict[str, Match] = {
    "label": "label",
    "prefLabel": "label",
    "redirect": "redirect",
    "altLabel": "alias",
}
_TRAITS = TEXTS | POINTERS | COUNTS

Row = dict[str, str]
Rows = list[Row]


class Endpoint:
    def __init__(self, url: str, folder: Path) -> None:
        self.name = service_name(url)
        self._service = Service(url, folder)
        self._batch_size = _BATCH

    def candidates(self, names: Iterable[str]) -> dict[str, list[Candidate]]:
        named = self._rows("endpoint-names", "name", sorted(set(names)))
        best = {
            name: sorted((r for r in rows if _is_usable(r["thing"])), key=_by_match)[
                : 2 * MOST_CANDIDATES
            ]
            for name, rows in named.items()
        }
        iris = sorted({row["thing"] for rows in best.values() for row in rows})
        described = self._rows("endpoint-things", "thing", iris)
        things = {iri: thing_from(iri, _traits(rows)) for iri, rows in described.items()}
        found: dict[str, list[Candidate]] = {}
        for name, rows in best.items():
            matches = {row["thing"]: _MATCHES[row["how"]] for row in reversed(rows)}
            found[name] = [
                Candidate(thing, matches[iri]) for iri in sorted(matches) if (thing := things[iri])
            ]
        return found

    def neighbours(self, iri: str) -> list[Thing]:
        rows = self._rows("endpoint-neighbours", "thing", [iri])[iri]
        english_last = sorted(rows, key=lambda row: (row["language"] == "en", row["label"]))
        labels = {row["other"]: row["label"] for row in english_last if _is_usable(row["other"])}
        return [Thing(other, labels[other]) for other in sorted(labels)]

    def _rows(self, query: str, parameter: str, values: list[str]) -> dict[str, Rows]:
        """The rows for each value, from the cache or else from the endpoint, a batch at a time."""
        # What another version of the query was told does not count.
        answers, version = self._service.answers, digest(shipped(query).text)
        recalled = {value: answers.recall(f"{version} {value}") for value in values}
        found = {value: rows for value, rows in recalled.items() if rows is not None}
        missing = [value for value in values if value not in found]
        while missing:
            batch = missing[: self._batch_size]
            rows = self._select(query, parameter, batch)
            if rows is None:
                self._batch_size = len(batch) // 2
                continue
            found |= {value: [row for row in rows if row[parameter] == value] for value in batch}
            answers.remember({f"{version} {value}": found[value] for value in batch})
            missing = missing[len(batch) :]
            self._batch_size = min(self._batch_size + 1, _BATCH)
        return found

    def _select(self, query: str, parameter: str, batch: list[str]) -> Rows | None:
        """None if the batch has to be asked for in parts."""
        terms = [term for value in batch for term in _terms(parameter, value)]
        form = {"query": shipped(query).bind(**{parameter: terms})}
        try:
            rows = self._service.ask(form, _RESULTS, _rows_in)
        except OverloadError as error:
            if len(batch) == 1:
                raise self._service.give_up(error) from error
            return None
        if rows is None and len(batch) == 1:
            raise ReferenceUnavailableError(f"{self.name} gave only a part of its answer")
        return rows


def _terms(parameter: str, value: str) -> list[Any]:
    """Never one term for a name: Virtuoso 7 drops the language of a lone literal in VALUES."""
    if parameter == "thing":
        return [NamedNode(value)]
    return [Literal(value, language="en"), Literal(value, language="mul"), Literal(value)]


def _rows_in(response: "Response") -> Rows | None:
    """None if the answer was capped, which Virtuoso tells only in a header."""
    if response.content.lstrip().startswith(b"<"):
        raise ValueError("it sent a page, and no SPARQL results in JSON")
    try:
        bindings = response.json()["results"]["bindings"]
    except ValueError as error:  # Wikidata's time-out may come in the middle of an answer.
        raise OverloadError("its answer broke off") from error
    capped = len(bindings) >= int(response.headers.get("X-SPARQL-MaxRows") or _ROW_LIMIT)
    if capped or response.status_code == 206 or response.headers.get("X-SQL-State"):
        return None
    return [_row_of(binding) for binding in bindings]


def _row_of(binding: dict[str, dict[str, str]]) -> Row:
    """Its values, and the language of its one literal."""
    language = max((term.get("xml:lang", "") for term in binding.values()), default="")
    return {name: term["value"] for name, term in binding.items()} | {"language": language}


def _traits(rows: Rows) -> dict[str, list[str]]:
    traits = defaultdict(list)
    # A statement comes once for each of the endpoint's graphs that holds it.
    for value, predicate, language in sorted(
        {(r["value"], r["property"], r["language"]) for r in rows}
    ):
        if predicate in LABELS:
            traits[label_trait(predicate, language)].append(value)
        elif predicate in _TRAITS:
            traits[_TRAITS[predicate]].append(value)
    return traits


def _is_usable(iri: str) -> bool:
    """DBpedia serves IRIs that no query can hold."""
    return is_iri(iri) and may_be_thing(iri)


def _by_match(row: Row) -> tuple[bool, int, str, str]:
    """Short IRIs first: in Wikidata those are the old, well-known items."""
    return _MATCHES[row["how"]] == "alias", len(row["thing"]), row["thing"], row["how"]
