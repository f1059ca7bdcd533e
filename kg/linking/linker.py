"""Link the entities of a batch of records with a store's references."""

from functools import lru_cache
from math import inf
from pathlib import Path
from urllib.parse import unquote

from extract.keys import name_words
from kg.errors import StoreDamagedError
from kg.files import is_intact, size_of
from kg.linking.backends.builtin import builtin_links
from kg.linking.backends.dumps import is_iri
from kg.linking.backends.endpoint import Endpoint
from kg.linking.backends.local_index import LocalIndex
from kg.linking.backends.spotlight import Spotlight
from kg.linking.backends.wikidata import Wikidata
from kg.linking.disambiguate import best_of, choices, names_with_candidates, prominence
from kg.linking.reference import Candidate, Reference, ReferenceUnavailableError, data_set
from kg.linking.usage import Usage
from kg.records import Link, Record
from kg.settings import ReferenceSetting

FOLDER = "references"
_VERIFIED_BYTES = 16_000_000
# A link is `owl:sameAs` from the first probability up, and a guess on the mention from the second.
SURE, GUESS = 0.75, 0.2


@lru_cache(maxsize=8)
def open_reference(setting: ReferenceSetting, store: Path) -> Reference | Spotlight:
    folder = store / FOLDER
    if setting.kind == "index":
        return LocalIndex(verified_index(setting, store, _VERIFIED_BYTES))
    if setting.kind == "wikidata":
        return Wikidata(Path(setting.location))
    return (Endpoint if setting.kind == "endpoint" else Spotlight)(setting.location, folder)


def verified_index(setting: ReferenceSetting, store: Path, most_bytes: float = inf) -> Path:
    """The local index's file, unless it is damaged. Of one above `most_bytes` only the size is read."""
    path, expected = store / FOLDER / setting.location, setting.checksum
    if expected and (
        size_of(path) != expected.size
        or (expected.size <= most_bytes and not is_intact(path, expected))
    ):
        raise StoreDamagedError(path, "Run `kg reference remove index`, and add its files again.")
    return path


def link_records(records: list[Record], references: list[ReferenceSetting], store: Path) -> None:
    """Set each record's links, and its `unlinked` if a service failed it."""
    documents = with_builtin_links(records)
    for record, (_, links) in zip(records, documents, strict=True):
        record.links, record.unlinked = list(links), None
    for setting in references:
        source = open_reference(setting, store)
        try:
            if isinstance(source, Spotlight):
                for record in records:
                    for number, link in source.links(record).items():
                        _add(record, number, link)
            else:
                _link_by_candidates(records, documents, source)
        except ReferenceUnavailableError as error:
            for record in records:
                record.unlinked = str(error)


def with_builtin_links(records: list[Record]) -> list[tuple[Usage, list[Link | None]]]:
    return [(usage, builtin_links(usage)) for usage in map(Usage, records)]


def _link_by_candidates(
    records: list[Record], documents: list[tuple[Usage, list[Link | None]]], source: Reference
) -> None:
    names = names_with_candidates(documents, source)
    for record, (usage, _), group in zip(records, documents, names, strict=True):
        for name, options in choices(usage, group):
            candidate, score = best_of(options)
            # A club stays apart from its town, though the town was never an option.
            towns = (
                [] if name.builtin else [c for c in name.ruled_out if c.thing.type == "Location"]
            )
            rivals = [rival for rival, _ in options if rival] + towns
            # The built-in table is sure of its own, and the reference adds what else it knows.
            if name.builtin and candidate and candidate.thing.iri == name.builtin.iris[0]:
                score = name.builtin.score
            if candidate and score >= GUESS:
                _add(record, name.number, _link(candidate, score, rivals, source.name))


def _link(candidate: Candidate, score: float, rivals: list[Candidate], source: str) -> Link:
    thing = candidate.thing
    targets = {data_set(iri): iri for iri in sorted(thing.same_as, reverse=True)}
    targets.pop(data_set(thing.iri), None)
    is_lesser_known = candidate is not max(rivals, key=prominence)
    sense = " ".join(name_words(unquote(thing.iri.rpartition("/")[2]))) if is_lesser_known else None
    # Coarse scores keep the votes on an entity few.
    return Link(
        (thing.iri, *sorted(targets.values())),
        round(score * 20) / 20,
        source,
        score >= SURE,
        thing.summary(),
        sense,
    )


def _add(record: Record, number: int, link: Link) -> None:
    """One target in each data set. The first reference leads, and any overrules the built-in table."""
    if not all(map(is_iri, link.iris)):
        return
    held = record.links[number]
    if not held or (link.sure and not held.sure):
        record.links[number] = link
    elif link.sure:
        lead, other = (
            (link, held)
            if held.source == "built-in" and data_set(held.iris[0]) in map(data_set, link.iris)
            else (held, link)
        )
        theirs = {data_set(iri): iri for iri in lead.iris}
        agrees = all(theirs.get(data_set(iri), iri) == iri for iri in other.iris)
        extra = tuple(iri for iri in other.iris if agrees and iri not in lead.iris)
        sense = held.sense if agrees else lead.sense
        description = lead.description or (other.description if agrees else None)
        record.links[number] = Link(
            lead.iris + extra, lead.score, lead.source, True, description, sense
        )
