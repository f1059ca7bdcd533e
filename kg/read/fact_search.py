"""Find the facts that match an analyst's filters."""

import re
from collections import deque
from collections.abc import Container, Iterator, Sequence
from copy import copy
from datetime import date
from itertools import islice
from typing import get_args

from extract.annotations import ROLES, Factuality, Role
from kg.errors import NotFoundError, UsageError
from kg.index.documents import scope_filters
from kg.index.table import all_of
from kg.options import FactFilter, check_slice
from kg.rdf.document import fact_slug
from kg.rdf.terms import local_name
from kg.read.documents import records_in_order
from kg.read.fact_dates import dating_of
from kg.read.fact_ids import FACT_ID, FactsById
from kg.read.facts import Fact, Participant
from kg.read.listing import Listing, doubtful_notes
from kg.read.matches import NameMatch
from kg.read.names import match_name, members_of
from kg.read.reader import FactPlace, Reader, places_in
from kg.store.snapshot import Snapshot

FACTUALITIES = get_args(Factuality)
_FACTS_A_BATCH = 200
_PREPOSITIONS = "for to into with on of against about".split()


def amounts_of(fact: Fact) -> list[Participant]:
    """The sums of money in a fact, or failing those its percentages."""
    parts = [*fact.objects, *fact.circumstances]
    money = [part for part in parts if part.type == "Money"]
    return money or [part for part in parts if part.type == "Percentage"]


class FoundFacts(list[Fact]):
    """`undated` counts the facts, on all pages, that a date filter left out for having no date.

    `doubtful` counts those that were left out of this page for their low confidence. `names` says
    which entity each name was taken for.
    """

    undated: int = 0
    doubtful: int = 0
    names: Sequence[NameMatch] = ()

    @property
    def notes(self) -> list[str]:
        facts = "fact was" if self.undated == 1 else "facts were"
        note = f"{self.undated:,} undated {facts} left out by the date filter."
        return ([note] if self.undated else []) + doubtful_notes(self.doubtful)


def has_role(place: FactPlace, role: Role, slugs: Container[str]) -> bool:
    entities = place.record.annotations.entities_in(place.stored, role)
    return any(place.record.slugs[entity] in slugs for entity in entities)


def find_facts(
    snapshot: Snapshot, wanted: FactFilter, limit: int | None = None, offset: int = 0
) -> FoundFacts:
    """A slice of all that match, in order of date and document. Only that slice is read whole."""
    check_slice(limit, offset)
    found = FoundFacts()
    listing = listing_for(wanted)
    matches = matching_places(snapshot, wanted, even_if_empty=listing.has_everything)
    if wanted.has_dates:
        matches = _within_dates(matches, wanted, listing, found)
    listed = (place for place in matches if listing.admits(place.stored))
    deque(islice(listed, offset), maxlen=0)
    before, page, reader = listing.doubtful, islice(listed, limit), Reader(snapshot)
    while batch := list(islice(page, _FACTS_A_BATCH)):
        found += reader.facts(batch)
    found.doubtful = listing.doubtful - before
    if wanted.has_dates:  # Undated documents come first, so a dated one ends the count.
        next((place for place in matches if place.record.document.date), None)
    found.names = [match_name(snapshot, name) for role in ROLES for name in getattr(wanted, role)]
    return found


def listing_for(wanted: FactFilter) -> Listing:
    listing = Listing(wanted.min_confidence, by_action=bool(wanted.action))
    # A confirmed fact was worth checking, however little it says alone.
    return Listing(0) if wanted.confirmed else listing


def fact_at(snapshot: Snapshot, name: str) -> Fact:
    """The fact with an IRI or an id."""
    return Reader(snapshot).facts([place_of(snapshot, name)])[0]


def place_of(snapshot: Snapshot, name: str) -> FactPlace:
    if FACT_ID.fullmatch(name):
        record, number = FactsById(snapshot).find(name)
        if record.extracted_facts and number not in record.kept:
            raise NotFoundError(f"The fact {name} was rejected. See `kg review decisions`.")
        return FactPlace(record, record.kept.index(number) if record.kept else number)
    slug = name.removeprefix(snapshot.iri("fact", ""))
    context = slug.rpartition("-")[0]
    if re.fullmatch(r"[0-9a-f]+", context):
        for row in snapshot.select("cite-sentences", iri=snapshot.iri("context", context)):
            (record,) = snapshot.documents.records(
                snapshot.documents.with_keys([local_name(row["document_iri"])])
            )
            for place in places_in(record, record.contexts.index(context)):
                if fact_slug(*place) == slug:
                    return place
    raise NotFoundError(f"The graph has no fact {name}.")


def _within_dates(
    places: Iterator[FactPlace], wanted: FactFilter, listing: Listing, found: FoundFacts
) -> Iterator[FactPlace]:
    since, until = str(wanted.since or date.min), str(wanted.until or date.max)
    undated = copy(listing)
    for place in places:
        if not (days := dating_of(*place)):
            found.undated += undated.admits(place.stored)
        elif days.latest >= since and days.earliest <= until:
            yield place


def matching_places(
    snapshot: Snapshot, wanted: FactFilter, *, even_if_empty: bool
) -> Iterator[FactPlace]:
    """In order, the facts that meet every filter but the dates and the confidence."""
    factualities = checked_factualities(wanted.factuality)
    actions = {label for action in wanted.action for label in action_labels(snapshot, action)}
    roles = {
        role: {entry.slug for name in names for entry in members_of(snapshot, name)}
        for role in ROLES
        if (names := getattr(wanted, role))
    }
    index = snapshot.sentences
    filters = [
        index.with_role(role, slugs, even_if_empty=even_if_empty) for role, slugs in roles.items()
    ]
    filters += [index.with_action(actions)] if actions else []
    filters += [index.any_of("factuality", factualities)] if factualities else []
    table = snapshot.documents
    if filters:
        hits = index.hits(all_of(filters + scope_filters(index, wanted.collection)))
        keys = {hit.document for hit in hits}
    else:
        keys = set(table.keys(all_of(scope_filters(table, wanted.collection))))
    if wanted.confirmed:
        keys &= snapshot.settings.verdicts.keys()
    for record in records_in_order(snapshot, keys):
        facts = record.annotations.facts
        for number in record.confirmed if wanted.confirmed else range(len(facts)):
            fact = facts[number]
            if (not actions or fact.action in actions) and (
                not factualities or fact.factuality in factualities
            ):
                place = FactPlace(record, number)
                if all(has_role(place, role, slugs) for role, slugs in roles.items()):
                    yield place


def checked_factualities(names: Sequence[str]) -> list[str]:
    factualities = [name.capitalize() for name in names]
    if unknown := set(factualities) - set(FACTUALITIES):
        raise UsageError(
            f"{min(unknown)!r} is no factuality. Choose from: {', '.join(FACTUALITIES)}."
        )
    return factualities


def action_labels(snapshot: Snapshot, action: str) -> list[str]:
    """ "Bid" also finds "bid for", and "bought" finds "buy"."""
    words = " ".join(action.lower().split())
    if not words:
        raise UsageError("The action is empty. Give a verb, such as buy.")
    is_lemma = snapshot.select("action-nodes", label=words)
    lemmas = (
        {words}
        if is_lemma
        else {words, *(r["label"] for r in snapshot.select("action-lemmas", words=words))}
    )
    return [
        label for lemma in lemmas for label in (lemma, *(f"{lemma} {p}" for p in _PREPOSITIONS))
    ]
