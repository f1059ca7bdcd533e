"""Rate passages by their clues, and find answers by the stored facts. It needs no model."""

import re
from collections.abc import Iterator, Sequence

from extract.annotations import Mention
from kg.ask.clues import Asked, coverage
from kg.ask.judges import Context
from kg.ask.spans import Span, fits, span_of
from kg.ask.standing import is_asked_about, role_of
from kg.ask.wording import Sought, asks_for_subject
from kg.retrieve.sentence import PoolSentence
from kg.stemming import content_stems, stems

_REASON = re.compile(
    r"\b(?:because(?: of)?|due to|owing to|as a result of|in order to|in protest (?:at|against)"
    r"|citing|blam(?:ed|ing)(?: \w+ on)?|thanks to|prompted by|caused by) ([^,;:\"”]+\w)"
)
# Ratings and margins are on the models' scales. These are what none and all of the clues give.
_NO_RATING, _FULL_RATING = -10.0, 8.0
_NO_MARGIN, _FULL_MARGIN = -20.0, 0.0
# The answer is mostly in the sentence with most clues, so the others lose more than their share.
_BEHIND = 80.0
# For a party to the question's verb, in the role that it asks for, and next to its noun.
_PARTY, _ROLE, _NOUN = 5.0, 3.0, 5.0
_FOR_EACH_WORD_AWAY = 0.25
_LONGEST_PART = 12


class FactJudge:
    def rate(self, asked: Asked, contexts: Sequence[Context]) -> list[float]:
        shares = (
            (coverage(asked.clues, context) + max(coverage(asked.clues, [s]) for s in context)) / 2
            for context in contexts
        )
        return [_NO_RATING + share * (_FULL_RATING - _NO_RATING) for share in shares]

    def read(self, asked: Asked, sought: Sought, contexts: Sequence[Context]) -> list[list[Span]]:
        shares = [
            {
                sentence: (3 * coverage(asked.clues, [sentence]) + coverage(asked.clues, context))
                / 4
                for sentence in context
                if sentence.stored.kind != "Title"
            }
            for context in contexts
        ]
        best = max((share for some in shares for share in some.values()), default=0.0)
        at_best = _NO_MARGIN + best * (_FULL_MARGIN - _NO_MARGIN)
        return [
            [
                span
                for sentence, share in some.items()
                for span in _spans_in(sentence, at_best - _BEHIND * (best - share), asked, sought)
            ]
            for some in shares
        ]

    def check(self, claim: str, context: Context) -> tuple[float, float]:
        """The facts cannot tell whether other words mean the same."""
        return 0.0, 0.0


def _spans_in(sentence: PoolSentence, base: float, asked: Asked, sought: Sought) -> Iterator[Span]:
    facts = [fact for fact in sentence.facts if is_asked_about(fact, asked)]
    if sought.kind == "reason":
        for reason in _REASON.finditer(sentence.text):
            yield Span(sentence, *reason.span(1), base + _PARTY)
        return
    for mention in sentence.mentions:
        if fits(sentence, mention, sought) or (
            sought.kind == "thing" and mention.form != "pronoun"
        ):
            span = span_of(sentence, mention, base)
            span.margin += _PARTY * abs(role_of(span, asked)) + _by_place(
                span, mention, asked, sought
            )
            yield span
    if sought.kind == "thing":
        for part in (part for fact in facts for part in fact.spans().parts if part.span):
            span = Span(sentence, part.span[0], part.span[1], base + _PARTY)
            span.margin += _ROLE * ((part.slot == "subject") == asks_for_subject(asked.words))
            is_new = asked.stems.isdisjoint(content_stems(span.words))
            if is_new and len(span.words.split()) <= _LONGEST_PART:
                yield span


def _by_place(span: Span, mention: Mention, asked: Asked, sought: Sought) -> float:
    """Near the question's words, and best beside its own noun: "11 workers", "chairman Ilse Marr"."""
    text = span.sentence.text
    before, after = stems(text[: span.start]), stems(text[span.end :])
    wanted = {phrase for clue in asked.clues for phrase in clue.phrases}
    away = min(
        (n for side in (before[::-1], after) for n, stem in enumerate(side) if stem in wanted),
        default=len(before) + len(after),
    )
    nouns = {phrase for clue in asked.focus[:1] for phrase in clue.phrases} | {*stems(sought.noun)}
    beside = {*before[-2:], *stems(span.words), *after[:2], *stems(mention.role or "")}
    return _NOUN * (not nouns.isdisjoint(beside)) - _FOR_EACH_WORD_AWAY * away
