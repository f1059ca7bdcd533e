"""Find the facts that match an analyst's filters."""

import re
from collections import deque
from collections.abc import Container, Iterator, Sequence
from datetime import date
from itertools import islice
from typing import get_args

from tantivy import Query

from extract.annotations import ROLES, Factuality, Role
from kg.errors import NotFoundError, UsageError
from kg.index.documents import scope_filters
from kg.index.table import all_of, some_of
from kg.options import FactFilter, check_slice
from kg.rdf.document import fact_slug
from kg.rdf.terms import local_name
from kg.read.documents import records_in_order
from kg.read.fact_dates import dating_of
from kg.read.fact_ids import FACT_ID, FactsById
from kg.read.facts import Fact, Participant
from kg.read.listing import Listing, Rated, doubtful_notes
from kg.read.matches import NameMatch
from kg.read.names import match_name, members_of
from kg.read.reader import FactPlace, Reader, places_in
from kg.store.snapshot import Snapshot

FACTUALITIES = get_args(Factuality)
_FACTS_A_BATCH = 200
# A reader keeps every profile that it has loaded.
_BATCHES_A_READER = 100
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
    found += each_fact(snapshot, wanted, limit, offset, found)
    found.names = names_in(snapshot, wanted)
    return found


def names_in(snapshot: Snapshot, wanted: FactFilter) -> list[NameMatch]:
    return [match_name(snapshot, name) for role in ROLES for name in getattr(wanted, role)]


def each_fact(
    snapshot: Snapshot, wanted: FactFilter, limit: int | None, offset: int, counts: FoundFacts
) -> Iterator[Fact]:
    """When the last is given, `counts` has how many were left out."""
    listing = listing_for(wanted)
    places = matching_places(snapshot, wanted, even_if_empty=listing.has_everything)
    if wanted.has_dates:
        places = _within_dates(places, wanted)
    listed = (place for place in places if listing.admits(place.stored))
    deque(islice(listed, offset), maxlen=0)
    before, page = listing.doubtful, islice(listed, limit)
    for number, batch in enumerate(iter(lambda: list(islice(page, _FACTS_A_BATCH)), [])):
        if number % _BATCHES_A_READER == 0:
            reader = Reader(snapshot)
        yield from reader.facts(batch)
    counts.doubtful = listing.doubtful - before
    if wanted.has_dates:
        counts.undated = _undated_count(snapshot, wanted)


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


def _within_dates(places: Iterator[FactPlace], wanted: FactFilter) -> Iterator[FactPlace]:
    since, until = str(wanted.since or date.min), str(wanted.until or date.max)
    for place in places:
        if (days := dating_of(*place)) and days.latest >= since and days.earliest <= until:
            yield place


def _undated_count(snapshot: Snapshot, wanted: FactFilter) -> int:
    """The facts that would be listed but for the date filter, and that have no date."""
    table, listing = snapshot.documents, listing_for(wanted)
    facts: Iterator[Rated]
    if any(getattr(wanted, name) for name in (*ROLES, "action", "factuality", "confirmed")):
        places = _places_in(snapshot, wanted, [table.term("date", 0)], listing.has_everything)
        facts = (place.stored for place in places if not dating_of(*place))
    else:
        facts = table.undated_facts(all_of(scope_filters(table, wanted.collection)))
    return sum(map(listing.admits, facts))


def matching_places(
    snapshot: Snapshot, wanted: FactFilter, *, even_if_empty: bool
) -> Iterator[FactPlace]:
    """In order, the facts that meet every filter but the confidence, and may meet the dates."""
    near = [_near_the_dates(snapshot, wanted)] if wanted.has_dates else []
    return _places_in(snapshot, wanted, near, even_if_empty)


def _places_in(
    snapshot: Snapshot, wanted: FactFilter, documents: list[Query], even_if_empty: bool
) -> Iterator[FactPlace]:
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
    scope = documents + scope_filters(table, wanted.collection)
    if filters:
        scope.append(table.with_keys(index.documents(all_of(filters))))
    if wanted.confirmed:
        scope.append(table.with_keys(snapshot.settings.verdicts))
    for record in records_in_order(snapshot, all_of(scope)):
        facts = record.annotations.facts
        for number in record.confirmed if wanted.confirmed else range(len(facts)):
            fact = facts[number]
            if (not actions or fact.action in actions) and (
                not factualities or fact.factuality in factualities
            ):
                place = FactPlace(record, number)
                if not roles or all(has_role(place, role, slugs) for role, slugs in roles.items()):
                    yield place


def _near_the_dates(snapshot: Snapshot, wanted: FactFilter) -> Query:
    """The documents that came out then, or that name a day of that time."""
    table, index = snapshot.documents, snapshot.sentences
    naming = index.documents(index.naming_days(wanted.since or date.min, wanted.until or date.max))
    # A date that the user has split off is known by another name.
    others = table.with_keys([*naming, *snapshot.settings.splits])
    published = scope_filters(table, None, wanted.since, wanted.until)
    return some_of([*published, others])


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
