"""The table of documents."""

import re

from kg.folding import fold
from kg.index.documents import day_number
from kg.index.table import all_of
from kg.options import DocumentFilter, SearchFilter
from kg.read.documents import DocumentView, view_of
from kg.read.names import match_name
from kg.read.spelling import respelt
from kg.records import Document
from kg.search.finding import documents_having
from kg.search.scope import Searchable, scope_of
from kg.search.terms import terms_of
from kg.store.snapshot import Snapshot
from kg.tables.table import Orders, Table, facet, in_order, undated_notes

_DIGITS = re.compile(r"\d+")
_BEFORE_A_WORD = re.compile(r"^\W+")


def _alphabetical(view: DocumentView) -> tuple[str, str, str]:
    """Part 2 comes before part 10, and an opening quotation mark does not count."""
    name = _BEFORE_A_WORD.sub("", fold(view.title or view.id))
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), name), view.id, view.collection


_ORDERS: Orders[DocumentView] = {
    "newest": lambda view: -day_number(view.date),
    "oldest": lambda view: view.date or "~",
    "title": None,
    "longest": lambda view: -view.words,
    "shortest": lambda view: view.words,
}


def document_table(
    snapshot: Snapshot, wanted: DocumentFilter, sort: str | None
) -> Table[DocumentView]:
    search = SearchFilter(
        query=wanted.query,
        entities=wanted.entities,
        since=wanted.since,
        until=wanted.until,
        collection=wanted.collection,
    )
    scope = scope_of(snapshot, search)
    query = search.query.strip()
    named, worded = _searched(scope.texts, query) if query else ([], scope.documents)
    words = snapshot.documents.word_counts(all_of([]))

    def views_of(some: list[Document]) -> list[DocumentView]:
        return sorted((view_of(snapshot, one, words[one.key]) for one in some), key=_alphabetical)

    orders = {"best": None, **_ORDERS} if query else _ORDERS
    if query and sort in (None, "best"):
        views = [v for some in (named, worded) for v in in_order(views_of(some), _ORDERS, None)]
    else:
        views = in_order(views_of(named + worded), _ORDERS, None if sort == "best" else sort)
    meant = respelt(snapshot, query) if query and not views else None
    return Table(
        total=len(views),
        sorts=list(orders),
        facets={
            "collection": facet(view.collection for view in views),
            "year": facet(view.date[:4] for view in views if view.date),
        },
        names=[match_name(snapshot, name) for name in wanted.entities],
        notes=undated_notes(scope.undated, "document"),
        near=[meant] if meant else [],
        _read=lambda part: views[part],
    )


def _searched(texts: list[Searchable], query: str) -> tuple[list[Document], list[Document]]:
    """Those with the query in their title or id, and the others that have all its words."""
    start = re.compile(rf"(?<![^\W_]){re.escape(fold(query).strip(chr(34)) or query)}")
    named: list[Document] = []
    others: list[Searchable] = []
    for text in texts:
        if start.search(fold(f"{text.document.title}\n{text.document.id}")):
            named.append(text.document)
        else:
            others.append(text)
    return named, documents_having(others, terms_of(query, exact=False))[0]
