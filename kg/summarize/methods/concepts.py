"""Oussalah, method 3: method 1, with two words as alike as the concepts that they point to."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from kg.retrieve.candidates import SentencePool
from kg.stemming import content_stems
from kg.summarize.methods.vectors import Matrix
from kg.summarize.methods.wordnet import scores
from kg.summarize.selection import Choice, select_by
from kg.topics.concepts import ConceptTable, concept_table
from kg.topics.wordnet import Likeness, Meanings

_TERMS = 250
_THEME = 8


def likeness_among(table: ConceptTable, terms: list[str]) -> Likeness:
    """A word that is not among the `terms` is like itself only."""
    rows = {stem: n for n, stem in enumerate(terms)}
    cosines = np.pad(table.similarities(terms), (0, 1))

    def likeness(first: Sequence[str], second: Sequence[str]) -> Matrix:
        left, right = (np.array([rows.get(s, -1) for s in side], int) for side in (first, second))
        found: Matrix = cosines[left][:, right]
        columns = {stem: n for n, stem in enumerate(second)}
        for row, stem in enumerate(first):
            if stem in columns:
                found[row, columns[stem]] = 1
        return found

    return likeness


def choose(pool: SentencePool) -> Choice:
    table = concept_table(pool.snapshot.settings, pool.snapshot.root)
    pool.notes += [note for note in table.notes if note not in pool.notes]
    main = table.main_concepts(" ".join(sentence.text for sentence in pool.sentences))[:_THEME]
    labels = table.labels(concept for concept, _ in main)
    theme = {stem for label in labels for stem in content_stems(label.partition(" (")[0])}
    frequency = Counter(stem for sentence in pool.sentences for stem in sentence.content)
    commonest = sorted(frequency, key=lambda stem: (-frequency[stem], stem))[:_TERMS]
    related = (stem for term in pool.question.related for stem in term.phrases[0].split())
    likeness = likeness_among(table, sorted({*commonest, *pool.question.stems, *related, *theme}))
    meanings = Meanings([sentence.content for sentence in pool.sentences], likeness)
    choice = select_by(pool, scores(pool, meanings, theme))
    choice.explanation = {"main concepts": labels}
    return choice
