"""Oussalah, method 3: compare sentences by the concepts that their terms point to."""

from collections import Counter

import numpy as np

from kg.retrieve.candidates import SentencePool
from kg.summarize.methods.mmr import marginal_relevance
from kg.summarize.methods.vectors import cosines, scaled
from kg.summarize.selection import Choice, select
from kg.topics.concepts import concept_table

_TERMS = 250
_THEME = 8
# The weights of the query's words, likeness to the other sentences, and two cosines of concepts.
_RELEVANCE, _CENTRALITY, _LIKE_QUERY, _LIKE_THEME = 2, 2, 0.5, 0.5
_ALL_WEIGHTS = _RELEVANCE + _CENTRALITY + _LIKE_QUERY + _LIKE_THEME


def choose(pool: SentencePool) -> Choice:
    table = concept_table(pool.snapshot.settings, pool.snapshot.root)
    pool.notes += [note for note in table.notes if note not in pool.notes]
    frequency = Counter(stem for sentence in pool.sentences for stem in sentence.content)
    terms = {
        *sorted(frequency, key=lambda stem: (-frequency[stem], stem))[:_TERMS],
        *pool.question.stems,
    }
    bags = [dict.fromkeys(sorted(terms.intersection(s.content)), 1.0) for s in pool.sentences]
    vectors = [
        table.vector(bag) for bag in (*bags, dict.fromkeys(sorted(pool.question.stems), 1.0))
    ]
    columns = {
        concept: n for n, concept in enumerate(sorted({c for vector in vectors for c in vector}))
    }
    matrix = np.zeros((len(vectors), len(columns)))
    for row, vector in enumerate(vectors):
        matrix[row, [columns[concept] for concept in vector]] = list(vector.values())
    sentences, query = matrix[:-1], matrix[-1:]
    similarity = cosines(sentences, sentences)

    # The theme is the pool's main concepts, each counting as much as the others are related to it.
    main = [
        c for c, _ in table.main_concepts(" ".join(s.text for s in pool.sentences)) if c in columns
    ][:_THEME]
    theme = np.zeros((1, len(columns)))
    for concept in main:
        theme[0, columns[concept]] = sum(table.relatedness(concept, other) for other in main)
    parts = (
        _RELEVANCE * scaled([sentence.relevance for sentence in pool.sentences]),
        _CENTRALITY * scaled(similarity.mean(axis=1)),
        _LIKE_QUERY * scaled(cosines(sentences, query)[:, 0]),
        _LIKE_THEME * scaled(cosines(sentences, theme)[:, 0]),
    )
    choice = select(pool, marginal_relevance(np.sum(parts, axis=0) / _ALL_WEIGHTS, similarity))
    choice.explanation = {"main concepts": table.labels(main)}
    return choice
