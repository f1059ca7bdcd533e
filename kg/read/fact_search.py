"""Find the facts that match an analyst's filters."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import islice
from typing import get_args

from pyoxigraph import NamedNode

from extract.annotations import Factuality
from kg.errors import UsageError
from kg.index.documents import scope_filters
from kg.index.table import all_of
from kg.options import FactFilter as FactFilter
from kg.rdf.terms import KG
from kg.read.entity import members_of
from kg.read.facts import Fact, Participant, Reader
from kg.read.outlines import Outline, outlines_in
from kg.store.snapshot import Snapshot

FACTUALITIES = get_args(Factuality)
_PAGE = 100
_PREPOSITIONS = "for to into with on of against about".split()


def date_of(fact: Fact) -> tuple[str, str] | None:
    """The first and last day of the fact's own date if it has one, and else the document's."""
    for time in fact.times:
        if time.earliest and time.latest:
            return time.earliest, time.latest
    return (fact.source.date, fact.source.date) if fact.source.date else None


def amounts_of(fact: Fact) -> list[Participant]:
    """The sums of money in a fact, or failing those its percentages."""
    parts = [*fact.objects, *fact.circumstances]
    money = [part for part in parts if part.type == "Money"]
    return money or [part for part in parts if part.type == "Percentage"]


class FoundFacts(list[Fact]):
    """`undated` counts the facts, on all pages, that a date filter left out for having no date."""

    undated: int = 0

    @property
    def notes(self) -> list[str]:
        facts = "fact was" if self.undated == 1 else "facts were"
        note = f"{self.undated:,} undated {facts} left out by the date filter."
        return [note] if self.undated else []


def find_facts(
    snapshot: Snapshot, wanted: FactFilter, limit: int | None = None, offset: int = 0
) -> FoundFacts:
    """A slice of all that match, in order of date and document. Only that slice is read whole."""
    if offset < 0 or (limit or 0) < 0:
        raise UsageError("Neither the limit nor the offset may be negative.")
    end = None if limit is None else offset + limit
    since, until = str(wanted.since or date.min), str(wanted.until or date.max)
    found = FoundFacts()
    iris: list[str] = []
    for outline in _matches(snapshot, wanted):
        # Undated documents come first, so at the first dated one their facts are all counted.
        if end is not None and len(iris) >= end and (outline.published or not wanted.has_dates):
            break
        if wanted.has_dates and not outline.days:
            found.undated += 1
        elif not outline.days or (outline.days[1] >= since and outline.days[0] <= until):
            iris.append(outline.iri)
    found.extend(_read(snapshot, iris[offset:end]))
    return found


def all_facts(snapshot: Snapshot) -> Iterator[Fact]:
    return _read(snapshot, (outline.iri for outline in _matches(snapshot, FactFilter())))


def _read(snapshot: Snapshot, iris: Iterable[str]) -> Iterator[Fact]:
    rest = iter(iris)
    while page := list(islice(rest, _PAGE)):
        yield from Reader(snapshot).facts(page)


def _matches(snapshot: Snapshot, wanted: FactFilter) -> Iterator[Outline]:
    """In order, the facts that meet every filter but the dates."""
    factualities = [name.capitalize() for name in wanted.factuality]
    if unknown := set(factualities) - set(FACTUALITIES):
        raise UsageError(
            f"{min(unknown)!r} is no factuality. Choose from: {', '.join(FACTUALITIES)}."
        )
    labels = {label for action in wanted.action for label in _action_labels(snapshot, action)}
    candidates = _candidates(snapshot, wanted, labels, factualities)
    if candidates is None:
        table = snapshot.documents
        keys = table.keys(all_of(scope_filters(table, wanted.collection)))
        documents = [snapshot.iri("document", key) for key in keys]
    else:
        documents = [row["source"] for row in snapshot.select("fact-documents", fact=candidates)]
    return (
        outline
        for outline in outlines_in(snapshot, documents, wanted.collection)
        if (candidates is None or outline.iri in candidates)
        and (not labels or outline.action in labels)
        and (not factualities or outline.factuality in factualities)
    )


def _action_labels(snapshot: Snapshot, action: str) -> list[str]:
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


def _candidates(
    snapshot: Snapshot, wanted: FactFilter, labels: set[str], factualities: list[str]
) -> set[str] | None:
    """Facts found from the most selective filter, if any is. They meet all filters on entities."""
    sets = [
        _with_participant(snapshot, role, names)
        for role in ("subject", "object", "speaker")
        if (names := getattr(wanted, role))
    ]
    if sets:
        return set.intersection(*sets)
    if labels:
        return {row["fact"] for row in snapshot.select("action-facts", label=sorted(labels))}
    if factualities and "Asserted" not in factualities:
        states = [NamedNode(KG + name) for name in factualities]
        return {row["fact"] for row in snapshot.select("factuality-facts", state=states)}
    return None


def _with_participant(snapshot: Snapshot, role: str, names: Sequence[str]) -> set[str]:
    """The facts in which the entity has a role, itself or behind "of": "65 pct of Halden"."""
    entities = snapshot.nodes(
        "entity", (e.slug for name in names for e in members_of(snapshot, name))
    )
    layer = [row["mention"] for row in snapshot.select("entity-mentions", entity=entities)]
    mentions = set(layer)
    while layer := [
        row["part"]
        for row in snapshot.select("mention-parts", whole=map(NamedNode, layer))
        if row["part"] not in mentions
    ]:
        mentions.update(layer)
    rows = snapshot.select("mention-facts", mention=map(NamedNode, mentions))
    return {row["fact"] for row in rows if row["role"] == KG + role}
