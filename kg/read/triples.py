"""The binary readings of a document's facts, for `kg extract` and for edge lists."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from extract.derived.trees import restored_tree
from extract.derived.triples import Triple, triples_of
from kg.records import Record


class FactTriple(NamedTuple):
    """A triple, with the numbers of its fact and of the mention at its end, if there is one."""

    fact: int
    triple: Triple
    mention: int | None


def triples_in(record: Record) -> Iterator[FactTriple]:
    """In the order of the facts. Two facts of a sentence that read alike give one triple."""
    annotations, syntax = record.annotations, record.syntax()
    for sentence, facts in groupby(enumerate(annotations.facts), lambda pair: pair[1].sentence):
        text = record.sentence_text(sentence)
        tree, mentions = restored_tree(annotations, sentence, text, syntax[sentence])
        found = {
            triple[:3]: FactTriple(number, triple, mentions.get(triple.end))
            for number, fact in facts
            for triple in triples_of(tree, fact)
        }
        yield from found.values()
