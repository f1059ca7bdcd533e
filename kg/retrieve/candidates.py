"""The candidates for one summary: retrieved from the index, and rescored with live counts."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from pathlib import Path

from tantivy import Occur, Query

from extract.lexicon import words
from kg.index.documents import scope_filters
from kg.index.sentences import Hit
from kg.index.table import all_of, some_of
from kg.options import DEFAULT_WORDS, SummaryOptions
from kg.read.matches import NameMatch
from kg.read.names import match_name, members_of
from kg.retrieve.expansion import add_related, read_profile
from kg.retrieve.question import QueryTerm, Question, never_together, parse_question, spelling_notes
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.retrieve.wordings import CommonWord, Thesaurus, add_other_wordings
from kg.stemming import stems
from kg.store.snapshot import Snapshot

ALL_KNOWN_NOTE = "All that matches is already known."
ONLY_RELATED_NOTE = "No sentence has the query itself. These have related terms."
# Chosen documents are read whole up to this many sentences; past it, they are searched.
_WHOLE = 3000
_RETRIEVED = 200
_OF_MOMENT = words("verbs-of-moment")
# Retrieval asks for sentences with this many of the query's terms, then for fewer.
_MOST_TERMS_REQUIRED = 4
_INTEREST_BOOST = 2.0
_MOST_INTERESTS = 2
# The coverage of a sentence that has every term, less the error of a sum of floats.
_FULL_COVERAGE = 0.999
# With this many times the summary's words in full matches, partial ones are not needed.
_PLENTY = 4


@dataclass
class SentencePool:
    """What a summary method chooses from: the sentences that were retrieved for one query.

    `sentences` may be quoted, within `budget` words. `background` has them and the rest that was
    read, and `known` what the reader has seen. `scope` holds the filters, as a query of the index.
    `is_whole` says that all in scope was read, and not searched. `notes` go to the reader.
    """

    snapshot: Snapshot
    options: SummaryOptions
    question: Question
    scope: Query
    is_whole: bool = False
    budget: int = DEFAULT_WORDS
    sentences: list[PoolSentence] = field(default_factory=list)
    background: list[PoolSentence] = field(default_factory=list)
    known: list[PoolSentence] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Whether a note already says why the summary will be empty.
    explains_emptiness: bool = False
    documents: dict[str, PoolDocument] = field(default_factory=dict)
    # The filters other than the dates.
    scope_at_any_time: Query = field(default_factory=Query.all_query)

    @property
    def names(self) -> list[NameMatch]:
        """What each name in the query and in the filters was taken for."""
        filters = (*self.options.entities, *self.options.speakers)
        asked = [term.match for term in self.question.terms if term.match]
        return asked + [match_name(self.snapshot, name) for name in filters]

    def load_documents(self, keys: Collection[str]) -> list[PoolDocument]:
        table = self.snapshot.documents
        for record in table.records(table.with_keys(set(keys) - self.documents.keys())):
            self.documents[record.document.key] = PoolDocument(record)
        return [self.documents[key] for key in keys]

    def load(self, hits: Iterable[Hit]) -> list[PoolSentence]:
        wanted = set(hits)
        self.load_documents({hit.document for hit in wanted})
        sentences = [self.documents[hit.document].sentence(hit.number) for hit in wanted]
        return sorted(sentences, key=lambda sentence: sentence.place)

    def search(self, terms: list[QueryTerm], scope: Query, limit: int = _RETRIEVED) -> list[Hit]:
        """The best matches; among equals, those that stand early in their documents."""
        index = self.snapshot.sentences
        if not terms:
            return index.leading(scope, limit)
        queries = [term.query(self.snapshot) for term in terms]
        hits = dict.fromkeys(
            index.best(
                [(q, term.weight) for q, term in zip(queries, terms, strict=True)], [scope], limit
            )
        )
        own = queries[: len(self.question.terms)]
        required = range(min(len(own), _MOST_TERMS_REQUIRED), 0, -1)
        tiers = [*(some_of(own, count) for count in required), some_of(queries)]
        if self.question.keywords and len(own) > 1:
            tiers.insert(0, index.phrase(stems(self.question.text)))
        for tier in tiers:
            if len(hits) < limit or tier is tiers[0]:
                hits |= dict.fromkeys(
                    index.leading(all_of([tier, scope]), max(limit - len(hits), limit // 2))
                )
        return list(hits)

    def with_sentences(self, sentences: list[PoolSentence], budget: int) -> "SentencePool":
        return replace(self, sentences=sentences, budget=budget)


def open_pool(
    snapshot: Snapshot, options: SummaryOptions, thesaurus: Thesaurus | None = None
) -> SentencePool:
    """A pool with its question and its scope, and no sentences yet."""
    index, table = snapshot.sentences, snapshot.documents
    keys = [table.named(name, options.collection) for name in options.documents]
    since = first_day_wanted(options)
    filters = scope_filters(index, options.collection)
    if keys:
        filters.append(index.in_documents(keys))
    dates = scope_filters(index, None, since, options.until)
    text, expand = f"{options.query} {options.narrative}".strip(), options.expand != "none"
    question = parse_question(snapshot, text, all_of(filters + dates), expand=expand)
    notes = add_related(snapshot, question) if expand else []
    filters.append(index.term("kind", "Prose"))
    filters += [_any_of(snapshot, "entity", [name]) for name in options.entities]
    if options.speakers:
        filters.append(_any_of(snapshot, "speaker", options.speakers))
    if options.expand == "and" and question.related:
        filters.append(some_of([term.query(snapshot) for term in question.related]))
    if since or options.until:
        chosen = scope_filters(table, options.collection)
        if keys:
            chosen.append(table.with_keys(keys))
        if undated := table.count(all_of([table.term("date", 0), *chosen])):
            notes.append(f"{undated:,} undated documents were left out by the date filter.")
    scope = all_of(filters + dates)
    if thesaurus:
        add_other_wordings(snapshot, question, scope, thesaurus)
    # A word that was found in another wording is not misspelt.
    as_typed = [term for term in question.terms if not term.phrases[1:] and not _like(term)]
    notes += spelling_notes(snapshot, replace(question, terms=as_typed), options.query)
    return SentencePool(
        snapshot,
        options,
        question,
        scope,
        is_whole=bool(keys),
        budget=options.words or DEFAULT_WORDS,
        notes=notes,
        scope_at_any_time=all_of(filters),
    )


def first_day_wanted(options: SummaryOptions) -> date | None:
    if not options.known_until:
        return options.since
    day = timedelta(days=1)
    return max(options.since or date.min, min(options.known_until, date.max - day) + day)


def _any_of(snapshot: Snapshot, role: str, names: Iterable[str]) -> Query:
    return snapshot.sentences.any_of(
        role, (e.slug for name in names for e in members_of(snapshot, name))
    )


def fill(pool: SentencePool) -> None:
    """Retrieve and score the candidates."""
    index, question, options = pool.snapshot.sentences, pool.question, pool.options
    terms = [*question.terms, *question.related]
    set_known_aside(pool)
    pool.is_whole = (pool.is_whole or not terms) and index.count(pool.scope) <= _WHOLE
    hits = index.leading(pool.scope, _WHOLE) if pool.is_whole else pool.search(terms, pool.scope)
    if not pool.is_whole and any(term.phrases[1:] for term in terms):
        # A common synonym must not crowd out the word that was typed.
        typed = [replace(term, phrases=term.phrases[:1]) for term in terms]
        hits += pool.search(typed, pool.scope, _RETRIEVED // 4)
    if not pool.is_whole and len(hits) >= _RETRIEVED:
        hits += _deeds(pool)
    pool.background = pool.load(hits)
    score(pool, pool.background)
    if options.ratio:
        texts = {
            s.document.record.document.key: s.document.record.document for s in pool.background
        }
        pool.budget = round(options.ratio * sum(len(d.text.split()) for d in texts.values()))
    fresh = news_among(pool.background, pool.known)
    if pool.background and not fresh:
        pool.notes.append(ALL_KNOWN_NOTE)
        pool.explains_emptiness = True
        return
    quotable = [s for s in fresh if s.is_quotable] or fresh
    pool.sentences = _answering(pool, quotable)
    if any(map(_like, question.terms)):
        answers = set(pool.sentences)
        pool.sentences = [s for s in quotable if s in answers or _is_like(s, question)]


def _like(term: QueryTerm) -> list[QueryTerm]:
    return term.like if isinstance(term, CommonWord) else []


def _is_like(sentence: PoolSentence, question: Question) -> bool:
    return all(any(matches(sentence, one) for one in (t, *_like(t))) for t in question.terms)


def _deeds(pool: SentencePool) -> list[Hit]:
    """A much-named entity fills the pool with openings. Its weighty acts may be told further down."""
    index, terms = pool.snapshot.sentences, pool.question.terms
    slugs = {slug for term in terms for slug in term.slugs}
    weighty = [index.about(slugs), index.with_action(_OF_MOMENT), index.past_the_first_line()]
    return pool.search(terms, all_of([pool.scope, *weighty]), _RETRIEVED // 3) if slugs else []


def news_among(sentences: list[PoolSentence], known: list[PoolSentence]) -> list[PoolSentence]:
    fresh = []
    for sentence in sentences:
        alike = [old for old in known if sentence.resembles(old)]
        if all(map(sentence.differs_from, alike)):
            sentence.revises_known = any(map(sentence.revises, alike))
            fresh.append(sentence)
    return fresh


def set_known_aside(pool: SentencePool) -> None:
    """Load what the reader has seen. The documents that they have read leave the scope."""
    index, options = pool.snapshot.sentences, pool.options
    terms = [*pool.question.terms, *pool.question.related]
    hits = []
    if options.known:
        read = index.in_documents(
            [pool.snapshot.documents.named(n, options.collection) for n in options.known]
        )
        pool.scope = Query.boolean_query([(Occur.Must, pool.scope), (Occur.MustNot, read)])
        hits += index.leading(read, _WHOLE // 3) + pool.search(terms, read)
    if options.known_until:
        hits += pool.search(
            terms, all_of(scope_filters(index, options.collection, None, options.known_until))
        )
    pool.known = pool.load(hits)


def matches(sentence: PoolSentence, term: QueryTerm) -> bool:
    if not term.slugs.isdisjoint(sentence.slugs):
        return True
    if isinstance(term, CommonWord):
        return any(
            sentence.has(phrase) and (phrase not in term.borrowed or sentence.has_plainly(phrase))
            for phrase in term.phrases
        )
    words_count = not term.is_entity_only and term.rivals.isdisjoint(sentence.slugs)
    return words_count and any(map(sentence.has, term.phrases))


def score(pool: SentencePool, sentences: list[PoolSentence]) -> None:
    """Set each sentence's `coverage`, `relevance` and `boost`."""
    question = pool.question
    total = sum(term.weight for term in question.terms) or 1.0
    interests = read_profile(Path(pool.options.profile)) if pool.options.profile else []
    for sentence in sentences:
        sentence.coverage = (
            sum(term.weight for term in question.terms if matches(sentence, term)) / total
        )
        related = max(
            (term.weight for term in question.related if matches(sentence, term)), default=0.0
        )
        sentence.relevance = sentence.coverage + related / total
        sentence.boost = 1 + _INTEREST_BOOST * min(
            sum(map(sentence.has, interests)), _MOST_INTERESTS
        )


def _is_spelt(sentence: PoolSentence, term: QueryTerm) -> bool:
    """As typed, or by a synonym. Less its last letter, "security" also finds "securities"."""
    return term.text.lower()[:-1] in sentence.text.lower() or any(
        map(sentence.has, term.phrases[1:])
    )


def _answering(pool: SentencePool, sentences: list[PoolSentence]) -> list[PoolSentence]:
    """Keep what answers the question as fully as anything does, and say where that falls short."""
    question = pool.question
    if not question.text:
        return sentences
    matching = [sentence for sentence in sentences if sentence.relevance]
    if pool.is_whole and not question.keywords:
        if not matching and sentences:
            pool.notes.append("No sentence has the query's words. This is a general summary.")
        return sentences
    whole = [sentence for sentence in matching if sentence.coverage > _FULL_COVERAGE]
    if not whole:
        if any(sentence.coverage for sentence in matching):
            pool.notes += never_together(pool.snapshot, question, pool.scope)
        elif matching:
            pool.notes.append(ONLY_RELATED_NOTE)
        return matching
    if not question.keywords:
        return matching
    if len(question.terms) == 1:
        return whole
    # Stems make "secured" of "security". Where the query is a phrase in use, only its own words count.
    phrase = " ".join(stems(question.text))
    if sum(sentence.has(phrase) for sentence in whole) > 1:
        words = [term for term in question.terms if not term.slugs]
        whole = [s for s in whole if s.has(phrase) or all(_is_spelt(s, term) for term in words)]
    if sum(sentence.length for sentence in whole) >= _PLENTY * pool.budget:
        return whole
    # In a page about asthma, "the treatment" is asthma's.
    return [
        sentence
        for sentence in matching
        if sentence in whole
        or (
            0 < sentence.coverage < _FULL_COVERAGE
            and all(
                matches(sentence, term) or sentence.document.is_about(term.phrases[0])
                for term in question.terms
            )
        )
    ]
