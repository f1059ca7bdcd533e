"""The pairs of entities that await the user's word, the most consequential first."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from kg.errors import UsageError
from kg.identity.pairs import Pair, automatic_merges, likely_duplicates
from kg.index.entities import Entry
from kg.options import check_slice
from kg.read.candidate import profile_in
from kg.read.facts import Citation
from kg.read.memory import Memory
from kg.read.names import members_of
from kg.read.reader import Reader
from kg.review.items import ReviewItem, ReviewKind, ReviewQueue, ReviewSide
from kg.review.pair_ids import pair_id
from kg.store.snapshot import Snapshot

# A merge that is this sure is listed only with its entity's.
_SURE = 0.95
# A false merge rewrites answers, where a missed one only leaves some out.
_FALSE_MERGE_COST = 3
_EXAMPLES = 2
_SENTENCES_TRIED = 8


class Question(NamedTuple):
    kind: ReviewKind
    pair: Pair

    @property
    def documents(self) -> tuple[int, int]:
        """Of each side, if the two are apart."""
        entry, other = self.pair.entry, self.pair.other
        if self.kind == "duplicate":
            return entry.prominence, other.prominence
        own = entry.tally.documents
        return own, max(other.prominence - own, other.tally.documents)

    @property
    def consequence(self) -> float:
        """The chance that the graph is wrong here, times how much of it would be."""
        sureness, (own, others) = self.pair.sureness, self.documents
        doubt = sureness if self.kind == "duplicate" else _FALSE_MERGE_COST * (1 - sureness)
        # A name in one document matters to that document alone, however famous the other is.
        return doubt * own * others / (own + others)


def review_queue(
    snapshot: Snapshot,
    memory: Memory,
    kind: ReviewKind | None,
    entity: str | None,
    limit: int | None,
    offset: int,
) -> ReviewQueue:
    if kind not in (None, *get_args(ReviewKind)):
        raise UsageError(f"The kind is one of: {', '.join(get_args(ReviewKind))}.")
    check_slice(limit, offset)
    questions: list[Question] = memory.lasting(
        snapshot, f"pairs: {kind}", lambda _: list(_questions(snapshot, kind))
    )
    if entity is None:
        found = [q for q in questions if q.kind == "duplicate" or _is_doubtful(q)]
    else:
        slugs = {member.slug for member in members_of(snapshot, entity)}
        found = [q for q in questions if slugs.intersection(_slugs(q))]
    found.sort(key=lambda question: (-question.consequence, _slugs(question)))
    queue = ReviewQueue(_item(snapshot, question) for question in found[offset:][:limit])
    queue.total = len(found)
    return queue


def _questions(snapshot: Snapshot, kind: ReviewKind | None) -> Iterator[Question]:
    table, settings = snapshot.entities, snapshot.settings
    if kind != "duplicate":
        yield from (Question("merge", pair) for pair in automatic_merges(table, settings))
    if kind != "merge":
        yield from (Question("duplicate", pair) for pair in likely_duplicates(table, settings))


def _is_doubtful(question: Question) -> bool:
    return question.pair.sureness < _SURE


def _slugs(question: Question) -> tuple[str, str]:
    return question.pair.entry.slug, question.pair.other.slug


def _item(snapshot: Snapshot, question: Question) -> ReviewItem:
    pair, (own, others), reader = question.pair, question.documents, Reader(snapshot)
    entity = _side(snapshot, reader, pair.entry, own, [])
    return ReviewItem(
        id=pair_id(*_slugs(question)),
        kind=question.kind,
        entity=entity,
        other=_side(snapshot, reader, pair.other, others, entity.examples),
        reason=pair.reason,
        sureness=round(pair.sureness, 2),
    )


def _side(
    snapshot: Snapshot, reader: Reader, entry: Entry, documents: int, shown: list[Citation]
) -> ReviewSide:
    profile = profile_in(entry)
    return ReviewSide(
        iri=snapshot.iri("entity", entry.slug),
        label=profile.label,
        type=profile.type,
        documents=documents,
        examples=_examples(snapshot, reader, entry, shown),
    )


def _examples(
    snapshot: Snapshot, reader: Reader, entry: Entry, shown: list[Citation]
) -> list[Citation]:
    """Sentences that spell the name out come first, and each is from another document."""
    index, label = snapshot.sentences, profile_in(entry).label
    hits = index.leading(index.term("entity", entry.slug), _SENTENCES_TRIED)
    records = reader.records(hits)
    citations = [reader.citation(records[hit.document], hit.number) for hit in hits]
    texts = {citation.text for citation in shown}
    chosen: dict[str, Citation] = {}
    for citation in sorted(citations, key=lambda one: (one.text in texts, label not in one.text)):
        if not chosen or citation.text not in texts:
            chosen.setdefault(citation.document_iri, citation)
            texts.add(citation.text)
    return list(chosen.values())[:_EXAMPLES]
