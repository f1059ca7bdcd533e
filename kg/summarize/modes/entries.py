"""How well a sentence tells what happened on a day, when it is read alone."""

import re
from collections import Counter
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
_BOUNDING = words("prepositions-of-bounds")

# The day is that of the main clause, of the report, of a lesser clause, or of a noun.
_STATED, _IMPLIED, _ASIDE, _OF_A_NOUN = 1.0, 0.9, 0.75, 0.6
# What is left for each way in which a sentence reads worse alone, or is less of an event.
_FLAW = 0.8
_POSITION_POWER = 0.1
# Sentences are compared by the words that they share with the day's, over their own and these.
_USUAL_LENGTH = 60


def fitness(sentence: PoolSentence, day: date) -> float:
    """From 1 for a plain report of something on that day, to 0 for what cannot be an entry."""
    if not _is_report(sentence):
        return 0.0
    return _bearing_on(sentence, day) * _FLAW ** sum(_flaws(sentence))


def _root(sentence: PoolSentence) -> Token:
    roots = [token for token in sentence.parse if token.head is token]
    return max(roots, key=lambda token: len(token.subtree()))


def _is_report(sentence: PoolSentence) -> bool:
    """No heading, question, caption, byline or teaser, and no remark of the writer's or a reader's."""
    text = sentence.text
    if sentence.length > _LONGEST or not sentence.is_quotable or not sentence.passage:
        return False
    if not _WHOLE_SENTENCE.fullmatch(text) or _DEBRIS.search(text):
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
            if first.tag != "JJ" and last.text[-1].isalnum() and last.tag[:2] not in ("DT", "IN"):
                if first.text[1:].islower() or first.text == "A":
                    return True
        elif verbs and verbs[0] < first.i < verbs[-1]:
            if last.text == "'" or may_end_heading(last, first):
                return True
    return False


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
    # A chronicle is in the present tense too, but it puts the date first.
    return not verb.child("ccomp") and any(
        mention.start - sentence.stored.start > verb.start
        and _YEAR.search(sentence.document.record.document.text, mention.start, mention.end)
        for mention in _dates(sentence)
        if mention.period and mention.period.earliest == mention.period.latest
    )


def _is_in_page_part(token: Token) -> bool:
    return token.lower in _PAGE_PARTS or token.head.lower in _PAGE_PARTS


def _dates(sentence: PoolSentence) -> list[Mention]:
    return [mention for mention in sentence.mentions if mention.period]


def _bearing_on(sentence: PoolSentence, day: date) -> float:
    wanted, bearings, is_of_another_time = day.isoformat(), [0.0], False
    for mention in _dates(sentence):
        assert mention.period
        bearing = _bearing_of(mention, sentence)
        if mention.period.earliest == mention.period.latest == wanted:
            bearings.append(bearing)
        elif bearing == _STATED and not mention.period.earliest <= wanted <= mention.period.latest:
            if mention.period.earliest > (sentence.date or wanted):
                continue
            is_of_another_time = True
    if sentence.date == wanted and sentence.position < LEAD and not is_of_another_time:
        bearings.append(_IMPLIED)
    is_aside = is_of_another_time and max(bearings) < _STATED
    return max(bearings) * (_ASIDE if is_aside else 1)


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
        first.lower in _CONTINUING,
        not first.text[0].isalnum(),
        not sentence.names,
        not subject or subject.tag == "PRP",
        root.lower in ("is", "are", "was", "were") or any(c.tag == "MD" for c in root.children),
    ]


def typicality(sentences: list[PoolSentence], weights: list[float]) -> list[float]:
    """For each of a day's sentences, how much of what they all say it has, for its length."""
    shares: Counter[str] = Counter()
    for sentence, weight in zip(sentences, weights, strict=True):
        shares.update(dict.fromkeys(sentence.stems, weight / sum(weights)))
    return [
        sum(shares[stem] ** 0.5 for stem in dict.fromkeys(sentence.stems))
        / (sentence.length + _USUAL_LENGTH)
        / (1 + sentence.position) ** _POSITION_POWER
        for sentence in sentences
    ]
