"""Find the facts that match an analyst's filters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import get_args

from pyoxigraph import NamedNode

from extract.annotations import Factuality
from kg.errors import UsageError
from kg.rdf.terms import KG
from kg.store.documents import scope_filters
from kg.store.snapshot import Snapshot
from kg.store.table import all_of
from kg.views.entity import members_of
from kg.views.facts import Fact, Participant, Reader

FACTUALITIES = get_args(Factuality)
_PAGE = 100
_PREPOSITIONS = "for to into with on of against about".split()


@dataclass(frozen=True, kw_only=True)
class FactFilter:
    """Several values of one filter are alternatives. Different filters must all hold."""

    subject: Sequence[str] = ()
    action: Sequence[str] = ()
    object: Sequence[str] = ()
    speaker: Sequence[str] = ()
    factuality: Sequence[str] = ()
    since: date | None = None
    until: date | None = None
    collection: str | None = None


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


def find_facts(
    snapshot: Snapshot, wanted: FactFilter, limit: int | None = None, offset: int = 0
) -> list[Fact]:
    """In order of date and document. With a limit, only as many are read as it takes."""
    facts = islice(
        matching_facts(snapshot, wanted), offset, None if limit is None else offset + limit
    )
    return sorted(
        facts, key=lambda f: (f.source.date or "", f.source.document, f.source.start, f.iri)
    )


def matching_facts(snapshot: Snapshot, wanted: FactFilter) -> Iterator[Fact]:
    factualities = [name.capitalize() for name in wanted.factuality]
    if unknown := set(factualities) - set(FACTUALITIES):
        raise UsageError(
            f"{min(unknown)!r} is no factuality. Choose from: {', '.join(FACTUALITIES)}."
        )
    actions = [_action_labels(snapshot, action) for action in wanted.action]
    labels = {label for group in actions for label in group}
    since, until = str(wanted.since or date.min), str(wanted.until or date.max)
    for page in _candidates(snapshot, wanted, labels, factualities):
        for fact in Reader(snapshot).facts(page):
            days = date_of(fact)
            if (
                (not wanted.action or fact.action in labels)
                and (not factualities or fact.factuality in factualities)
                and wanted.collection in (None, fact.source.collection)
                and (
                    not (wanted.since or wanted.until)
                    or (days and days[1] >= since and days[0] <= until)
                )
            ):
                yield fact


def _action_labels(snapshot: Snapshot, action: str) -> list[str]:
    """ "Bid" also finds "bid for", and "bought" finds "buy"."""
    words = " ".join(action.lower().split())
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
) -> Iterator[list[str]]:
    """Pages of facts, found from the most selective filter. They meet all filters on entities."""
    sets = [
        _with_participant(snapshot, role, names)
        for role in ("subject", "object", "speaker")
        if (names := getattr(wanted, role))
    ]
    if sets:
        found = set.intersection(*sets)
    elif wanted.action:
        found = {row["fact"] for row in snapshot.select("action-facts", label=sorted(labels))}
    elif factualities and "Asserted" not in factualities:
        states = [NamedNode(KG + name) for name in factualities]
        found = {row["fact"] for row in snapshot.select("factuality-facts", state=states)}
    else:
        table = snapshot.documents
        for key in table.keys(all_of(scope_filters(table, wanted.collection))):
            contexts = snapshot.nodes("context", table.contexts([key])[key])
            yield sorted(row["fact"] for row in snapshot.select("sentence-facts", context=contexts))
        return
    ordered = sorted(found)
    yield from (ordered[n : n + _PAGE] for n in range(0, len(ordered), _PAGE))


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
