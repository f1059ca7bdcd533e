"""DBpedia Spotlight, which reads the text itself and so needs no disambiguation from us."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.credentials import service_name
from kg.linking.backends.remote import OverloadError, Service
from kg.linking.reference import is_linkable
from kg.records import Link, Record

if TYPE_CHECKING:
    from httpx import Response

_SURE = 0.95
_PIECE_CHARACTERS = 10_000

# Its start and end, its IRI and its score.
Annotation = tuple[int, int, str, float]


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

    def _annotate(self, text: str) -> list[Annotation]:
        found = self._service.answers.recall(text)
        if found is None:
            form = {"text": text, "confidence": "0.5"}
            try:
                found = self._service.ask(form, "application/json", partial(_annotations, text))
            except OverloadError as error:  # Smaller pieces would get other links.
                raise self._service.give_up(error) from error
            self._service.answers.remember({text: found})
        return found


def _annotations(text: str, response: "Response") -> list[Annotation]:
    resources: list[dict[str, Any]] = response.json().get("Resources", [])
    units = text.encode("utf-16-le")
    found = []
    for resource in resources:
        # The server is Java, whose offsets count UTF-16 units.
        start = len(units[: 2 * int(resource["@offset"])].decode("utf-16-le", "ignore"))
        words = str(resource["@surfaceForm"])
        if text.startswith(words, start):
            score = float(resource["@similarityScore"])
            found.append((start, start + len(words), resource["@URI"], score))
    return found
