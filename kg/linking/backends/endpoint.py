"""A SPARQL endpoint as a reference: DBpedia, Wikidata or the user's own."""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.error import HTTPError

from pyoxigraph import NamedNode

from kg.credentials import service_name
from kg.linking.backends.local_index import MOST_CANDIDATES
from kg.linking.backends.remote import TIMEOUT_SECONDS, USER_AGENT, BusyError, Service
from kg.linking.reference import (
    Candidate,
    ReferenceUnavailableError,
    Thing,
    is_linkable,
    label_from,
)
from kg.sparql.catalog import shipped

_BATCH = 25
# The queries ask for this many rows, so an answer of this length may have lost some.
_ROW_LIMIT = 10_000
_MATCHES = {"label": "label", "prefLabel": "label", "altLabel": "alias", "redirect": "redirect"}

Rows = list[dict[str, str]]


class Endpoint:
    def __init__(self, url: str, folder: Path) -> None:
        self.name = service_name(url)
        self._service = Service(url, folder)

    def candidates(self, names: Iterable[str]) -> dict[str, list[Candidate]]:
        named = self._rows("endpoint-names", "name", sorted(set(names)))
        best = {
            name: sorted((r for r in rows if is_linkable(r["thing"])), key=_by_match)[
                : 2 * MOST_CANDIDATES
            ]
            for name, rows in named.items()
        }
        things = self._things({row["thing"] for rows in best.values() for row in rows})
        found: dict[str, list[Candidate]] = {}
        for name, rows in best.items():
            matches: Any = {row["thing"]: _MATCHES[row["how"]] for row in reversed(rows)}
            found[name] = [
                Candidate(things[iri], matches[iri]) for iri in sorted(matches) if iri in things
            ]
        return found

    def _things(self, iris: set[str]) -> dict[str, Thing]:
        things = {}
        for iri, rows in self._rows("endpoint-things", "thing", sorted(iris)).items():
            traits: dict[str, list[str]] = defaultdict(list)
            for row in sorted(rows, key=lambda row: row["value"]):
                traits[row["property"].replace("#", "/").rpartition("/")[2]].append(row["value"])
            if not traits["wikiPageRedirects"] and not traits["wikiPageDisambiguates"]:
                things[iri] = Thing(
                    iri,
                    (traits["prefLabel"] or traits["label"] or [label_from(iri)])[0],
                    traits["type"] + traits["P31"],
                    next(iter(traits["description"] or traits["definition"]), None),
                    next(iter(traits["comment"] or traits["abstract"]), None),
                    [same for same in traits["sameAs"] if "www.wikidata.org" in same],
                    int(next(iter(traits["sitelinks"] or traits["wikiPageInDegree"]), 0)),
                    curated=bool(traits["prefLabel"])
                    and "pedia.org" not in iri
                    and "wikidata.org" not in iri,
                )
        return things

    def neighbours(self, iri: str) -> list[Thing]:
        rows = self._rows("endpoint-neighbours", "thing", [iri])[iri]
        labels = {row["other"]: row["label"] for row in rows if is_linkable(row["other"])}
        return [Thing(other, labels[other]) for other in sorted(labels)]

    def _rows(self, query: str, parameter: str, values: list[str]) -> dict[str, Rows]:
        """The rows for each value, from the cache or else from the endpoint, a batch at a time."""
        found = {value: self._service.recall(f"{query} {value}") for value in values}
        missing = [value for value, rows in found.items() if rows is None]
        batches = [missing[n : n + _BATCH] for n in range(0, len(missing), _BATCH)]
        while batches:
            batch = batches.pop()
            terms: Any = batch if parameter == "name" else map(NamedNode, batch)
            text = shipped(query).bind(**{parameter: terms})
            rows = self._service.ask(lambda text=text: self._select(text))  # type: ignore[misc]
            if rows is None and len(batch) == 1:
                raise ReferenceUnavailableError(f"{self.name} gave only a part of its answer")
            if rows is None:
                batches += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
                continue
            answers = {value: [row for row in rows if row[parameter] == value] for value in batch}
            self._service.remember({f"{query} {value}": rows for value, rows in answers.items()})
            found |= answers
        return found

    def _select(self, text: str) -> Rows | None:
        """None if the answer was cut off, which Virtuoso tells only in a header."""
        from SPARQLWrapper import JSON, POST, SPARQLWrapper

        client = SPARQLWrapper(self._service.url, agent=USER_AGENT, returnFormat=JSON)
        if self._service.login:
            client.setCredentials(*self._service.login)
        client.setTimeout(TIMEOUT_SECONDS)
        client.setMethod(POST)
        client.setOnlyConneg(True)
        client.setQuery(text)
        try:
            response: Any = client.query().response
        except HTTPError as error:
            if error.code == 429 or (error.code == 503 and error.headers["Retry-After"]):
                raise BusyError(error.headers["Retry-After"]) from error
            raise
        with response:
            bindings = json.load(response)["results"]["bindings"]
        capped = len(bindings) >= int(response.headers["X-SPARQL-MaxRows"] or _ROW_LIMIT)
        if capped or response.status == 206 or response.headers["X-SQL-State"]:
            return None
        return [{name: term["value"] for name, term in row.items()} for row in bindings]


def _by_match(row: dict[str, str]) -> tuple[bool, int, str]:
    """Short IRIs first: in Wikidata those are the old, well-known items."""
    return _MATCHES[row["how"]] == "alias", len(row["thing"]), row["thing"]
