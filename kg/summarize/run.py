"""Retrieve the sentences that match best, and keep those that say something new."""

from datetime import date

from kg.store.analysis import content_stems
from kg.store.documents import scope_filters
from kg.store.snapshot import Snapshot
from kg.store.table import all_of, some_of
from kg.summarize.summary import Summary, build
from kg.views.facts import Reader


def summarize(
    snapshot: Snapshot,
    query: str,
    words: int,
    documents: list[str],
    since: date | None,
    until: date | None,
) -> Summary:
    index = snapshot.sentences
    filters = [index.term("kind", "Prose"), *scope_filters(index, None, since, until)]
    if documents:
        filters.append(index.in_documents([snapshot.documents.named(name) for name in documents]))
    terms = [index.term("text", stem) for stem in dict.fromkeys(content_stems(query))]
    tiers = (all_of([some_of(terms, n), *filters]) for n in range(len(terms), 0, -1))
    hits = next((found for tier in tiers if (found := index.leading(tier, 100))), [])
    chosen: dict[str, set[str]] = {}
    for iri, citation in Reader(snapshot).citations(snapshot.context_iris(hits)).items():
        stems, length = set(content_stems(citation.text)), len(citation.text.split())
        if (length <= words or not chosen) and all(
            len(stems & s) < 0.6 * len(stems) for s in chosen.values()
        ):
            chosen[iri] = stems
            words -= length
    return build(snapshot, query, list(chosen))
