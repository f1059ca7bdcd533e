"""LDA that starts from clusters of documents. From a random start, its topics mix subjects."""

from typing import NamedTuple

import numpy as np
from gensim.corpora import Dictionary
from gensim.matutils import corpus2dense
from gensim.models import LdaModel

from kg.topics.clusters import likeness_of, memberships

# The number of topics is this power of the number of documents: 3 for 12, and 8 for 100.
_GROWTH, _MOST_TOPICS = 0.45, 20
# From this many documents on, words that are too rare or too common are left out.
_FILTERED_FROM = 50
_FEWEST_DOCUMENTS, _GREATEST_SHARE, _MOST_WORDS = 3, 0.35, 8000
_PASSES = 3


class FoundTopic(NamedTuple):
    """`documents` are the numbers of the texts that are mainly about it, the most typical first."""

    share: float
    words: list[tuple[str, float]]
    documents: list[int]


def find_topics(texts: list[list[str]], words_in_all: int) -> list[FoundTopic]:
    """The one with most documents first."""
    dictionary = _dictionary(texts)
    corpus = [dictionary.doc2bow(text) for text in texts]
    count = min(_MOST_TOPICS, round(len(texts) ** _GROWTH))
    counts = corpus2dense(corpus, len(dictionary), len(corpus), np.float64).T
    likeness = likeness_of(counts)
    # One process and one seed: gensim's multicore training differs from run to run.
    model = LdaModel(None, count, dictionary, eval_every=None, random_state=0)
    statistics = memberships(likeness, count).T @ counts
    for _ in range(_PASSES):
        model.state.sstats[:] = statistics
        model.sync_state()
        mixtures, statistics = model.inference(corpus, collect_sstats=True)
    # A text with none of the dictionary's words is about no topic.
    main = np.where(counts.any(axis=1), mixtures.argmax(axis=1), -1)
    topics = []
    for topic in sorted(set(main) - {-1}):
        members = np.flatnonzero(main == topic)
        centrality = np.round(likeness[np.ix_(members, members)].sum(axis=1), 6)
        words = model.show_topic(topic, words_in_all // count)
        topics.append(
            FoundTopic(
                float(statistics[topic].sum() / statistics.sum()),
                [(word, float(weight)) for word, weight in words],
                members[np.argsort(-centrality, kind="stable")].tolist(),
            )
        )
    return sorted(topics, key=lambda found: (-len(found.documents), -found.share))


def _dictionary(texts: list[list[str]]) -> Dictionary:
    dictionary = Dictionary(texts)
    if len(texts) >= _FILTERED_FROM:
        dictionary.filter_extremes(
            no_below=_FEWEST_DOCUMENTS, no_above=_GREATEST_SHARE, keep_n=_MOST_WORDS
        )
    return dictionary or Dictionary(texts)
