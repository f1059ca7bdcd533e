"""A stored sentence's tree, with what the record says of each word."""

from functools import lru_cache

from extract.annotations import StoredFact
from extract.derived.trees import restored_tree
from extract.lexicon import words
from extract.tree import Token
from kg.retrieve.sentence import PoolSentence
from kg.stemming import stems


@lru_cache(maxsize=50_000)
def stem_of(word: str) -> str:
    return " ".join(stems(word))


def stems_of(*sections: str) -> frozenset[str]:
    """Of the entries of the lexicon."""
    return frozenset(map(stem_of, words(*sections)))


class Parse:
    """The record keeps no lemmas, so a token's `lemma` is its stem."""

    def __init__(self, sentence: PoolSentence) -> None:
        self.sentence, self.record = sentence, sentence.document.record
        self.tree, self.mentions = restored_tree(
            self.record.annotations, sentence.number, sentence.text, sentence.syntax
        )
        for token in self.tree.tokens:
            token.lemma = stem_of(token.lower)
        self.facts: dict[Token, StoredFact] = {}
        for fact in sentence.facts:
            spans = fact.spans()
            if spans.implied is None:
                self.facts.setdefault(self.tree.tokens[spans.verb], fact)
