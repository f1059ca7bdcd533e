"""Take, list and undo the user's decisions. They are settings, so they outlast any ingest."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from kg.errors import NotFoundError, UsageError
from kg.rdf.terms import local_name
from kg.read.fact_ids import FACT_ID, ExtractedFact, FactsById, key_start_of
from kg.read.fact_search import place_of
from kg.review.facts import FactDecision, decide_facts, fact_decisions, forget_facts
from kg.review.items import Decision, ReviewItem
from kg.review.pair_ids import PAIR_ID, PairsById, pair_id
from kg.review.pairs import (
    Slugs,
    decide_pair,
    decided_pairs,
    forget_pair,
    pair_decisions,
    pairs_in_force,
    refuse_contradictions,
    with_leader_last,
)
from kg.store.snapshot import Snapshot
from kg.store.writer import Writer


class Answer(NamedTuple):
    """A yes or a no. `place` says in messages where it was given."""

    about: str | ReviewItem
    is_yes: bool
    place: str = ""


def decide(writer: Writer, answers: Iterable[Answer]) -> list[Decision]:
    """All of them, or none if one names nothing or if they contradict each other."""
    batch = _Batch(writer.snapshot)
    for answer in answers:
        try:
            batch.add(answer)
        except (NotFoundError, UsageError) as error:
            if not answer.place:
                raise
            raise type(error)(f"{answer.place}: {error} Nothing was changed.") from None
    pairs = batch.pairs()
    with writer.transaction():
        standing = pairs_in_force(writer.snapshot) if pairs else set()
        for pair, is_same in pairs:
            decide_pair(writer.settings, pair, is_same=is_same)
        fact_ids = decide_facts(writer, batch.facts)
        writer.commit()
        ids = {pair_id(*pair) for pair, _ in pairs}
        refuse_contradictions(writer.snapshot, standing | ids)
    return _decisions_named(writer.snapshot, ids | fact_ids)


class _Batch:
    """Finds what answers are about."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._facts_by_id, self._pairs_by_id = FactsById(snapshot), PairsById(snapshot)
        self._said: dict[str, bool] = {}
        self.facts: list[tuple[ExtractedFact, bool]] = []
        # As the queue has shown them, and sorted.
        self._shown_pairs: dict[Slugs, bool] = {}
        self._sorted_pairs: dict[Slugs, bool] = {}

    def add(self, answer: Answer) -> None:
        about, is_yes = answer.about, answer.is_yes
        name = about.id if isinstance(about, ReviewItem) else _tidy(about)
        if self._said.setdefault(name, is_yes) != is_yes:
            raise UsageError(f"{name} has both a yes and a no.")
        if isinstance(about, ReviewItem):
            self._shown_pairs[local_name(about.entity.iri), local_name(about.other.iri)] = is_yes
        elif PAIR_ID.fullmatch(name):
            self._sorted_pairs[self._pairs_by_id.find(name)] = is_yes
        elif FACT_ID.fullmatch(name):
            self.facts.append((self._facts_by_id.find(name), is_yes))
        elif name.startswith(self._snapshot.iri("fact", "")):
            record, number = place_of(self._snapshot, name)
            self.facts.append((ExtractedFact(record, record.extracted_number(number)), is_yes))
        else:
            raise UsageError(f"{name[:60]!r} is no id of `kg review` or of `kg facts`.")

    def pairs(self) -> list[tuple[Slugs, bool]]:
        accepted = [pair for pair, is_same in self._sorted_pairs.items() if is_same]
        turned = with_leader_last(self._snapshot, accepted)
        by_id = ((turned.get(pair, pair), is_same) for pair, is_same in self._sorted_pairs.items())
        return [*self._shown_pairs.items(), *by_id]


def _tidy(name: str) -> str:
    name = name.strip()
    return name if "/" in name else name.lower()


def undo(writer: Writer, ids: Iterable[str]) -> list[Decision]:
    """Returns the decisions as they were. One bad id undoes none."""
    wanted, snapshot = set(map(_tidy, ids)), writer.snapshot
    pairs, facts = _pairs_named(snapshot, wanted), _facts_named(snapshot, wanted)
    undone = _in_order([*pair_decisions(snapshot, pairs), *(fact.decision for fact in facts)])
    if unknown := wanted - {one.id for one in undone} - {fact.first_id for fact in facts}:
        raise NotFoundError(f"No decision has the id {min(unknown)!r}. See `kg review decisions`.")
    with writer.transaction():
        for pair in pairs:
            forget_pair(writer.settings, pair)
        forget_facts(writer, facts)
    return undone


def all_decisions(snapshot: Snapshot) -> list[Decision]:
    pairs = pair_decisions(snapshot, decided_pairs(snapshot.settings).values())
    facts = fact_decisions(snapshot, snapshot.settings.verdicts)
    return _in_order([*pairs, *(fact.decision for fact in facts)])


def _decisions_named(snapshot: Snapshot, ids: Collection[str]) -> list[Decision]:
    pairs = pair_decisions(snapshot, _pairs_named(snapshot, ids))
    return _in_order([*pairs, *(fact.decision for fact in _facts_named(snapshot, ids))])


def _pairs_named(snapshot: Snapshot, ids: Collection[str]) -> list[Slugs]:
    return [pair for id, pair in decided_pairs(snapshot.settings).items() if id in ids]


def _facts_named(snapshot: Snapshot, ids: Collection[str]) -> list[FactDecision]:
    """A fact's id changes when its document moves. Its decision answers to both."""
    starts = tuple({key_start_of(id) for id in ids if FACT_ID.fullmatch(id)})
    keys = (
        key
        for key, verdicts in snapshot.settings.verdicts.items()
        if key.startswith(starts) or any(first_id in ids for first_id in verdicts)
    )
    found = list(fact_decisions(snapshot, keys))
    former = set(ids) - {one.decision.id for one in found}
    return [one for one in found if one.decision.id in ids or one.first_id in former]


def _in_order(decisions: list[Decision]) -> list[Decision]:
    """Pairs by their names, then facts by their document and their place in it."""

    def place(one: Decision) -> tuple[bool, str, int, str, str]:
        document, start = (one.source.document, one.source.start) if one.source else ("", 0)
        return one.verdict in ("confirmed", "rejected"), document, start, one.about, one.id

    return sorted(decisions, key=place)
