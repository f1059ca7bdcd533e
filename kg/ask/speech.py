"""Questions about what someone said. Only that speaker's words answer them."""

from functools import lru_cache
from itertools import pairwise, takewhile

from extract.lexicon import words
from kg.ask.clues import Asked
from kg.ask.spans import Span
from kg.ask.wording import AUXILIARIES
from kg.stemming import content_stems

_SAYING = frozenset("say said tell claim argue warn state describe".split())
_TELLING = words("reporting-verbs", "quoting-verbs", "speech-acts", "believing-verbs")
_LONGEST_SAYING = 45


@lru_cache(maxsize=8)
def _speaker_in(asked: Asked) -> frozenset[str]:
    """The stems of "Ilse Marr" in "What did Ilse Marr say?", but none for "Marr's lawyer"."""
    opening, rest = [word.plain for word in asked.words[:2]], asked.words[2:]
    if not rest or opening[0] not in ("what", "how") or opening[1] not in AUXILIARIES:
        return frozenset()
    subject = list(takewhile(lambda word: word.plain not in _SAYING, rest))
    name = subject[1:] if subject and subject[0].plain == "the" else subject
    if len(subject) == len(rest) or not all(word.is_name for word in name):
        return frozenset()
    return frozenset(content_stems(" ".join(word.text for word in name)))


def voice_of(span: Span, asked: Asked) -> int | None:
    """1 if the speaker who is asked about says it, -1 if not, and 0 if that is not settled.

    None if the question is not about what someone said.
    """
    if not (name := _speaker_in(asked)):
        return None
    # Few questions need it, and loading it would delay all.
    from kg.quotes.utterances import utterances_in

    sentence = span.sentence
    record, annotations = sentence.document.record, sentence.document.record.annotations
    terms = [term for term in asked.entities if not name.isdisjoint(content_stems(term.text))]
    slugs = {slug for term in terms for slug in term.slugs}

    def is_asked_of(entity: int | None) -> bool:
        if entity is None:
            return False
        own = set(content_stems(annotations.entities[entity].label))
        return record.slugs[entity] in slugs or (bool(own) and (name <= own or own <= name))

    said = list(utterances_in(sentence.document, [sentence.number]))
    if own := [one for one in said if is_asked_of(one.entity)]:
        return int(not all(one.doubted for one in own))
    # "Her lawyer said that she ..." has her in it, and is not her word. A body speaks through people.
    is_person = any(
        one.type == "Person" and is_asked_of(n) for n, one in enumerate(annotations.entities)
    )
    speakers = [annotations.entities[one.entity] for one in said if one.entity is not None]
    others = [one for one in speakers if one.scope == "name" and one.type != "Group"]
    if others:
        speaks_for = not is_person and any(one.type == "Person" for one in others)
        return 0 if speaks_for and any(is_asked_of(m.entity) for m in sentence.mentions) else -1
    telling = (fact for fact in sentence.facts if fact.action.partition(" ")[0] in _TELLING)
    doers = (annotations.mentions[n].entity for fact in telling for n in fact.subjects)
    is_open = said or not is_person or any(mark in sentence.text for mark in '"“')
    return 0 if is_open or any(map(is_asked_of, doers)) else -1


def all_that_was_said(span: Span, asked: Asked) -> Span | None:
    """ "What did Marr say about it?" wants her whole statement. A piece of one may mislead."""
    plain = [word.plain for word in asked.words]
    is_open = any(a in ("say", "said") and b in ("about", "of", "on") for a, b in pairwise(plain))
    if not is_open or not _speaker_in(asked):
        return None
    holding = [
        Span(span.sentence, *part.span, span.margin)
        for fact in span.sentence.facts
        if fact.action in words("verbs-with-content")
        for part in fact.spans().parts
        if part.slot != "subject" and len(part.span) == 2
        if part.span[0] <= span.start and span.end <= part.span[1]
    ]
    short = (one for one in holding if len(one.words.split()) <= _LONGEST_SAYING)
    return max(short, key=lambda one: len(one.words), default=None)
