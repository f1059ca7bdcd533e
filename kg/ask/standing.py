"""The stored fact that an answer's words are part of, and their role in it."""

from typing import NamedTuple

from msgspec.structs import astuple

from extract.annotations import StoredFact
from extract.derived.wording import Wording, wording_of
from kg.ask.clues import Asked
from kg.ask.spans import Span
from kg.ask.verbs import verb_stems
from kg.ask.wording import asks_for_subject
from kg.read.reader import FactPlace, places_in
from kg.stemming import content_stems, stems

# Words that are at least this much of a part of a fact are that part.
_OF_PART = 0.5


class Standing(NamedTuple):
    """`is_told` is False for words that the fact takes for granted: "will repay its $4m debt"."""

    place: FactPlace
    is_asked: bool
    is_told: bool


def is_asked_about(fact: StoredFact, asked: Asked) -> bool:
    """Whether its verb is the question's, in any form or in other words."""
    verbs = verb_stems(fact.action)
    return any(not clue.phrases.isdisjoint(verbs) for clue in asked.clues if not clue.is_name)


def wording_at(place: FactPlace) -> Wording:
    return wording_of(place.record.sentence_text(place.stored.sentence), place.stored.spans())


def told_by(place: FactPlace) -> str:
    """All the words of a fact."""
    return " ".join(map(str, astuple(wording_at(place))))


def standing_of(span: Span, asked: Asked) -> Standing | None:
    """In the fact with the question's verb, or else in the one that holds the words closest.

    Of two such facts the one that is not plainly so comes first, as "agreed to buy" is no purchase.
    """
    ranked = []
    for place in places_in(span.sentence.document.record, span.sentence.number):
        fact = place.stored
        holding = [
            sum(part.span[1::2]) - sum(part.span[::2])
            for part in fact.spans().parts
            if part.span and part.span[0] < span.end and span.start < part.span[-1]
        ]
        is_asked = is_asked_about(fact, asked)
        if holding or is_asked:
            is_party = not span.numbers.isdisjoint(fact.participants)
            is_told = is_asked or is_party or span.end - span.start >= _OF_PART * min(holding)
            order = (not is_asked, not holding, is_asked and fact.factuality == "Asserted")
            key = (*order, min(holding, default=0), place.number)
            ranked.append((key, Standing(place, is_asked, is_told)))
    return min(ranked)[1] if ranked else None


def role_of(span: Span, asked: Asked) -> int:
    """1 if it has the role that is asked for in a fact with the question's verb; -1 if the other."""
    annotations, is_subject = (
        span.sentence.document.record.annotations,
        asks_for_subject(asked.words),
    )
    # With its pronouns: "Norvik's shares rose after its takeover of Halden".
    numbers = annotations.mentions_in(span.sentence.number) if span.entity is not None else ()
    own = span.numbers | {n for n in numbers if annotations.mentions[n].entity == span.entity}
    roles = [
        1 if own.isdisjoint(fact.subjects) != is_subject else -1
        for fact in span.sentence.facts
        if is_asked_about(fact, asked)
        and not own.isdisjoint(fact.subjects + fact.objects if is_subject else fact.participants)
    ]
    # "Who was killed?" asks for the object, and "Who was running it?" for the subject.
    is_plain = is_subject or any(word.plain in ("do", "does", "did") for word in asked.words)
    return max(roles, default=0) if is_plain else int(bool(roles))


def holder_of(span: Span, asked: Asked) -> int:
    """For "the chairman of Norvik": 1 if the words are Norvik's chairman, -1 if another firm's."""
    record = span.sentence.document.record
    for mention in span.mentions:
        if mention.of is not None and not asked.stems.isdisjoint(content_stems(mention.role or "")):
            whole = record.annotations.mentions[mention.of]
            if whole.form == "name" and whole.entity is not None and asked.entities:
                label = record.annotations.entities[whole.entity].label
                is_named = record.slugs[whole.entity] in asked.slugs or asked.stems & {
                    *stems(label)[:1]
                }
                return 1 if is_named else -1
    return 0
