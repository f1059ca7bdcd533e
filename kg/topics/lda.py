"""LDA topics over a fixed sample of the documents, cached by what that sample holds."""

from collections import Counter, defaultdict
from contextlib import suppress
from math import log

import msgspec
from msgspec import Struct

from kg.files import replace_file
from kg.index.table import all_of
from kg.records import digest
from kg.retrieve.sentence import PoolDocument
from kg.stemming import STOP_WORDS
from kg.store.snapshot import Snapshot

CACHE_FOLDER = "cache"
TOPIC_TERMS = 1000
_MOST_TOPICS = 20
_SAMPLE = 1000
_SENTENCES_READ = 40
_CONTENT_TAGS = ("NN", "VB", "JJ", "RB", "CD")
# From this many documents on, words that are too rare or too common are left out.
_FILTERED_FROM = 50
_FEWEST_DOCUMENTS, _GREATEST_SHARE, _MOST_WORDS = 3, 0.35, 8000
_PASSES, _DOCUMENTS_A_STEP = 8, 250
# A document is matched to a topic by its opening, with the weights in thousandths.
_OPENING_CHARACTERS, _PER_MILLE = 5000, 1000


class TopicTerm(Struct, array_like=True):
    """A word of a topic, with its commonest part of speech."""

    word: str
    tag: str
    weight: float


class Topic(Struct):
    """Words that go together in the corpus, the weightiest first.

    `share` is its part of the sampled text. `label` is set where concepts were asked for one.
    """

    number: int
    share: float
    terms: list[TopicTerm]
    label: str | None = None


def topics_of(snapshot: Snapshot) -> list[Topic]:
    """The sample is the documents with the lowest keys, so it follows the corpus, not its history."""
    table = snapshot.documents
    keys = table.keys(all_of([]))[:_SAMPLE]
    fingerprints = sorted(table.numbers("fingerprint", table.addresses(table.with_keys(keys))))
    path = snapshot.root / CACHE_FOLDER / f"topics-{digest(*keys, *map(str, fingerprints))}.json"
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=list[Topic])
    documents = sorted(
        map(PoolDocument, table.records(table.with_keys(keys))), key=lambda document: document.key
    )
    topics = _fit([tagged_words(document) for document in documents])
    with suppress(OSError):  # A store that may only be read still gets its topics.
        path.parent.mkdir(exist_ok=True)
        for outdated in path.parent.glob("topics-*"):
            outdated.unlink()
        replace_file(path, msgspec.json.encode(topics))
    return topics


def tagged_words(document: PoolDocument) -> list[tuple[str, str]]:
    return [
        (word.lower(), tag)
        for number in document.prose[:_SENTENCES_READ]
        for word, tag in document.sentence(number).tokens
        if tag.startswith(_CONTENT_TAGS)
        and len(word) > 2
        and word[0].isalpha()
        and word.lower() not in STOP_WORDS
        and "'" not in word
    ]


def _fit(documents: list[list[tuple[str, str]]]) -> list[Topic]:
    from gensim.corpora import Dictionary
    from gensim.models import LdaModel

    texts = [[word for word, _ in document] for document in documents if document]
    if not texts:
        return []
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for word, tag in (pair for document in documents for pair in document):
        tags[word][tag] += 1
    dictionary = Dictionary(texts)
    if len(texts) >= _FILTERED_FROM:
        dictionary.filter_extremes(
            no_below=_FEWEST_DOCUMENTS, no_above=_GREATEST_SHARE, keep_n=_MOST_WORDS
        )
    dictionary = dictionary or Dictionary(texts)
    corpus = [dictionary.doc2bow(text) for text in texts]
    count = min(_MOST_TOPICS, max(round(len(texts) ** 0.5 / 2), 1))
    # One process and one seed: gensim's multicore training differs from run to run.
    model = LdaModel(
        corpus,
        count,
        dictionary,
        passes=_PASSES,
        chunksize=_DOCUMENTS_A_STEP,
        eval_every=None,
        random_state=0,
    )
    mass = model.state.sstats.sum(axis=1)
    return [
        Topic(
            number,
            round(float(mass[topic] / mass.sum()), 3),
            [
                TopicTerm(
                    word,
                    max(sorted(tags[word]), key=tags[word].__getitem__),
                    round(float(weight), 5),
                )
                for word, weight in model.show_topic(topic, TOPIC_TERMS // count)
            ],
        )
        for number, topic in enumerate(sorted(range(count), key=lambda topic: -mass[topic]), 1)
    ]


def related_topics(topics: list[Topic], documents: list[PoolDocument]) -> list[Topic]:
    """The topics that explain some document best, the most frequent first."""
    if not topics:
        return []
    weights = [
        {term.word: log(1 + _PER_MILLE * term.weight) for term in topic.terms} for topic in topics
    ]
    wins: Counter[int] = Counter()
    for document in documents:
        words = Counter(document.record.document.text[:_OPENING_CHARACTERS].lower().split())
        fits = [sum(weight * words[word] for word, weight in table.items()) for table in weights]
        wins[fits.index(max(fits))] += 1
    return [topics[n] for n in sorted(wins, key=lambda n: (-wins[n], n))]
