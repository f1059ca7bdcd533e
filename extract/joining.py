"""Join the findings of a long document's sections, as compactly as they can be held."""

from collections import Counter
from sys import intern
from typing import Any

from extract.annotations import Annotations, Entity, Mention, Scope, StoredFact
from extract.entities.labels import label_rank
from extract.freezing import Findings


class Joiner:
    """Takes the sections in order, and renumbers their parts in place."""

    def __init__(self) -> None:
        self._whole = Findings(Annotations([], [], [], []), [])
        self._numbers: dict[tuple[str, Scope], int] = {}
        self._type_votes: Counter[tuple[int, str]] = Counter()

    def add(self, section: Findings) -> None:
        whole, part = self._whole.annotations, section.annotations
        entities = self._merge_entities(part)
        # Looking a number up, unlike adding to it, makes no new object for each reference.
        sentences = _following(whole.sentences, part.sentences)
        mentions = _following(whole.mentions, part.mentions)
        facts = _following(whole.facts, part.facts)
        for sentence in part.sentences:
            sentence.speaker = _moved(sentence.speaker, mentions)
        for mention in part.mentions:
            _move_mention(mention, sentences, entities, mentions)
        for fact in part.facts:
            _move_fact(fact, sentences, mentions, facts)
        for relation in part.relations:
            relation.sentence = sentences[relation.sentence]
            relation.parts = tuple((role, mentions[number]) for role, number in relation.parts)
            relation.speaker = _moved(relation.speaker, mentions)
            relation.fact = _moved(relation.fact, facts)
        whole.relations += part.relations
        whole.sentences += part.sentences
        whole.mentions += part.mentions
        whole.facts += part.facts
        self._whole.syntax.extend(section.syntax)

    def findings(self) -> Findings:
        return self._whole

    def _merge_entities(self, part: Annotations) -> list[int]:
        """Each entity's number in the whole document."""
        entities = self._whole.annotations.entities
        counts = Counter(mention.entity for mention in part.mentions)
        numbers = []
        for n, entity in enumerate(part.entities):
            number = self._numbers.setdefault((entity.key, entity.scope), len(entities))
            if number == len(entities):
                entities.append(entity)
            if entity.forms:
                self._type_votes[number, entity.type] += counts[n]
                self._merge_name(number, entity)
            numbers.append(number)
        return numbers

    def _merge_name(self, number: int, new: Entity) -> None:
        """As within a section: the best label, and the commonest type that says something."""
        held = self._whole.annotations.entities[number]
        held.forms = sorted({*held.forms, *new.forms})
        held.label = max(held.label, new.label, key=label_rank)
        held.sex, held.region = held.sex or new.sex, held.region or new.region
        held.stated = tuple(sorted({*held.stated, *new.stated}))
        held.titles = tuple(sorted({*held.titles, *new.titles}))
        held.type = min(
            held.type, new.type, key=lambda t: (t == "iMisc", -self._type_votes[number, t], t)
        )


def _following(whole: list[Any], part: list[Any]) -> list[int]:
    return list(range(len(whole), len(whole) + len(part)))


def _moved(number: int | None, numbers: list[int]) -> int | None:
    return None if number is None else numbers[number]


def _move_mention(
    mention: Mention, sentences: list[int], entities: list[int], mentions: list[int]
) -> None:
    mention.sentence = sentences[mention.sentence]
    mention.entity = _moved(mention.entity, entities)
    mention.antecedent = _moved(mention.antecedent, mentions)
    mention.of = _moved(mention.of, mentions)
    mention.attributes = tuple(map(intern, mention.attributes))
    mention.preposition = mention.preposition and intern(mention.preposition)


def _move_fact(
    fact: StoredFact, sentences: list[int], mentions: list[int], facts: list[int]
) -> None:
    fact.sentence = sentences[fact.sentence]
    fact.action, fact.words, fact.rule = map(intern, (fact.action, fact.words, fact.rule))
    fact.subjects, fact.objects, fact.times, fact.places, fact.arguments = (
        tuple(mentions[number] for number in role)
        for role in (fact.subjects, fact.objects, fact.times, fact.places, fact.arguments)
    )
    fact.speaker = _moved(fact.speaker, mentions)
    fact.governor = _moved(fact.governor, facts)
