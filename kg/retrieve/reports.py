"""Tell a report of an event from what stands around it: headings, captions, teasers, remarks."""

import re
from datetime import date
from itertools import pairwise

from extract.annotations import Mention
from extract.lexicon import words
from extract.structure.run_ins import may_end_heading
from extract.tree import FINITE_TAGS, PROPER_TAGS, SUBJECT_LABELS, Token
from kg.retrieve.sentence import PoolSentence

# So many of a report's first sentences tell of the day that it came out.
LEAD = 4
_LONGEST = 60
_WHOLE_SENTENCE = re.compile(r"[\"“‘'<]?(?:[^\W_a-z]|[a-z]{1,3}[A-Z]).*[.!][\"”’')\s]{0,5}", re.S)
_QUOTED = re.compile(r"[\"“][^\"“”]*(?:[\"”]|$)")
_QUOTED_WITHOUT_STOP = re.compile(r"\s?[A-Z][a-z]")
_YEAR = re.compile(r"\d{4}")
# Marks that pages and wires leave between a heading, a link or a bullet and the text.
_DEBRIS = re.compile(r"[|*»•]|https?:|www\.")
_WRITER_AND_READER = words("writer-and-reader")
_PAGE_PARTS = words("parts-of-pages")
_PRESENTING = words("presenting-verbs")
_SAYING = frozenset({"say", "says", "said", "told", "tells"})
_TIES = frozenset({",", ":", "CC", "WDT", "WP", "WP$", "WRB"})
_LINKING = words("linking-words")
# A chronicle is written at least so many days after the event.
_CHRONICLE_DELAY = 3


def is_report(sentence: PoolSentence) -> bool:
    text = sentence.text
    if sentence.length > _LONGEST or not _is_whole(text) or _DEBRIS.search(text):
        return False
    if not sentence.is_quotable or not sentence.passage:
        return False
    verb = main_verb(sentence)
    subject = verb.child(*SUBJECT_LABELS, "expl")
    quoted = [match.span() for match in _QUOTED.finditer(text)]
    own = [t for t in sentence.parse if not any(start <= t.start < end for start, end in quoted)]
    return (
        subject is not None
        and verb.has_tense()
        and verb in own
        and not any(token.lower in _WRITER_AND_READER and token.tag[:3] == "PRP" for token in own)
        and not _presents_something(sentence, verb, subject)
        and not _has_heading_in_it(sentence, own)
    )


def main_verb(sentence: PoolSentence) -> Token:
    roots = [token for token in sentence.parse if token.head is token]
    return max(roots, key=lambda token: len(token.subtree()))


def sentences_before(sentence: PoolSentence) -> int:
    """How many stand before it, without headlines and captions. Past the lead, all are as late."""
    document = sentence.document
    earlier = document.prose[: min(sentence.position, 2 * LEAD)]
    return min(sum(_is_whole(document.record.sentence_text(number)) for number in earlier), LEAD)


def _is_whole(text: str) -> bool:
    return bool(_WHOLE_SENTENCE.fullmatch(text)) and text.count("(") == text.count(")")


def _presents_something(sentence: PoolSentence, verb: Token, subject: Token) -> bool:
    """As "Ilse Marr reports from Visby", or a picture's "Crews clean a beach, 4 June 2021"."""
    helper = verb.child("aux", "auxpass") or verb
    if helper.tag not in ("VBZ", "VBP") or helper.lower in ("has", "have"):
        return False
    if subject.lower in _PAGE_PARTS or sentence.parse[0].lower in _PAGE_PARTS:
        return True
    for before, word in pairwise(sentence.parse):
        if before.lower in ("this", "file") and {word.lower, before.head.lower} & _PAGE_PARTS:
            return True
    if verb.child("ccomp"):
        return False
    return verb.lower in _PRESENTING or any(
        _dates_a_picture(mention, sentence, subject) for mention in sentence.mentions
    )


def _dates_a_picture(mention: Mention, sentence: PoolSentence, subject: Token) -> bool:
    """A chronicle is in the present tense too, but it looks back, and puts the date first."""
    written = sentence.document.record.document.text[mention.start : mention.end]
    period = mention.period
    if not period or period.earliest != period.latest or not any(map(str.isdigit, written)):
        return False
    has_year = bool(_YEAR.search(written))
    published = date.fromisoformat(sentence.date) if sentence.date else date.max
    is_fresh = (published - date.fromisoformat(period.earliest)).days < _CHRONICLE_DELAY
    if mention.start > sentence.stored.start + subject.start:
        return has_year or is_fresh
    return is_fresh or (has_year and not any(t.tag in PROPER_TAGS for t in subject.subtree()))


def _has_heading_in_it(sentence: PoolSentence, own: list[Token]) -> bool:
    """A page that lost its line breaks runs its headlines and captions into its sentences.

    Extraction cuts them apart where it is sure. Here a doubt is enough.
    """
    if "\n" in sentence.document.record.document.text.rstrip():
        return False
    pairs = [(last, first) for last, first in pairwise(own) if last.i + 1 == first.i]
    # "April 22 The rig sinks" is a line of a chronicle.
    dated = {
        mention.end
        for mention in sentence.mentions
        if mention.start == sentence.stored.start and mention.period
    }
    if any(
        _opens_sentence(first, last)
        for last, first in pairs
        if sentence.stored.start + last.end not in dated
    ):
        return True
    if sentences_before(sentence) > 1:
        return False
    text, verbs = sentence.text, [token.i for token in own if token.tag in FINITE_TAGS]
    return (
        _runs_on(sentence)
        or any(
            text[match.end() - 2].isalnum() and _QUOTED_WITHOUT_STOP.match(text, match.end())
            for match in _QUOTED.finditer(text)
        )
        or any(
            first.tag in PROPER_TAGS and may_end_heading(last, first)
            for last, first in pairs
            if verbs and verbs[0] < first.i < verbs[-1]
        )
    )


def _opens_sentence(word: Token, before: Token) -> bool:
    """A common word with a capital, in the middle of a sentence."""
    is_common = word.tag[:3] not in ("NNP", "JJ") and word.text != "I"
    if not is_common or not word.text.istitle() or not before.text[-1].isalpha():
        return False
    return word.tag in ("DT", "IN") or (before.text.islower() and before.lower not in _LINKING)


def _runs_on(sentence: PoolSentence) -> bool:
    """One clause follows another with no mark or word between them, and is not what it reports."""
    tokens = sentence.parse
    clauses = [(t, s) for t in tokens if t.has_tense() and (s := t.child(*SUBJECT_LABELS))]
    for (earlier, _), (verb, subject) in pairwise(clauses):
        start = min(token.i for token in subject.subtree())
        between = tokens[earlier.i + 1 : verb.i]
        is_tied = any(token.tag in _TIES or token.dep == "mark" for token in between)
        has_capital = any(token.text[0].isupper() for token in tokens[start : subject.i + 1])
        if not is_tied and has_capital and earlier.i + 2 < subject.i < verb.i:
            if verb.head is not earlier or earlier.lower not in _SAYING:
                return True
    return False
