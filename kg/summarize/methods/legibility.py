"""How well a sentence serves among sentences of other documents. The shares were set by reading."""

from collections.abc import Iterator
from math import prod

from extract.lexicon import words
from kg.dossier.flaws import has_stand_in, is_match_detail, is_run_together
from kg.retrieve.question import Question, phrase_of
from kg.retrieve.reports import is_report
from kg.retrieve.sentence import PoolSentence
from kg.summarize.methods.standing import part_played, title_share

_FOLLOWING = words("openings-that-follow")


def legibility(sentence: PoolSentence, question: Question) -> float:
    """From 0 to 1."""
    return prod(left for is_so, left in _faults(sentence, question) if is_so)


def _faults(sentence: PoolSentence, question: Question) -> Iterator[tuple[bool, float]]:
    """Whether each fault is there, and the share of the worth that it leaves."""
    yield not is_report(sentence), 0.5
    yield not sentence.text.rstrip("\"”'’) ").endswith("."), 0.4
    yield is_run_together(sentence), 0.3
    yield has_stand_in(sentence), 0.45
    yield is_match_detail(sentence), 0.45
    yield sentence.text.partition(" ")[0].lower().rstrip(",") in _FOLLOWING, 0.6
    if question.keywords and question.terms:
        is_subject = title_share(sentence.document, question) or not sentence.position
        yield not is_subject and not part_played(sentence, question), 0.5
        # "Identity cards" are not cards that prove an identity, nor is half of the query enough.
        is_phrase = len(question.terms) > 1 and not any(term.slugs for term in question.terms)
        yield is_phrase and not sentence.has(phrase_of(question.text)), 0.6
