"""Who a speaker is: the name or the description, and the role that the document gives."""

from typing import NamedTuple

from extract.annotations import Annotations
from kg.read.reader import Reader
from kg.records import Record


class Speaker(NamedTuple):
    """Only a name has an `entity`: one spokesman is not another."""

    label: str
    entity: str | None
    role: str | None


def speaker_at(reader: Reader, record: Record, number: int) -> Speaker:
    annotations = record.annotations
    mention = annotations.mentions[number]
    if not has_a_name(annotations, number):
        described = number if mention.antecedent is None else mention.antecedent
        sentence = annotations.mentions[described].sentence
        return Speaker(reader.participant(record, described, sentence).phrase, None, None)
    named = reader.participant(record, number, mention.sentence)
    return Speaker(named.label, named.entity, _role(reader, record, number))


def has_a_name(annotations: Annotations, number: int) -> bool:
    return any(
        annotations.entities[n].scope == "name" or annotations.entities[n].forms
        for n in annotations.speaking(number)
    )


def _role(reader: Reader, record: Record, number: int) -> str | None:
    """The first that the document gives."""
    mentions = record.annotations.mentions
    for mention in mentions:
        if mention.role and mention.entity == mentions[number].entity:
            if mention.of is None:
                return mention.role
            return f"{mention.role}, {reader.participant(record, mention.of, mention.sentence)}"
    return None
