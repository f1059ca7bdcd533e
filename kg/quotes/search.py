"""Find what was said on a subject, or by a speaker."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from msgspec import structs
from tantivy import Query

from extract.lexicon import words
from kg.index.documents import scope_filters
from kg.index.sentences import Hit
from kg.index.table import all_of, some_of
from kg.options import QuoteFilter, SummaryOptions, check_slice
from kg.quotes.parses import stem_of
from kg.quotes.quote import FoundQuotes, Match, Quote
from kg.quotes.repeats import Folder, opening_of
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


def find_quotes(
    snapshot: Snapshot, wanted: QuoteFilter, limit: int | None = None, offset: int = 0
) -> FoundQuotes:
    check_slice(limit, offset)
    search = _Search(snapshot, wanted)
    end = None if limit is None else offset + limit
    groups, has_more = search.groups(end)
    found = search.found(groups[offset:end])
    found.notes = [*found.notes, *["There are more. Raise the limit."] * has_more]
    return found


def quotes_if_few(
    snapshot: Snapshot, wanted: QuoteFilter, documents: int, otherwise: int
) -> tuple[FoundQuotes, int]:
    """All, if at most so many documents must be read, or else the first few; and how many were seen."""
    search = _Search(snapshot, wanted)
    groups, has_more = search.groups(otherwise, all_within=documents)
    return search.found(groups[:otherwise] if has_more else groups), len(groups)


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


class _Search:
    def __init__(self, snapshot: Snapshot, wanted: QuoteFilter) -> None:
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

    def groups(self, enough: int | None, all_within: int = 0) -> tuple[list[list[Utterance]], bool]:
        """Each quotation's copies, the best quotation first, and whether there may be more."""
        if self._wanted.query.strip() and not self.pool.question.terms:
            return [], False
        index = self.pool.snapshot.sentences
        filters = [index.any_of("entity", slugs) for slugs in self._entities]
        if self._speakers:
            roles = ("speaker", "subject")
            speaking = [index.any_of(role, self._speakers) for role in roles]
            spokesmen = index.any_of("text", map(stem_of, _SPOKESMEN))
            spoken_for = all_of([index.any_of("entity", self._bodies), spokesmen])
            filters.append(some_of([*speaking, spoken_for]))
        keys = richest_documents(self.pool, *filters)
        if len(keys) <= all_within:
            enough = None
        folder = Folder()
        for documents in self._rounds(keys):
            found = (one for document in documents for one in self._wanted_in(document))
            for utterance in sorted(found, key=self._rank):
                folder.add(utterance, self._speaker_key(utterance))
            if enough is not None and len(folder.groups) > enough:
                self._add_unread_copies(folder, enough)
                return folder.groups, True
        return folder.groups, False

    def found(self, groups: list[list[Utterance]]) -> FoundQuotes:
        found, snapshot = FoundQuotes(map(self.quote, groups)), self.pool.snapshot
        names = (*self._wanted.speakers, *self._wanted.entities)
        found.names = self.pool.names + [match_name(snapshot, name) for name in names]
        found.notes = self.pool.notes
        return found

    def _rounds(self, keys: list[str]) -> Iterator[list[PoolDocument]]:
        documents: list[PoolDocument] = []
        for first in range(0, len(keys), _DOCUMENTS_A_READ):
            documents += documents_at(self.pool, keys[first : first + _DOCUMENTS_A_READ])
            if sum(len(document.prose) for document in documents) >= _SENTENCES_A_ROUND:
                yield documents
                documents = []
        yield documents

    def _add_unread_copies(self, folder: Folder, shown: int) -> None:
        """A count is of all documents, though not all were read."""
        index, groups = self.pool.snapshot.sentences, len(folder.groups)
        openings = [opening_of(group[0]) for group in folder.groups[:shown]]
        phrases = [index.phrase(opening) for opening in openings if opening]
        hits = index.leading(all_of([some_of(phrases), self.pool.scope]), _MOST_COPIES)
        unread = {hit for hit in hits if hit.document not in self.pool.documents}
        for document in documents_at(self.pool, sorted({hit.document for hit in unread})):
            for one in self._wanted_in(document):
                if any(Hit(document.key, s.number) in unread for s in one.sentences):
                    folder.add(one, self._speaker_key(one))
        del folder.groups[groups:]

    def _wanted_in(self, document: PoolDocument) -> Iterator[Utterance]:
        question, wanted = self.pool.question, self._wanted
        subject = Subject(question, document) if question.terms else None
        for whole in utterances_in(document, document.prose):
            utterance = whole.without_guesses() if wanted.sure else whole
            if utterance and self._passes_filters(utterance):
                match = subject.match(utterance) if subject else None
                if match or not subject:
                    self._matches[utterance] = match
                    yield utterance

    def _passes_filters(self, utterance: Utterance) -> bool:
        if utterance.entity is None or (self._wanted.direct and utterance.kind != "quotation"):
            return False
        if self._speakers and not self._is_by_a_wanted_speaker(utterance):
            return False
        return all(
            any(not slugs.isdisjoint(sentence.slugs) for sentence in utterance.sentences)
            for slugs in self._entities
        )

    def _is_by_a_wanted_speaker(self, utterance: Utterance) -> bool:
        """An organisation also speaks through its spokesmen."""
        annotations, slugs = utterance.record.annotations, utterance.record.slugs
        speaking = set(annotations.speaking(utterance.speaker))
        if self._bodies:
            speaking |= bodies_of(utterance.document, utterance.speaker, _SPOKESMEN)
        return any(slugs[entity] in self._speakers for entity in speaking)

    def _rank(self, utterance: Utterance) -> tuple[object, ...]:
        return (
            self._matches[utterance] == "context",
            not has_a_name(utterance.record.annotations, utterance.speaker),
            len(utterance.doubted) == len(utterance.sentences),
            utterance.kind != "quotation",
            _MATCHES.index(self._matches[utterance]),
        )

    def _speaker_key(self, utterance: Utterance) -> str:
        assert utterance.entity is not None
        return self._reader.profile(utterance.record, utterance.entity).canonical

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
            match=self._matches[shown],
            documents=len({copy.document for copy in copies}),
            repeats=[self._citation(copy) for copy in others],
        )

    def _citation(self, utterance: Utterance) -> Citation:
        record, end = utterance.record, utterance.sentences[-1].stored.end
        first = self._reader.citation(record, utterance.sentences[0].number)
        return structs.replace(first, text=record.document.text[first.start : end], end=end)
