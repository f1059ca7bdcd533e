"""The sentences by which a document is given a topic."""

from collections import Counter

from kg.retrieve.sentence import PoolDocument, PoolSentence

_SENTENCES_READ = 40
# A sentence that so many documents have, after their opening, is the publisher's and not the story's.
_REPRINTS, _OPENING = 4, 2


def own_sentences(documents: list[PoolDocument]) -> dict[PoolDocument, list[PoolSentence]]:
    """The first ones of each, without notices and advertisements."""
    read = {one: [one.sentence(n) for n in one.prose[:_SENTENCES_READ]] for one in documents}
    uses = Counter(text for sentences in read.values() for text in {s.text for s in sentences})
    return {
        document: [s for s in sentences if uses[s.text] < _REPRINTS or s.position < _OPENING]
        for document, sentences in read.items()
    }
