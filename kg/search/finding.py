"""Search the documents' own text.

The text index cannot: it holds stems, no symbols, no tables, and the names behind pronouns.
"""

import re

from msgspec import structs

from extract.annotations import Sentence
from kg.folding import fold
from kg.index.documents import day_number
from kg.index.sentences import Hit
from kg.options import SearchFilter, check_slice
from kg.read.names import match_name
from kg.read.reader import Reader
from kg.read.spelling import did_you_mean, respelt
from kg.records import Document
from kg.search.results import SearchHit, SearchResults
from kg.search.scope import Scope, Searchable, scope_of
from kg.search.terms import Term, literal, marks_in, terms_of, whatever_the_punctuation
from kg.store.snapshot import Snapshot

Patterns = list[re.Pattern[str]]
# A part of a title finds its document if it is this much of it.
_LEAST_OF_TITLE = 0.6
_MOST_IDS_TOLD = 3


def search(
    snapshot: Snapshot, wanted: SearchFilter, limit: int | None = None, offset: int = 0
) -> SearchResults:
    check_slice(limit, offset)
    scope = scope_of(snapshot, wanted)
    terms = terms_of(wanted.query, exact=wanted.exact)
    documents, patterns = documents_having(scope.texts, terms)
    as_typed, others = _sentences_with(snapshot, scope, documents, patterns, terms)
    hits = as_typed + others
    named = _named(snapshot, scope.documents, wanted.query)

    end = None if limit is None else offset + limit
    page = hits[max(offset - len(named), 0) : None if end is None else max(end - len(named), 0)]
    suggestion = None if named else _suggestion(snapshot, wanted.query, scope)
    notes = did_you_mean(suggestion)
    if len(terms) > 1 and as_typed and others:
        notes.append(f"The exact phrase is in the first {len(as_typed):,}.")
    if documents and not hits and not named and scope.sentences is None:
        notes.append(_apart_note(documents))
    if scope.undated:
        notes.append(f"{scope.undated:,} undated documents were left out by the date filter.")
    return SearchResults(
        query=wanted.query,
        total=len(hits),
        in_documents=len({hit.document for hit in hits}),
        total_documents=len(named),
        documents=named[offset:end],
        sentences=_cited(snapshot, page, patterns),
        suggestion=suggestion,
        notes=notes,
        names=[match_name(snapshot, name) for name in (*wanted.entities, *wanted.speakers)],
    )


def _suggestion(snapshot: Snapshot, query: str, scope: Scope) -> str | None:
    """A word that stands only in tables is unknown to the index, but is no slip."""

    def is_in_a_text(word: str) -> bool:
        return bool(documents_having(scope.texts, terms_of(word, exact=False))[0])

    return respelt(snapshot, query, is_known=is_in_a_text)


def _apart_note(documents: list[Document]) -> str:
    ids = [document.id for document in sorted(documents, key=_newest_first)[:_MOST_IDS_TOLD]]
    more = f" and {len(documents) - len(ids):,} more" * (len(documents) > len(ids))
    return f"The words are all in {', '.join(ids)}{more}, but not in one sentence."


def _newest_first(document: Document) -> tuple[int, str, str]:
    return -day_number(document.date), document.id, document.collection


def documents_having(texts: list[Searchable], terms: list[Term]) -> tuple[list[Document], Patterns]:
    """The documents with all the terms somewhere, and a pattern for each term."""
    left, patterns = texts, []
    for term in sorted(terms, key=lambda term: -len(term.clue)):
        clue = term.clue
        left = [one for one in left if clue in one.folded]
        if not (pattern := term.pattern(one.folded for one in left)):
            return [], []
        left = [one for one in left if pattern.search(one.folded)]
        patterns.append(pattern)
    return [one.document for one in left if terms], patterns


def _sentences_with(
    snapshot: Snapshot,
    scope: Scope,
    documents: list[Document],
    patterns: Patterns,
    terms: list[Term],
) -> tuple[list[Hit], list[Hit]]:
    """Those that have the words just as they were typed, one after another; and the rest."""
    if not documents:
        return [], []
    by_key = {document.key: document for document in sorted(documents, key=_newest_first)}
    sentences = snapshot.documents.sentences(by_key)
    is_as_typed = literal(" ".join(term.text for term in terms)).search
    checks = [pattern.search for pattern in patterns]
    clue = max((term.clue for term in terms), key=len)
    as_typed: list[Hit] = []
    others: list[Hit] = []
    for key, document in by_key.items():
        for number, text in _folded_with(clue, document, sentences[key]):
            for check in checks:
                if not check(text):
                    break
            else:
                hit = Hit(key, number)
                if scope.sentences is None or hit in scope.sentences:
                    (as_typed if is_as_typed(text) else others).append(hit)
    return as_typed, others


def _folded_with(clue: str, document: Document, sentences: list[Sentence]) -> list[tuple[int, str]]:
    """The numbers and the folded words of the sentences that hold a clue."""
    if not (document.text.isascii() and document.title.isascii()):
        texts = [fold(document.words(sentence)) for sentence in sentences]
    else:  # Folding moves no offset, so it is done in one go.
        title, text = fold(document.title), fold(document.text)
        texts = [(title if s.kind == "Title" else text)[s.start : s.end] for s in sentences]
    return [(number, text) for number, text in enumerate(texts) if clue in text]


def _cited(snapshot: Snapshot, hits: list[Hit], patterns: Patterns) -> list[SearchHit]:
    reader = Reader(snapshot)
    records = reader.records(hits)
    found = []
    for key, number in hits:
        citation = reader.citation(records[key], number)
        kind = records[key].annotations.sentences[number].kind
        marks = marks_in(citation.text, patterns)
        found.append(SearchHit(**structs.asdict(citation), kind=kind, marks=marks))
    return found


def _named(snapshot: Snapshot, documents: list[Document], query: str) -> list[SearchHit]:
    """Those with the query as their id, then as their title, then as most of their title."""
    typed, pattern = fold(query).strip(), whatever_the_punctuation(query)
    ids = {typed, typed.strip('"')}
    ranked = []
    for document in documents:
        title = fold(document.title)
        found = pattern.search(title) if pattern else None
        share = _letters(found[0]) / _letters(title) if found else 0
        is_id = fold(document.id) in ids
        if is_id or share >= _LEAST_OF_TITLE:
            is_verbatim = query.strip() in (document.id, document.title)
            rank = (not is_id, not is_verbatim, -share, _newest_first(document))
            ranked.append((rank, document))
    ranked.sort(key=lambda pair: pair[0])
    return [_as_hit(snapshot, document, [pattern] if pattern else []) for _, document in ranked]


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _as_hit(snapshot: Snapshot, document: Document, patterns: Patterns) -> SearchHit:
    iri = snapshot.iri("document", document.key)
    return SearchHit(
        text=document.title,
        document=document.id,
        collection=document.collection,
        title=document.title or None,
        date=document.date,
        start=0,
        end=len(document.title),
        page=None,
        iri=iri,
        document_iri=iri,
        kind="Document",
        marks=marks_in(document.title, patterns),
    )
