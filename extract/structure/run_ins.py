"""Cut off the headlines, captions and subheadings that run into the sentence after them."""

import re
from itertools import pairwise

from extract.entities.dates import is_calendar_word
from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.structure.page import Page
from extract.tree import PROPER_TAGS, SUBJECT_LABELS, Token, Tree, position

_OPENERS = words("sentence-openers")
_LINKING = words("linking-words")
_TITLED = words("titled-things")
_TELLING = REPORTING | words("believing-verbs", "factive-verbs")
# A capitalised small word, or the "1957:" of a chronicle, right after a word in lower case.
_OPENING = re.compile(
    rf" (?<=[a-z]{{2}} )(?:(?:{'|'.join(sorted(map(str.title, _OPENERS)))}),? (?=[a-z])"
    r"|(?:1\d|20)\d\d: (?=[A-Z]))"
)
_REST_OF_TITLE = re.compile(r"(?:a|an|the|of|to|in) [A-Z]")
_SHORTEST_FLATTENED_TEXT = 600
# A headline, a byline and a caption stand before a text's first stop, and within so many characters.
_LONGEST_HEAD = 300
_HEAD = re.compile(rf"(?:[^.!?]|[.!?](?! )|(?<=\b[A-Z])\.){{0,{_LONGEST_HEAD}}}")
_CAPITALISED = re.compile(
    r"(\S{1,40}[^\W_]) (?=([A-Z][a-z]{0,20}) ([a-z]|\d{1,3}[ -]|[A-Z][a-z]{1,20}-))"
)
_NAMED_BY_LETTER = words("numbered-things", "lettered-things")
_BEFORE_NAMES = _TITLED | words(
    "roles",
    "person-nouns",
    "people-referred-to",
    "relatives",
    "organisation-nouns",
    "product-nouns",
    "speech-nouns",
    "nouns-before-clauses",
)
_PLACES = words("place-nouns")
_SEARCHED = 10_000
_BYLINE = re.compile(r"By ([A-Z][\w.'-]{1,20}) [A-Z][a-z]")


def cut_run_ins(page: Page) -> None:
    """ "... expects a dividend The incoming chief ...", but not "the film In the Bedroom"."""
    reading = page.reading
    for opening in _OPENING.finditer(reading):
        before = reading[max(opening.start() - 30, 0) : opening.start()].split()[-1]
        if before.islower() and before not in _LINKING and before not in _TITLED:
            if before not in ("said", "says") and not _REST_OF_TITLE.match(reading, opening.end()):
                page.cuts.append(opening.start())
    if is_flattened(page):
        _cut_head(page)


def _cut_head(page: Page) -> None:
    """Before the first stop, any common word with a capital opens a sentence, even after a name."""
    reading = page.reading
    start = max((end for first, end in page.furniture if not first), default=0)
    head = _HEAD.match(reading, start)
    assert head
    for match in _CAPITALISED.finditer(reading, start, head.end()):
        before, word = match[1].lower(), match[2].lower()
        if before in _LINKING or before in _TITLED or before in ("said", "says"):
            continue
        if word in _OPENERS:
            is_cut = word != "a" or before not in _NAMED_BY_LETTER
        else:
            is_cut = (
                match[1].islower()
                and match[3].islower()
                and len(word) > 3
                and _is_common(word, reading)
            )
        if is_cut and not _REST_OF_TITLE.match(reading, match.end(2) + 1):
            page.cuts.append(match.end(1))
    byline = _BYLINE.match(reading, start + bool(start))
    end = min((cut for cut in page.cuts if start + 1 < cut <= head.end()), default=None)
    if byline and end and not is_calendar_word(byline[1].lower()):
        page.set_apart(byline.start(), end)


def _is_common(word: str, reading: str) -> bool:
    """Whether the text also has it in lower case, and nowhere else as a name."""
    inside = re.findall(rf"(?<=[a-z,] ){word}\b", reading[:_SEARCHED], re.IGNORECASE)
    return word in inside and len(inside) - inside.count(word) == 1


def is_flattened(page: Page) -> bool:
    """Whether a text has lost its line breaks, and so the ends of its headings."""
    return len(page.source) >= _SHORTEST_FLATTENED_TEXT and "\n" not in page.source[:-2]


def run_in_end(tree: Tree) -> int | None:
    """Where a second sentence begins with a capital, and no mark or word ties it to the first."""
    verbs = [token for token in tree.tokens if token.tag[0] == "V" and _is_finite(token)]
    for earlier, verb in zip(verbs, verbs[1:], strict=False):
        subject = verb.child(*SUBJECT_LABELS, "expl")
        if not subject or subject.i > verb.i or verb.dep in ("relcl", "acl", "csubj", "pcomp"):
            continue
        first = min(subject.subtree(), key=position)
        if first.i <= earlier.i or not first.text[0].isupper() or first.text == "I":
            continue
        is_tied = any(
            c.dep == "mark" or c.tag[0] == "W" for c in (*verb.children, *earlier.children)
        )
        if verb.dep == "conj":
            is_tied |= any(c.dep == "cc" and c.i > earlier.i for c in verb.head.children)
        if not is_tied and _divides(tree.tokens[first.i - 1], first, earlier):
            return first.start
    return _name_after_heading(tree, verbs) if tree.start < _LONGEST_HEAD else None


def _name_after_heading(tree: Tree, verbs: list[Token]) -> int | None:
    """At a page's head: "Ferry sinks in storm Ilse Marr has resigned", however that was parsed."""
    for last, first in pairwise(tree.tokens):
        if first.tag in PROPER_TAGS and last.dep in ("pobj", "dobj") and last.head.i < last.i:
            later = next((verb for verb in verbs if verb.i > first.i), None)
            if later and verbs[0].i < last.i and may_end_heading(last, first):
                between = tree.tokens[first.i : later.i]
                is_tied = any(t.dep == "mark" or t.lower in ("the", "and") for t in between)
                is_tied |= sum(t.text == "," for t in between) == 1
                if not is_tied and not tree.tokens[0].tag.startswith(("IN", "W")):
                    return first.start
    return None


def may_end_heading(noun: Token, name: Token) -> bool:
    """As "storm" may before "Ilse Marr", and "minister" or "moment" may not."""
    is_common = noun.tag in ("NN", "NNS") and noun.text.islower()
    leads_on = not _BEFORE_NAMES.isdisjoint((noun.lower, noun.lower.removesuffix("s")))
    leads_on |= noun.lower in _PLACES and noun.child("det", "poss") is not None
    return is_common and not leads_on and not is_calendar_word(name.lower)


def _is_finite(verb: Token) -> bool:
    return verb.dep not in ("aux", "auxpass") and verb.has_tense()


def _divides(last: Token, following: Token, verb: Token) -> bool:
    """ "He told police Marr had left" and "she was sure Marr had left" are one sentence."""
    if last.lemma in _TELLING or last.lower in _TITLED or not last.text[-1].isalnum():
        return False
    if following.lower in _OPENERS:
        return last.lower not in _LINKING and last.tag[:2] in ("NN", "CD", "VB", "JJ", "RB", "RP")
    return last.tag[:2] in ("NN", "CD") and verb.lemma not in _TELLING and last.dep != "npadvmod"
