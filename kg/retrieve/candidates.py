"""The candidates for one summary: retrieved from the index, and rescored with live counts."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from pathlib import Path

from tantivy import Occur, Query

from kg.index.documents import scope_filters
from kg.index.sentences import Hit
from kg.index.table import all_of, some_of
from kg.read.names import members_of
from kg.retrieve.expansion import add_related, read_profile
from kg.retrieve.question import Concept, Question, never_together, parse_question
from kg.retrieve.request import DEFAULT_WORDS, Request
from kg.retrieve.sentence import Sentence, Source
from kg.stemming import stems
from kg.store.snapshot import Snapshot

# Chosen documents are read whole up to this many sentences; past it, they are searched.
_WHOLE = 3000
_RETRIEVED = 200
_INTEREST_BOOST = 2.0


@dataclass
class Pool:
    """`sentences` may be quoted. `background` has them and the rest that was read."""

    snapshot: Snapshot
    request: Request
    question: Question
    scope: Query
    is_whole: bool = False
    budget: int = DEFAULT_WORDS
    sentences: list[Sentence] = field(default_factory=list)
    background: list[Sentence] = field(default_factory=list)
    known: list[Sentence] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sources: dict[str, Source] = field(default_factory=dict)

    def load(self, hits: Iterable[Hit]) -> list[Sentence]:
        wanted, table = set(hits), self.snapshot.documents
        for record in table.records(
            table.with_keys({hit.document for hit in wanted} - self.sources.keys())
        ):
            self.sources[record.document.key] = Source(record)
        sentences = [self.sources[hit.document].sentence(hit.number) for hit in wanted]
        return sorted(sentences, key=lambda sentence: sentence.place)

    def search(self, concepts: list[Concept], scope: Query, limit: int = _RETRIEVED) -> list[Hit]:
        """The best matches; among equals, those that stand early in their documents."""
        index = self.snapshot.sentences
        if not concepts:
            return index.leading(scope, limit)
        queries = [concept.query(self.snapshot) for concept in concepts]
        hits = dict.fromkeys(
            index.best(
                [(q, c.weight) for q, c in zip(queries, concepts, strict=True)], [scope], limit
            )
        )
        own = queries[: len(self.question.concepts)]
        tiers = [some_of(own, count) for count in range(min(len(own), 4), 0, -1)] + [
            some_of(queries)
        ]
        if self.question.keywords and len(own) > 1:
            tiers.insert(0, index.phrase(stems(self.question.text)))
        for tier in tiers:
            if len(hits) < limit or tier is tiers[0]:
                hits |= dict.fromkeys(
                    index.leading(all_of([tier, scope]), max(limit - len(hits), limit // 2))
                )
        return list(hits)

    def with_sentences(self, sentences: list[Sentence], budget: int) -> "Pool":
        return replace(self, sentences=sentences, budget=budget)


def open_pool(snapshot: Snapshot, request: Request) -> Pool:
    """A pool with its question and its scope, and no sentences yet."""
    text = f"{request.query} {request.narrative}".strip()
    question = parse_question(snapshot, text, expand=request.expand != "none")
    notes = add_related(snapshot, question) if request.expand != "none" else []
    index, table = snapshot.sentences, snapshot.documents
    keys = [table.named(name, request.collection) for name in request.documents]
    since = request.since
    if request.known_until:
        day = timedelta(days=1)
        since = max(since or date.min, min(request.known_until, date.max - day) + day)
    filters = [index.term("kind", "Prose"), *scope_filters(index, request.collection)]
    filters += [index.in_documents(keys)] * bool(keys)
    filters += [_any_of(snapshot, "entity", [name]) for name in request.entities]
    filters += [_any_of(snapshot, "speaker", request.speakers)] if request.speakers else []
    if request.expand == "and" and question.related:
        filters.append(some_of([concept.query(snapshot) for concept in question.related]))
    if since or request.until:
        chosen = [table.with_keys(keys)] * bool(keys) + scope_filters(table, request.collection)
        if undated := table.count(all_of([table.term("date", 0), *chosen])):
            notes.append(f"{undated:,} undated documents were left out by the date filter.")
    scope = all_of(filters + scope_filters(index, None, since, request.until))
    return Pool(
        snapshot, request, question, scope, bool(keys), request.words or DEFAULT_WORDS, notes=notes
    )


def _any_of(snapshot: Snapshot, role: str, names: Iterable[str]) -> Query:
    return snapshot.sentences.any_of(
        role, (e.slug for name in names for e in members_of(snapshot, name))
    )


def fill(pool: Pool) -> None:
    """Retrieve and score the candidates."""
    index, question, request = pool.snapshot.sentences, pool.question, pool.request
    concepts = [*question.concepts, *question.related]
    pool.known = _known(pool, concepts)
    pool.is_whole = (pool.is_whole or not concepts) and index.count(pool.scope) <= _WHOLE
    hits = index.leading(pool.scope, _WHOLE) if pool.is_whole else pool.search(concepts, pool.scope)
    pool.background = pool.load(hits)
    score(pool, pool.background)
    if request.ratio:
        documents = {
            s.source.record.document.key: s.source.record.document for s in pool.background
        }
        pool.budget = round(request.ratio * sum(len(d.text.split()) for d in documents.values()))
    fresh = []
    for sentence in pool.background:
        alike = [old for old in pool.known if sentence.resembles(old)]
        if all(map(sentence.differs_from, alike)):
            sentence.revises_known = any(map(sentence.revises, alike))
            fresh.append(sentence)
    if pool.background and not fresh:
        pool.notes.append("All that matches is already known.")
        return
    pool.sentences = _answering(pool, [s for s in fresh if s.is_quotable] or fresh)


def _known(pool: Pool, concepts: list[Concept]) -> list[Sentence]:
    """What the reader has seen. The documents that they have read leave the scope."""
    index, request = pool.snapshot.sentences, pool.request
    hits = []
    if request.known:
        read = index.in_documents(
            [pool.snapshot.documents.named(n, request.collection) for n in request.known]
        )
        pool.scope = Query.boolean_query([(Occur.Must, pool.scope), (Occur.MustNot, read)])
        hits += index.leading(read, _WHOLE // 3) + pool.search(concepts, read)
    if request.known_until:
        hits += pool.search(
            concepts, all_of(scope_filters(index, request.collection, None, request.known_until))
        )
    return pool.load(hits)


def matches(sentence: Sentence, concept: Concept) -> bool:
    return any(map(sentence.has, concept.phrases)) or not concept.slugs.isdisjoint(sentence.slugs)


def score(pool: Pool, sentences: list[Sentence]) -> None:
    question = pool.question
    total = sum(concept.weight for concept in question.concepts) or 1.0
    interests = read_profile(Path(pool.request.profile)) if pool.request.profile else []
    for sentence in sentences:
        sentence.coverage = sum(c.weight for c in question.concepts if matches(sentence, c)) / total
        related = max((c.weight for c in question.related if matches(sentence, c)), default=0.0)
        sentence.relevance = sentence.coverage + related / total
        sentence.boost = 1 + _INTEREST_BOOST * min(sum(map(sentence.has, interests)), 2)


def _answering(pool: Pool, sentences: list[Sentence]) -> list[Sentence]:
    """Keep what answers the question as fully as anything does, and say where that falls short."""
    question = pool.question
    if not question.text:
        return sentences
    matching = [sentence for sentence in sentences if sentence.relevance]
    if pool.is_whole and not question.keywords:
        if not matching and sentences:
            pool.notes.append("No sentence has the query's words. This is a general summary.")
        return sentences
    whole = [sentence for sentence in matching if sentence.coverage > 0.999]
    if not whole:
        if any(sentence.coverage for sentence in matching):
            pool.notes += never_together(pool.snapshot, question, pool.scope)
        elif matching:
            pool.notes.append("No sentence has the query itself. These have related terms.")
        return matching
    if not question.keywords:
        return matching
    if len(question.concepts) == 1:
        return whole
    # Stems make "secured" of "security". Where the query is a phrase in use, only its own words count.
    phrase = " ".join(stems(question.text))
    if sum(sentence.has(phrase) for sentence in whole) > 1:
        typed = [concept.text.lower()[:-1] for concept in question.concepts if not concept.slugs]
        whole = [s for s in whole if s.has(phrase) or all(word in s.text.lower() for word in typed)]
    if sum(sentence.length for sentence in whole) >= 4 * pool.budget:
        return whole
    # In a page about asthma, "the treatment" is asthma's.
    return [
        sentence
        for sentence in matching
        if sentence in whole
        or (
            0 < sentence.coverage < 0.999
            and all(
                matches(sentence, c) or sentence.source.is_about(c.phrases[0])
                for c in question.concepts
            )
        )
    ]
