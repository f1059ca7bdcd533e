"""The pairs of entities that await the user's word, the most consequential first."""

from typing import get_args

import msgspec
from msgspec import Struct

from kg.errors import UsageError
from kg.identity.pairs import Pair, automatic_merges, likely_duplicates
from kg.index.entities import Entry
from kg.options import check_slice
from kg.read.cache import cached
from kg.read.candidate import profile_in
from kg.read.facts import Citation
from kg.read.memory import Memory
from kg.read.names import members_of
from kg.read.reader import Reader
from kg.records import digest
from kg.review.items import ReviewItem, ReviewKind, ReviewQueue, ReviewSide
from kg.review.pair_ids import pair_id
from kg.store.snapshot import Snapshot
from kg.version import VERSION

# A merge that is this sure is listed only with its entity's.
_SURE = 0.95
# A false merge rewrites answers, where a missed one only leaves some out.
_FALSE_MERGE_COST = 3
_EXAMPLES = 2
_SENTENCES_TRIED = 8


class Question(Struct, array_like=True, gc=False):
    """A `Pair` by its slugs. `documents` has those of each side, if the two are apart."""

    kind: ReviewKind
    slugs: tuple[str, str]
    documents: tuple[int, int]
    reason: str
    sureness: float

    @property
    def consequence(self) -> float:
        """The chance that the graph is wrong here, times how much of it would be."""
        sureness, (own, others) = self.sureness, self.documents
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
    questions: list[Question] = memory.lasting(snapshot, "pairs", lambda _: _questions(snapshot))
    found = [q for q in questions if kind in (None, q.kind)]
    if entity is None:
        found = [q for q in found if q.kind == "duplicate" or q.sureness < _SURE]
    else:
        slugs = {member.slug for member in members_of(snapshot, entity)}
        found = [q for q in found if slugs.intersection(q.slugs)]
    found.sort(key=lambda question: (-question.consequence, question.slugs))
    queue = ReviewQueue(_item(snapshot, question) for question in found[offset:][:limit])
    queue.total = len(found)
    return queue


def _questions(snapshot: Snapshot) -> list[Question]:
    """Finding them groups all entities again, so they are kept until those or the settings change."""
    table, settings = snapshot.entities, snapshot.settings

    def find() -> list[Question]:
        merges = (_question("merge", pair) for pair in automatic_merges(table, settings))
        return [*merges, *(_question("duplicate", p) for p in likely_duplicates(table, settings))]

    if not snapshot.manifest:
        return find()
    checksums = {
        name: snapshot.manifest.files[name] for name in snapshot.files_of(table.folder_name)
    }
    state = msgspec.json.encode([VERSION, settings, checksums], order="sorted").decode()
    return cached(snapshot, "pairs", digest(state), list[Question], find)


def _question(kind: ReviewKind, pair: Pair) -> Question:
    entry, other = pair.entry, pair.other
    own, others = entry.prominence, other.prominence
    if kind == "merge":
        own = entry.tally.documents
        others = max(others - own, other.tally.documents)
    return Question(kind, (entry.slug, other.slug), (own, others), pair.reason, pair.sureness)


def _item(snapshot: Snapshot, question: Question) -> ReviewItem:
    entries = {entry.slug: entry for entry in snapshot.entities.entries("slug", question.slugs)}
    (one, other), (own, others), reader = question.slugs, question.documents, Reader(snapshot)
    entity = _side(snapshot, reader, entries[one], own, [])
    return ReviewItem(
        id=pair_id(one, other),
        kind=question.kind,
        entity=entity,
        other=_side(snapshot, reader, entries[other], others, entity.examples),
        reason=question.reason,
        sureness=round(question.sureness, 2),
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
