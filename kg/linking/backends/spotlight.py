"""DBpedia Spotlight, which reads the text itself and so needs no disambiguation from us."""

from pathlib import Path
from typing import Any

from kg.credentials import service_name
from kg.linking.backends.remote import TIMEOUT_SECONDS, USER_AGENT, BusyError, Service
from kg.linking.reference import is_linkable
from kg.records import Link, Record

_SURE = 0.95
_PIECE_CHARACTERS = 10_000


class Spotlight:
    def __init__(self, url: str, folder: Path) -> None:
        self.name = service_name(url)
        address, mark, query = url.partition("?")
        address = address.rstrip("/").removesuffix("/annotate") + "/annotate"
        self._service = Service(address + mark + query, folder)

    def links(self, record: Record) -> dict[int, Link]:
        """By entity number, from the annotations that cover exactly one of its names."""
        annotations, text = record.annotations, record.document.text
        names = {
            (m.start, m.end): m.entity
            for m in annotations.mentions
            if m.form == "name" and annotations.sentences[m.sentence].kind != "Title"
        }
        found: dict[int, list[tuple[int, float, str]]] = {}
        start = 0
        for end in self._piece_ends(record) if names else []:
            for first, last, iri, score in self._annotate(text[start:end]):
                entity = names.get((start + first, start + last))
                if entity is not None and is_linkable(iri):
                    found.setdefault(entity, []).append((last - first, score, iri))
            start = end
        fullest = {entity: max(options) for entity, options in found.items()}
        return {
            n: Link((iri,), round(score, 2), self.name, score >= _SURE)
            for n, (_, score, iri) in fullest.items()
        }

    @staticmethod
    def _piece_ends(record: Record) -> list[int]:
        ends = [0]
        for sentence in record.annotations.sentences:
            if sentence.kind != "Title" and sentence.start - ends[-1] > _PIECE_CHARACTERS:
                ends.append(sentence.start)
        return [*ends[1:], len(record.document.text)]

    def _annotate(self, text: str) -> list[tuple[int, int, str, float]]:
        found: list[tuple[int, int, str, float]] | None = self._service.recall(text)
        if found is None:
            found = self._service.ask(lambda: self._request(text))
            self._service.remember({text: found})
        return found

    def _request(self, text: str) -> list[tuple[int, int, str, float]]:
        import httpx

        response = httpx.post(
            self._service.url,
            auth=self._service.login,
            data={"text": text, "confidence": "0.5"},
            headers={"Accept": "application/json", "User-Agent": USER_AGENT},
            timeout=TIMEOUT_SECONDS,
        )
        if response.status_code == 429 or "Retry-After" in response.headers:
            raise BusyError(response.headers.get("Retry-After"))
        resources: list[dict[str, Any]] = response.raise_for_status().json().get("Resources", [])
        units = text.encode("utf-16-le")
        found = []
        for resource in resources:
            # The server is Java, whose offsets count UTF-16 units.
            start = len(units[: 2 * int(resource["@offset"])].decode("utf-16-le", "ignore"))
            words = str(resource["@surfaceForm"])
            if text.startswith(words, start):
                found.append(
                    (
                        start,
                        start + len(words),
                        resource["@URI"],
                        float(resource["@similarityScore"]),
                    )
                )
        return found
