"""How well a sentence tells what happened on a day, when it is read alone."""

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
_LONGEST, _HEADINGS = 60, 1
_WHOLE_SENTENCE = re.compile(r"[\"“‘'<]?[^\W_a-z].*[.!][\"”’')\s]*|[a-z]+[A-Z].*\.", re.S)
_QUOTED = re.compile(r"[\"“][^\"“”]*(?:[\"”]|$)")
_YEAR = re.compile(r"\d{4}")
# Marks that pages and wires leave between a heading, a link or a bullet and the text.
_DEBRIS = re.compile(r"[|*»•]|https?:|www\.")
_WRITER_AND_READER = words("writer-and-reader")
_PAGE_PARTS = words("parts-of-pages")
_PRESENTING = words("presenting-verbs")
_CONTINUING = words("openings-that-continue")
_TIME_OF_CLAUSE = frozenset({"pobj", "prep", "npadvmod", "advmod", "nummod", "appos"})
_MAIN_CLAUSE = frozenset({"ROOT", "conj", "ccomp"})
_LINKING = words("linking-words")
_BOUNDING = words("prepositions-of-bounds")

# The day is that of the main clause, of the report, of a lesser clause, or of a noun.
_STATED, _IMPLIED, _ASIDE, _OF_A_NOUN = 1.0, 0.9, 0.7, 0.55
# What is left for each way in which a sentence reads worse alone, or is less of an event.
_FLAW, _LEAST_FIT = 0.8, 0.4
# A chronicle is written at least so many days after the event.
_CHRONICLE_DELAY = 3


def fitness(sentence: PoolSentence, day: date, *, is_agreed: bool) -> float:
    """From 1 for a plain report of something on that day, to 0 for what cannot be an entry.

    A date in passing ("a letter of 3 May") does only if several documents agree that the day matters.
    """
    if not _is_report(sentence):
        return 0.0
    bearing = _bearing_on(sentence, day)
    fit = bearing * _FLAW ** sum(_flaws(sentence))
    return fit if fit >= _LEAST_FIT and (is_agreed or bearing > _OF_A_NOUN) else 0.0


def sentences_before(sentence: PoolSentence) -> int:
    """How many stand before it, without headlines and captions. Past the lead, all are as late."""
    document = sentence.document
    earlier = document.prose[: min(sentence.position, 2 * LEAD)]
    return min(sum(_is_whole(document.record.sentence_text(number)) for number in earlier), LEAD)


def _is_whole(text: str) -> bool:
    return bool(_WHOLE_SENTENCE.fullmatch(text)) and text.count("(") == text.count(")")


def _root(sentence: PoolSentence) -> Token:
    roots = [token for token in sentence.parse if token.head is token]
    return max(roots, key=lambda token: len(token.subtree()))


def _is_report(sentence: PoolSentence) -> bool:
    """No heading, question, caption, byline or teaser, and no remark of the writer's or a reader's."""
    text = sentence.text
    if sentence.length > _LONGEST or not sentence.is_quotable or not sentence.passage:
        return False
    if not _is_whole(text) or _DEBRIS.search(text):
        return False
    if _has_heading_in_it(sentence):
        return False
    root = _root(sentence)
    subject = root.child(*SUBJECT_LABELS, "expl")
    if not subject or not root.has_tense():
        return False
    quoted = [match.span() for match in _QUOTED.finditer(text)]
    own_words = [t for t in sentence.parse if not any(a <= t.start < b for a, b in quoted)]
    if any(t.lower in _WRITER_AND_READER and t.tag[:3] == "PRP" for t in own_words):
        return False
    if root not in own_words:
        return False
    return not (_is_present(root) and _presents_something(sentence, root, subject))


def _has_heading_in_it(sentence: PoolSentence) -> bool:
    """A page that lost its line breaks runs its headline and captions into its first sentence.

    Extraction cuts them apart where it is sure. Here a doubt is enough.
    """
    if sentence.position > _HEADINGS or "\n" in sentence.document.record.document.text:
        return False
    tokens = sentence.parse
    verbs = [token.i for token in tokens if token.tag in FINITE_TAGS]
    for last, first in pairwise(tokens[1:]):
        if not first.text[0].isupper() or first.text == "I":
            continue
        if first.tag not in PROPER_TAGS:
            is_open = last.text[-1].isalnum() or (last.text == '"' and _is_closing(last, sentence))
            if first.tag != "JJ" and is_open and last.lower not in _LINKING:
                if first.text[1:].islower() or first.text == "A":
                    return True
        elif verbs and verbs[0] < first.i < verbs[-1]:
            if last.text in ("'", '"') and _is_closing(last, sentence) or may_end_heading(last, first):
                return True
    return False


def _is_closing(mark: Token, sentence: PoolSentence) -> bool:
    """Whether a quotation mark ends words that have no comma or stop."""
    before = sentence.text[: mark.start]
    return mark.tag != "POS" and before.count(mark.text) % 2 == 1 and before.rstrip()[-1].isalnum()


def _is_present(verb: Token) -> bool:
    """In the simple present or the progressive, and not the perfect."""
    helper = verb.child("aux", "auxpass") or verb
    return helper.tag in ("VBZ", "VBP") and helper.lower not in ("has", "have")


def _presents_something(sentence: PoolSentence, verb: Token, subject: Token) -> bool:
    """As "Ilse Marr reports from Visby", or a picture's "Crews clean a beach, 4 June 2021"."""
    if subject.lower in _PAGE_PARTS or sentence.parse[0].lower in _PAGE_PARTS:
        return True
    if verb.lower in _PRESENTING and not verb.child("ccomp"):
        return True
    pairs = pairwise(sentence.parse)
    if any(a.lower in ("this", "file") and _is_in_page_part(b) for a, b in pairs):
        return True
    is_reported = verb.child("ccomp") is not None
    return not is_reported and any(_dates_a_picture(m, sentence) for m in _dates(sentence))


def _dates_a_picture(mention: Mention, sentence: PoolSentence) -> bool:
    """A chronicle is in the present tense too, but it looks back, and puts the date first."""
    assert mention.period
    written = sentence.document.record.document.text[mention.start : mention.end]
    if mention.period.earliest != mention.period.latest or not any(map(str.isdigit, written)):
        return False
    if mention.start > sentence.stored.start + _root(sentence).start:
        return _bearing_of(mention, sentence) == _STATED or bool(_YEAR.search(written))
    day = date.fromisoformat(mention.period.earliest)
    return bool(sentence.date) and (date.fromisoformat(sentence.date) - day).days < _CHRONICLE_DELAY


def _is_in_page_part(token: Token) -> bool:
    return token.lower in _PAGE_PARTS or token.head.lower in _PAGE_PARTS


def _dates(sentence: PoolSentence) -> list[Mention]:
    return [mention for mention in sentence.mentions if mention.period]


def _bearing_on(sentence: PoolSentence, day: date) -> float:
    wanted, best, is_of_another_day = day.isoformat(), 0.0, False
    for mention in _dates(sentence):
        assert mention.period
        earliest, latest = mention.period.earliest, mention.period.latest
        bearing = _bearing_of(mention, sentence)
        if earliest == latest == wanted:
            best = max(best, bearing)
        elif bearing == _STATED and (latest < wanted or wanted < earliest <= sentence.date):
            is_of_another_day = True
    is_lead = bool(sentence.date) and sentence.position < LEAD
    if is_of_another_day or (is_lead and sentence.date != wanted):
        return best if best == _STATED else best * _FLAW
    return max(best, _IMPLIED) if is_lead else best


def _bearing_of(mention: Mention, sentence: PoolSentence) -> float:
    """By what the date is the time of."""
    start, end = mention.start - sentence.stored.start, mention.end - sentence.stored.start
    if mention.preposition in _BOUNDING:
        return _OF_A_NOUN
    if not start:
        return _STATED
    inside = [token for token in sentence.parse if start <= token.start < end]
    token = next(t for t in inside if t.head not in inside or t.head is t)
    while token.dep in _TIME_OF_CLAUSE and token.tag[0] != "V":
        token = token.head
    if token.tag[0] != "V":
        return _OF_A_NOUN
    is_main = all(above.dep in _MAIN_CLAUSE for above in (token, *token.ancestors()))
    return _STATED if is_main else _ASIDE


def _flaws(sentence: PoolSentence) -> list[bool]:
    root, first = _root(sentence), sentence.parse[0]
    subject = root.child(*SUBJECT_LABELS)
    return [
        len(sentence.passage) > 1,
        any(token.lower in _CONTINUING for token in sentence.parse[:2]),
        not first.text[0].isalnum(),
        sum(map(sentence.text.count, '"“”')) % 2 == 1,
        any(_points_outside(mention, sentence) for mention in sentence.mentions),
        not sentence.names,
        not subject or _is_faceless(subject),
        root.lower in ("is", "are", "was", "were") or any(c.tag == "MD" for c in root.children),
    ]


def _points_outside(mention: Mention, sentence: PoolSentence) -> bool:
    if mention.antecedent is None or sentence.can_gloss(mention):
        return False
    antecedent = sentence.document.record.annotations.mentions[mention.antecedent]
    return antecedent.sentence != sentence.number


def _is_faceless(subject: Token) -> bool:
    """As "it" and "the company" are, to a reader who has seen nothing else."""
    return subject.tag == "PRP" or [child.lower for child in subject.children] == ["the"] and subject.text.islower()
