"""A record's relations as tellings, each of which can be read without the record."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from extract.annotations import VALUE_TYPES, Annotations, StoredFact, StoredRelation
from extract.relations.definitions import WORDS, RelationType
from kg.records import Record
from kg.relations.reprints import sketch_of
from kg.relations.row import Part, Story, Telling


class Standing(NamedTuple):
    """A relation that the user has not rejected. `fact` is a number in the record's annotations."""

    slug: str
    relation: StoredRelation
    fact: int | None


def standing_in(record: Record) -> Iterator[Standing]:
    """A rejected one keeps its place in the count, so that the others keep their IRIs."""
    counts: Counter[int] = Counter()
    places = {number: place for place, number in enumerate(record.kept)}
    for relation in record.annotations.relations:
        counts[relation.sentence] += 1
        slug = f"{record.contexts[relation.sentence]}-{counts[relation.sentence]}"
        if not record.extracted_facts:
            yield Standing(slug, relation, relation.fact)
        elif (fact := _fact_behind(record, relation)) is None or fact in places:
            yield Standing(slug, relation, None if fact is None else places[fact])


def _fact_behind(record: Record, relation: StoredRelation) -> int | None:
    """Where a noun tells it, the shortest fact that has all its parts: "Marr is Norvik's chair"."""
    if relation.fact is not None:
        return relation.fact
    annotations = record.annotations
    parts = {annotations.mentions[mention].entity for _, mention in relation.parts} - {None}
    covering = [
        (len(fact.participants), number)
        for number, fact in enumerate(record.extracted_facts)
        if fact.sentence == relation.sentence and parts <= _within(annotations, fact.participants)
    ]
    return min(covering)[1] if covering else None


def _within(annotations: Annotations, mentions: tuple[int, ...]) -> set[int]:
    return {entity for number in mentions for entity in annotations.entities_behind(number)}


def tellings_of(record: Record, types: Mapping[str, RelationType]) -> list[Telling]:
    """Each party is still its document's own entity. Only a commit knows the canonical one."""
    if not record.annotations.relations:
        return []
    document, annotations = record.document, record.annotations
    sketch = sketch_of(document.text or document.title)
    story = Story(document.key, document.id, document.collection, document.date, sketch)
    mentions, tellings = record.mention_slugs(), []
    for slug, relation, number in standing_in(record):
        fact = None if number is None else annotations.facts[number]
        roles = types[relation.type].roles if relation.type in types else {}
        telling = Telling(
            slug=slug,
            type=relation.type,
            story=story,
            context=record.contexts[relation.sentence],
            sentence=relation.sentence,
            text=record.sentence_text(relation.sentence),
            parts=[],
            stage=relation.stage,
            factuality=relation.factuality,
            speaker_is_guess=relation.speaker_is_guess,
            is_background=relation.is_background,
            is_mutual=relation.is_mutual,
            is_partial=relation.is_partial,
            is_confirmed=number in record.confirmed,
        )
        for role, mention in relation.parts:
            is_words = role in roles and WORDS in roles[role].kinds
            part = _part(record, role, mention, mentions[mention], is_words=is_words)
            part.side = _side_in(annotations, fact, mention) if fact else None
            telling.parts.append(part)
        if (speaker := relation.speaker) is not None:
            telling.speaker = _part(record, "speaker", speaker, mentions[speaker])
        if fact and relation.fact is not None:
            telling.action, telling.confidence = fact.action, fact.confidence
        tellings.append(telling)
    return tellings


def _part(record: Record, role: str, number: int, node: str, *, is_words: bool = False) -> Part:
    mention = record.annotations.mentions[number]
    written = " ".join(record.mention_text(number).split())
    part = Part(role, written, written, node)
    if is_words or mention.entity is None:
        return part
    entity = record.annotations.entities[mention.entity]
    if entity.type not in VALUE_TYPES:
        part.label = entity.label
        part.words = written if mention.form == "name" else entity.label
        part.slug = record.slugs[mention.entity]
        return part
    part.label, part.amount, part.period = entity.label, mention.amount, mention.period
    per = mention.amount.per if mention.amount else None
    if per and per != "each" and per not in part.label.lower():
        part.label += f" per {per}"
    return part


def _side_in(
    annotations: Annotations, fact: StoredFact, mention: int
) -> Literal["subject", "object"] | None:
    entity = annotations.mentions[mention].entity
    if entity in annotations.entities_in(fact, "subject"):
        return "subject"
    return "object" if entity in annotations.entities_in(fact, "object") else None
