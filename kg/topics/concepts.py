"""Oussalah's third method: from terms to a reference's concepts, and how related two of them are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import hypot, log, sqrt
from pathlib import Path

import numpy as np
from msgspec import Struct

from kg.linking.backends.local_index import LocalIndex
from kg.linking.backends.local_loading import CATEGORY, PAGE_LINK, thing_number
from kg.linking.linker import FOLDER
from kg.linking.reference import Thing
from kg.settings import Settings
from kg.stemming import STOP_STEMS, content_stems, stems
from kg.topics.wordnet import Matrix
from kg.topics.wordnet_build import wordnet_file

WORDNET_NOTE = "The store has no reference with abstracts, so WordNet's glosses were used."
# A term in an article's title, or in a redirect or an alias of it, counts this many times.
TITLE_BOOST, REDIRECT_BOOST = 4.0, 3.0
_CONCEPTS_A_TERM = 12
# Two terms are compared by this many concepts each.
_CONCEPTS_COMPARED = 100
_TERMS_READ = 60
_MAIN_CONCEPTS = 12
# How many are looked at, at most.
_LINKS_READ, _ARTICLES_READ, _MAIN_TRIED, _HOLES_TRIED = 2000, 3000, 150, 120
# A page link, beside a named relation's 1.
_PAGE_LINK_WEIGHT = 0.6
# What speaks for a sense, beside 1 for each word of the context that does.
_TERM_PRIOR, _POPULARITY_PRIOR, _RELATED_WEIGHT = 0.1, 0.01, 2
# What is left of a label's score if its title has none of the topic's terms.
_UNRELATED_TITLE = 0.3
# A hole counts its strongest ties to the text, and the links to it, up to these numbers.
_TIES_COUNTED, _LINKS_COUNTED = 4, 3
_REASONS_SHOWN, _WEAKEST_REASON = 3, 0.05
# Added to a popularity, so that the least known concepts do not win for that alone.
_BASE_POPULARITY = 10

Vector = dict[int, float]


class Concept(Struct):
    """A thing in the reference, such as one sense of a word, and how well it answers."""

    label: str
    iri: str
    score: float
    description: str | None
    # For a content hole: the document's concepts that point to it.
    because: list[str] = []


class Concepts(Struct):
    """Concepts, the best first, and notes on where they came from."""

    concepts: list[Concept]
    notes: list[str]


def concept_table(settings: Settings, store: Path) -> "ConceptTable":
    """On the store's local index if that has articles, and else on WordNet."""
    return reference_table(settings, store) or _table(wordnet_file(), (WORDNET_NOTE,))


def reference_table(settings: Settings, store: Path) -> "ConceptTable | None":
    indexes = (reference for reference in settings.references if reference.kind == "index")
    tables = (_table(store / FOLDER / index.location, ()) for index in indexes)
    return next((table for table in tables if table.size), None)


@lru_cache(maxsize=4)
def _table(path: Path, notes: tuple[str, ...]) -> "ConceptTable":
    return ConceptTable(LocalIndex(path), list(notes))


class ConceptTable:
    """How strongly each term points to each concept. A concept is its number in the index."""

    def __init__(self, index: LocalIndex, notes: list[str]) -> None:
        self._index, self.notes = index, notes
        self._rows = index.rows
        self.size: int = self._rows("SELECT count FROM popularity WHERE id = 0").fetchone()[0]
        self.concepts_for = lru_cache(maxsize=5_000)(self._concepts_for)
        self._links = lru_cache(maxsize=5_000)(self._load_links)
        self._articles_with = cache(self._find_articles)

    def _concepts_for(self, stem: str, count: int = _CONCEPTS_A_TERM) -> Vector:
        """The term's row of the table: its BM25 weight in each article, with the boosts."""
        rows = self._rows(
            f"""SELECT rowid, -bm25(articles, {TITLE_BOOST}, {REDIRECT_BOOST}, 1) AS weight FROM articles
            WHERE articles MATCH ? ORDER BY weight DESC, rowid LIMIT ?""",
            [f'"{stem}"', count],
        )
        return dict(rows)

    def vector(self, terms: Mapping[str, float]) -> Vector:
        vector: Vector = defaultdict(float)
        for stem, count in terms.items():
            for concept, weight in self.concepts_for(stem).items():
                vector[concept] += count * weight
        return vector

    def similarities(self, terms: Sequence[str]) -> Matrix:
        """The cosines of their rows: how far the same articles have them."""
        rows = [self.concepts_for(stem, _CONCEPTS_COMPARED) for stem in terms]
        uses = Counter(concept for row in rows for concept in row)
        shared = {concept: n for n, concept in enumerate(sorted(c for c in uses if uses[c] > 1))}
        matrix = np.zeros((len(rows), len(shared)))
        for own, row in zip(matrix, rows, strict=True):
            length, kept = hypot(*row.values()), row.keys() & shared.keys()
            own[[shared[concept] for concept in kept]] = [row[concept] / length for concept in kept]
        cosines: Matrix = np.round(matrix @ matrix.T, 9)
        np.fill_diagonal(cosines, 1)
        return cosines

    def called(self, name: str) -> Thing | None:
        """The concept that has this title, or else a redirect or an alias."""
        found = self._index.candidates([name])[name]
        return next((c.thing for c in found if c.match in ("label", "redirect", "alias")), None)

    def _load_links(self, concept: int) -> tuple[dict[int, float], set[int]]:
        """Its links out, a named relation weighing more than a page link, and its categories."""
        rows = self._rows(
            "SELECT target, kind FROM links WHERE source = ? ORDER BY kind LIMIT ?",
            [concept, _LINKS_READ],
        ).fetchall()
        links = {
            target: _PAGE_LINK_WEIGHT if kind == PAGE_LINK else 1.0
            for target, kind in rows
            if kind != CATEGORY
        }
        return links, {target for target, kind in rows if kind == CATEGORY}

    def _find_articles(self, concept: int) -> frozenset[int]:
        thing = self._index.numbered(concept)
        title = _title_stems(thing) if thing else ""
        query = f"SELECT rowid FROM articles WHERE articles MATCH ? LIMIT {_ARTICLES_READ}"
        return (
            frozenset(row[0] for row in self._rows(query, [f'"{title}"'])) if title else frozenset()
        )

    def relatedness(self, first: int, second: int) -> float:
        """The mean of four signs from 0 to 1: articles that name both, direct links, shared links and categories."""
        (links, categories), (other_links, other_categories) = (
            self._links(first),
            self._links(second),
        )
        direct = (links.get(second, 0) + other_links.get(first, 0)) / 2
        if second in categories or first in other_categories:
            direct = 1.0
        together = _overlap(self._articles_with(first), self._articles_with(second))
        return (
            together
            + direct
            + _overlap(links, other_links)
            + _overlap(categories, other_categories)
        ) / 4

    def main_concepts(self, text: str, names: Iterable[str] = ()) -> list[tuple[int, float]]:
        """What a text is about: concepts that it names, weighed by how many of its terms point to them."""
        terms = Counter(content_stems(text))
        vector = self.vector(
            {stem: 1 + log(count) for stem, count in terms.most_common(_TERMS_READ)}
        )
        padded = f" {' '.join(stems(text))} "
        best: dict[str, tuple[int, float]] = {}
        for iri in names:
            vector[thing_number(iri)] += max(vector.values(), default=1)
        linked = set(map(thing_number, names))
        for concept in sorted(vector, key=lambda concept: (-vector[concept], concept))[
            :_MAIN_TRIED
        ]:
            thing = self._index.numbered(concept)
            title = _title_stems(thing) if thing else ""
            if title and title not in STOP_STEMS and (concept in linked or f" {title} " in padded):
                best.setdefault(title, (concept, vector[concept]))
        return list(best.values())[:_MAIN_CONCEPTS]

    def senses(self, term: str, context: str) -> Concepts:
        """Word-sense disambiguation: first by the context's words, then by its concepts' relatedness."""
        own = set(stems(term))
        named = {thing_number(c.thing.iri): c for c in self._index.candidates([term])[term]}
        weights = self.vector(dict.fromkeys(own, 1))
        words = set(content_stems(context)) - own
        around = [concept for concept, _ in self.main_concepts(context) if concept not in named]
        scores = {}
        for concept in named or weights:
            if thing := self._index.numbered(concept):
                article = set(
                    content_stems(f"{thing.label} {thing.description or ''} {thing.abstract or ''}")
                )
                share = weights.get(concept, 0) / max(weights.values(), default=1)
                prior = _TERM_PRIOR * share + _POPULARITY_PRIOR * log(1 + thing.popularity)
                pointing = sum(concept in self.concepts_for(word) for word in words)
                related = sum(self.relatedness(concept, other) for other in around)
                scores[concept] = (
                    prior + len(words & article) + pointing + _RELATED_WEIGHT * related
                )
        return Concepts(self._ranked(scores), self.notes)

    def label(self, terms: Mapping[str, float]) -> str | None:
        """A cluster's label: its dominant concept, boosted where the title is made of its keywords."""
        weights = {stem: sqrt(weight) for term, weight in terms.items() for stem in stems(term)}
        scores = {}
        for concept, score in self.vector(weights).items():
            if thing := self._index.numbered(concept):
                title = set(content_stems(thing.label))
                support = len(
                    weights.keys() & content_stems(thing.abstract or thing.description or "")
                )
                scores[concept] = (
                    score
                    * (1 + support)
                    * (_UNRELATED_TITLE + len(title & weights.keys()) / max(len(title), 1))
                )
        return next((concept.label for concept in self._ranked(scores, 1)), None)

    def holes(self, text: str, names: list[str], limit: int) -> Concepts:
        """Concepts that are strongly related to several of a text's own, and that it leaves out."""
        main = [concept for concept, _ in self.main_concepts(text, names)]
        votes = Counter(
            other for concept in main for group in self._links(concept) for other in group
        )
        padded, scores, reasons = f" {' '.join(stems(text))} ", {}, {}
        others = sorted(votes.keys() - main, key=lambda concept: (-votes[concept], concept))
        for concept in others[:_HOLES_TRIED]:
            thing = self._index.numbered(concept)
            if thing and thing.summary() and f" {_title_stems(thing)} " not in padded:
                ties = sorted(((self.relatedness(concept, own), own) for own in main), reverse=True)
                # A hub such as a country is related to everything, and so says little.
                strength = sum(strength for strength, _ in ties[:_TIES_COUNTED]) * min(
                    votes[concept], _LINKS_COUNTED
                )
                scores[concept] = strength / log(_BASE_POPULARITY + thing.popularity) ** 2
                reasons[thing.iri] = [
                    t.label
                    for strength, own in ties[:_REASONS_SHOWN]
                    if strength > _WEAKEST_REASON and (t := self._index.numbered(own))
                ]
        found = self._ranked(scores, limit)
        for hole in found:
            hole.because = reasons[hole.iri]
        return Concepts(found, self.notes)

    def labels(self, concepts: Iterable[int]) -> list[str]:
        return [thing.label for thing in map(self._index.numbered, concepts) if thing]

    def _ranked(self, scores: Vector, limit: int = 10) -> list[Concept]:
        order = sorted(scores, key=lambda concept: (-scores[concept], concept))[:limit]
        things: list[tuple[Thing | None, float]] = [
            (self._index.numbered(c), scores[c]) for c in order
        ]
        return [Concept(t.label, t.iri, round(score, 3), t.summary()) for t, score in things if t]


def _title_stems(thing: Thing) -> str:
    """Without a bracket that only tells namesakes apart."""
    return " ".join(stems(thing.label.partition(" (")[0]))


def _overlap(first: Iterable[int], second: Iterable[int]) -> float:
    """The cosine of two sets."""
    left, right = set(first), set(second)
    return len(left & right) / sqrt(len(left) * len(right)) if left and right else 0.0
