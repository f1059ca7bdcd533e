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
    # On a page that has lost its title and its line breaks, the headline is in the first sentence.
    document = sentence.document.record.document
    yield not (sentence.position or document.title or "\n" in document.text.rstrip()), 0.6
    names = [term for term in question.terms if term.slugs]
    if names and names == question.terms:
        is_subject = not sentence.position or title_share(sentence.document, question)
        yield not is_subject and not part_played(sentence, question), 0.5
    elif question.keywords and not names:
        # "Identity cards" are not any cards that prove an identity.
        yield not sentence.has(phrase_of(question.text)), 0.6
