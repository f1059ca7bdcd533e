"""Find what was said on a subject, or by a speaker."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeVar, get_args

from msgspec import structs
from tantivy import Query

from extract.lexicon import words
from kg.index.documents import scope_filters
from kg.index.sentences import Hit
from kg.index.table import all_of, some_of
from kg.options import QuoteFilter, SummaryOptions, check_slice
from kg.quotes.parses import stem_of
from kg.quotes.quote import FoundQuotes, Kind, Match, Quote
from kg.quotes.repeats import Folder, opening_of, runs_of
from kg.quotes.speakers import bodies_of, has_a_name, role_of, speaker_at
from kg.quotes.subject import Subject, without_asking
from kg.quotes.utterances import Utterance, utterances_in
from kg.read.facts import Citation
from kg.read.names import match_name, members_of
from kg.read.reader import Reader
from kg.retrieve.candidates import SentencePool, open_pool
from kg.retrieve.sentence import PoolDocument
from kg.store.snapshot import Snapshot

# Documents are read in rounds, the richest first, until the page is full. Each round is ranked.
_SENTENCES_A_ROUND, _DOCUMENTS_A_READ = 2500, 5
_MOST_COPIES = 100
_SPOKESMEN = words("spokesmen")
_MATCHES = (None, *get_args(Match))
Item = TypeVar("Item")
# It gives all that is said in a document.
Saying = Callable[[PoolDocument], Iterable[Utterance]]


def said_in(document: PoolDocument) -> Iterable[Utterance]:
    return utterances_in(document, document.prose)


def find_quotes(
    snapshot: Snapshot,
    wanted: QuoteFilter,
    limit: int | None = None,
    offset: int = 0,
    said: Saying = said_in,
) -> FoundQuotes:
    check_slice(limit, offset)
    search = QuoteSearch(snapshot, wanted, said)
    end = None if limit is None else offset + limit
    groups, has_more = search.groups(end)
    found = search.found(groups[offset:end])
    found.notes = [*found.notes, *["There are more. Raise the limit."] * has_more]
    return found


def richest_documents(pool: SentencePool, *filters: Query) -> list[str]:
    """The keys of those that name the subject, and have a sentence for each filter."""
    index, question = pool.snapshot.sentences, pool.question
    terms = [term.query(pool.snapshot) for term in question.terms]
    enough = len(terms) if question.keywords else (len(terms) + 1) // 2
    queries = [some_of(terms, enough), *filters] if terms else [*filters]
    if not queries:
        return _documents_in_scope(pool)
    counts = [
        Counter(hit.document for hit in index.hits(all_of([query, pool.scope])))
        for query in queries
    ]
    keys = set(counts[0]).intersection(*counts[1:])
    return sorted(keys, key=lambda key: (-min(count[key] for count in counts), key))


def _documents_in_scope(pool: SentencePool) -> list[str]:
    """The newest first."""
    table, options = pool.snapshot.documents, pool.options
    filters = scope_filters(table, options.collection, options.since, options.until)
    if options.documents:
        filters.append(
            table.with_keys(table.named(n, options.collection) for n in options.documents)
        )
    return table.newest(all_of(filters), max(len(table), 1))


def documents_at(pool: SentencePool, keys: list[str]) -> list[PoolDocument]:
    pool.load(Hit(key, 0) for key in keys)
    return [pool.documents[key] for key in keys]


def in_rounds(
    keys: list[str], read: Callable[[list[str]], list[Item]], size: Callable[[Item], int]
) -> Iterator[list[Item]]:
    """A document's `size` is its sentences of prose."""
    documents: list[Item] = []
    sentences = 0
    for first in range(0, len(keys), _DOCUMENTS_A_READ):
        more = read(keys[first : first + _DOCUMENTS_A_READ])
        documents += more
        sentences += sum(map(size, more))
        if sentences >= _SENTENCES_A_ROUND:
            yield documents
            documents, sentences = [], 0
    yield documents


def rank_of(utterance: Utterance, match: Match | None) -> tuple[int, ...]:
    return (
        match == "context",
        not has_a_name(utterance.record.annotations, utterance.speaker),
        len(utterance.doubted) == len(utterance.sentences),
        utterance.kind != "quotation",
        _MATCHES.index(match),
    )


def voices_of(utterance: Utterance) -> set[str]:
    """The slugs of who speaks."""
    record = utterance.record
    return {record.slugs[entity] for entity in record.annotations.speaking(utterance.speaker)}


def spoken_for(utterance: Utterance) -> set[str]:
    """An organisation also speaks through its spokesmen."""
    bodies = bodies_of(utterance.document, utterance.speaker, _SPOKESMEN)
    return {utterance.record.slugs[entity] for entity in bodies}


def named_in(utterance: Utterance) -> set[str]:
    return {slug for sentence in utterance.sentences for slug in sentence.slugs}


class QuoteSearch:
    def __init__(self, snapshot: Snapshot, wanted: QuoteFilter, said: Saying = said_in) -> None:
        self._said = said
        self._wanted, self._reader = wanted, Reader(snapshot)
        self.pool = open_pool(
            snapshot,
            SummaryOptions(
                query=wanted.query,
                documents=wanted.documents,
                since=wanted.since,
                until=wanted.until,
                collection=wanted.collection,
            ),
        )
        self.pool.question = without_asking(self.pool.question)
        speakers = [e for name in wanted.speakers for e in members_of(snapshot, name)]
        self._speakers = {e.slug for e in speakers}
        self._bodies = {e.slug for e in speakers if e.profile and e.profile.type != "Person"}
        self._entities = [{e.slug for e in members_of(snapshot, name)} for name in wanted.entities]
        self._matches: dict[Utterance, Match | None] = {}

    def document_keys(self) -> list[str]:
        """Of those that may have a match, the richest first."""
        if self._wanted.query.strip() and not self.pool.question.terms:
            return []
        index = self.pool.snapshot.sentences
        filters = [index.any_of("entity", slugs) for slugs in self._entities]
        if self._speakers:
            roles = ("speaker", "subject")
            speaking = [index.any_of(role, self._speakers) for role in roles]
            spokesmen = index.any_of("text", map(stem_of, _SPOKESMEN))
            through = all_of([index.any_of("entity", self._bodies), spokesmen])
            filters.append(some_of([*speaking, through]))
        return richest_documents(self.pool, *filters)

    def groups(self, enough: int | None, all_within: int = 0) -> tuple[list[list[Utterance]], bool]:
        """Each quotation's copies, the best quotation first, and whether there may be more."""
        keys = self.document_keys()
        if len(keys) <= all_within:
            enough = None
        folder: Folder[Utterance] = Folder()
        rounds = in_rounds(keys, lambda some: documents_at(self.pool, some), lambda d: len(d.prose))
        for documents in rounds:
            found = list(self._wanted_in(documents))
            self._load_speakers(found)
            for utterance in sorted(found, key=lambda one: rank_of(one, self._matches[one])):
                self._fold(folder, utterance)
            if enough is not None and len(folder.groups) > enough:
                self._add_unread_copies(folder, enough)
                return folder.groups, True
        return folder.groups, False

    def found(self, groups: list[list[Utterance]]) -> FoundQuotes:
        self._load_speakers(group[0] for group in groups)
        found, snapshot = FoundQuotes(map(self.quote, groups)), self.pool.snapshot
        names = (*self._wanted.speakers, *self._wanted.entities)
        found.names = self.pool.names + [match_name(snapshot, name) for name in names]
        found.notes = self.pool.notes
        return found

    def _load_speakers(self, utterances: Iterable[Utterance]) -> None:
        self._reader.load_profiles(
            one.record.slugs[one.entity] for one in utterances if one.entity is not None
        )

    def _add_unread_copies(self, folder: Folder[Utterance], shown: int) -> None:
        """A count is of all documents, though not all were read."""
        index, groups = self.pool.snapshot.sentences, len(folder.groups)
        openings = [opening_of(group[0]) for group in folder.groups[:shown]]
        phrases = [index.phrase(opening) for opening in openings if opening]
        hits = index.leading(all_of([some_of(phrases), self.pool.scope]), _MOST_COPIES)
        unread = {hit for hit in hits if hit.document not in self.pool.documents}
        documents = documents_at(self.pool, sorted({hit.document for hit in unread}))
        for one in self._wanted_in(documents):
            if any(Hit(one.document.key, s.number) in unread for s in one.sentences):
                self._fold(folder, one)
        del folder.groups[groups:]

    def _wanted_in(self, documents: list[PoolDocument]) -> Iterator[Utterance]:
        question, snapshot = self.pool.question, self.pool.snapshot
        having: dict[str, set[int]] = {document.key: set() for document in documents}
        if terms := [term.query(snapshot) for term in question.terms]:
            index = snapshot.sentences
            for hit in index.hits(all_of([some_of(terms), index.in_documents(list(having))])):
                having[hit.document].add(hit.number)
        for document in documents:
            subject = Subject(question, document, having[document.key]) if terms else None
            yield from self._on_subject(document, subject)

    def _on_subject(self, document: PoolDocument, subject: Subject | None) -> Iterator[Utterance]:
        wanted = self._wanted
        for whole in self._said(document):
            utterance = whole.without_guesses() if wanted.sure else whole
            if utterance and utterance.entity is not None and self._passes_filters(utterance):
                match = subject.match(utterance) if subject else None
                if match or not subject:
                    self._matches[utterance] = match
                    yield utterance

    def _passes_filters(self, one: Utterance) -> bool:
        """Only what a filter asks for is worked out."""
        return self.admits(
            one.kind,
            voices_of(one) if self._speakers else (),
            spoken_for(one) if self._bodies else (),
            named_in(one) if self._entities else (),
        )

    def admits(
        self, kind: Kind, voices: Iterable[str], bodies: Iterable[str], named: Collection[str]
    ) -> bool:
        if self._wanted.direct and kind != "quotation":
            return False
        if self._speakers and self._speakers.isdisjoint(voices):
            if not self._bodies or self._speakers.isdisjoint(bodies):
                return False
        return not self._entities or not any(slugs.isdisjoint(named) for slugs in self._entities)

    def _fold(self, folder: Folder[Utterance], utterance: Utterance) -> None:
        assert utterance.entity is not None
        speaker = self._reader.profile(utterance.record, utterance.entity).canonical
        folder.add(utterance, runs_of(utterance, speaker))

    def quote(self, copies: list[Utterance]) -> Quote:
        shown, *others = copies
        record, context = shown.record, shown.context
        speaker = speaker_at(self._reader, shown.document, shown.speaker)
        return Quote(
            **structs.asdict(self._citation(shown)),
            kind=shown.kind,
            speaker=speaker.label,
            speaker_entity=speaker.entity,
            speaker_is_guess=bool(shown.doubted),
            role=role_of(shown.document, shown.speaker),
            words=shown.words,
            context=self._reader.citation(record, context.number) if context else None,
            match=self._matches.get(shown),
            documents=len({copy.document for copy in copies}),
            repeats=[self._citation(copy) for copy in others],
        )

    def _citation(self, utterance: Utterance) -> Citation:
        record, end = utterance.record, utterance.sentences[-1].stored.end
        first = self._reader.citation(record, utterance.sentences[0].number)
        return structs.replace(first, text=record.document.text[first.start : end], end=end)
