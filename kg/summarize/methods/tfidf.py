"""Vidyadharan and Anju: sum each sentence's tf-idf weights, then select by cosine similarity."""

from kg.retrieve.candidates import SentencePool
from kg.summarize.methods.vectors import cosines, scaled, tf_idf
from kg.summarize.selection import Choice, select

_ANCHORS = 5
_TOO_ALIKE = 0.6
_LEAST_RELEVANCE = 0.1


def choose(pool: SentencePool) -> Choice:
    vectors = tf_idf(pool.sentences).weights
    importance = scaled(vectors.sum(axis=1))
    similarity = cosines(vectors, vectors)
    # The paper's only query is a URL. Here a query, if there is one, picks the anchors too.
    focus = [sentence.relevance + _LEAST_RELEVANCE for sentence in pool.sentences]
    anchors = (-importance * focus).argsort(kind="stable")[:_ANCHORS]
    scores = (importance + scaled(similarity[:, anchors].mean(axis=1))) * focus

    def is_redundant(number: int, chosen: list[int]) -> bool:
        alike = (pool.sentences[n] for n in chosen if similarity[number, n] > _TOO_ALIKE)
        return not all(map(pool.sentences[number].differs_from, alike))

    return select(pool, lambda _: scores, is_redundant)
