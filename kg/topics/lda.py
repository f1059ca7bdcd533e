"""LDA topics over a fixed sample of the documents, cached by what that sample holds."""

from collections import Counter, defaultdict
from math import log

from msgspec import Struct

from extract.lexicon import words as words_of
from kg.index.table import all_of
from kg.read.cache import cached
from kg.records import digest
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.stemming import STOP_WORDS
from kg.store.snapshot import Snapshot
from kg.topics.labels import Labeller, example_of
from kg.topics.sample import own_sentences

TOPIC_TERMS = 1000
SAMPLE = 1000
_CONTENT_TAGS = ("NN", "VB", "JJ", "RB", "CD")
# Part of the cache's name. It changes with the way that topics are found.
_METHOD = "own words"
_IDLE = STOP_WORDS | words_of("wire-abbreviations", "words-of-any-topic")
# A document is matched to a topic by its opening, with the weights in thousandths.
_OPENING_CHARACTERS, _PER_MILLE = 5000, 1000


class TopicTerm(Struct, array_like=True):
    """A word of a topic, with its commonest part of speech."""

    word: str
    tag: str
    weight: float


class Topic(Struct):
    """Words that go together in the corpus, the weightiest first.

    `share` is its part of the sampled text. `documents` counts those that are mainly about it,
    and is an estimate if the store has more than were sampled. `label` and `names` are particular
    to them. `example` is the title of the most typical one, whose id is `example_id`.
    """

    number: int
    share: float
    terms: list[TopicTerm]
    label: str | None = None
    documents: int = 0
    names: list[str] = []
    example: str = ""
    example_id: str = ""


def topics_of(snapshot: Snapshot) -> list[Topic]:
    topics = _sampled_topics(snapshot)
    for topic in topics:
        topic.documents = round(topic.documents * max(len(snapshot.documents) / SAMPLE, 1))
    return topics


def _sampled_topics(snapshot: Snapshot) -> list[Topic]:
    """The sample is the documents with the lowest keys, so it follows the corpus, not its history."""
    table = snapshot.documents
    keys = table.keys(all_of([]))[:SAMPLE]
    fingerprints = sorted(table.numbers("fingerprint", table.addresses(table.with_keys(keys))))
    name = digest(_METHOD, *keys, *map(str, fingerprints))

    def fit() -> list[Topic]:
        documents = map(PoolDocument, table.records(table.with_keys(keys)))
        return _fit(sorted(documents, key=lambda document: document.key))

    return cached(snapshot, "topics", name, list[Topic], fit)


def _tagged_words(sentences: list[PoolSentence]) -> list[tuple[str, str]]:
    return [
        (word.lower(), tag)
        for sentence in sentences
        for word, tag in sentence.tokens
        if tag.startswith(_CONTENT_TAGS)
        and len(word) > 2
        and word[0].isalpha()
        and word.lower() not in _IDLE
        and "'" not in word
    ]


def _fit(sample: list[PoolDocument]) -> list[Topic]:
    from kg.topics.model import find_topics

    read = own_sentences(sample)
    tagged = {document: words for document in sample if (words := _tagged_words(read[document]))}
    if not tagged:
        return []
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for word, tag in (pair for words in tagged.values() for pair in words):
        tags[word][tag] += 1
    documents = list(tagged)
    texts = [[word for word, _ in words] for words in tagged.values()]
    labeller, topics = Labeller({document: read[document] for document in documents}), []
    for number, found in enumerate(find_topics(texts, TOPIC_TERMS), 1):
        members = [documents[n] for n in found.documents]
        label, names, typical = labeller.describe(members, [word for word, _ in found.words])
        example_id, example = example_of(typical, label)
        terms = [
            TopicTerm(word, max(sorted(tags[word]), key=tags[word].__getitem__), round(weight, 5))
            for word, weight in found.words
        ]
        topics.append(
            Topic(
                number,
                round(found.share, 3),
                terms,
                label=label,
                documents=len(members),
                names=names,
                example=example,
                example_id=example_id,
            )
        )
    return topics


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
