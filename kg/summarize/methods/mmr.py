"""Maximal marginal relevance (Carbonell and Goldstein), Oussalah's alternative to method 2."""

from kg.retrieve.candidates import SentencePool
from kg.summarize.methods.vectors import Matrix, cosines, scaled, tf_idf
from kg.summarize.selection import Choice, Rescore, select

LAMBDA = 0.7


def marginal_relevance(relevance: Matrix, similarity: Matrix) -> Rescore:
    """λ Sim(s, Q) - (1 - λ) max Sim(s, s') over the chosen s'."""
    return lambda chosen: (
        LAMBDA * relevance - (1 - LAMBDA) * similarity[:, chosen].max(axis=1, initial=0)
    )


def choose(pool: SentencePool) -> Choice:
    vectors = tf_idf(pool.sentences).weights
    similarity = cosines(vectors, vectors)
    # Cosine to a short query favours scraps, so Sim(s, Q) is the share of the query that a sentence
    # has, and its mean cosine to the other matches.
    relevance = (
        scaled([s.relevance for s in pool.sentences]) + scaled(similarity.mean(axis=1))
    ) / 2
    return select(pool, marginal_relevance(relevance, similarity))
