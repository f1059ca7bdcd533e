"""Complete an answer that the reader has cut out of its phrase, by the stored parse."""

import re

from extract.tree import NOUN_TAGS, PROPER_TAGS, Token
from kg.ask.clues import Asked
from kg.ask.spans import Span
from kg.ask.wording import Sought
from kg.stemming import content_stems, stems

_MODIFIERS = ("amod", "compound", "nmod")
_NAMING = frozenset(stems("call describe dub nickname label brand"))
_QUOTED = re.compile(r'["“](\w[^"“”]*?)[,.]?["”]')
_BOUND = re.compile(r"\b(?:no |not )?(?:(?:more|less|fewer) than|at least)\s$", re.IGNORECASE)
_FIGURE = re.compile(r"[$£€¥]?\d")
_LONGEST = 10


def completed(span: Span, asked: Asked) -> Span:
    """It stays as it is unless the cut is plain. "25" is not what "more than 25" says."""
    bound = _BOUND.search(span.sentence.text, 0, span.start)
    if bound and _FIGURE.match(span.words) and bound[0].lower() not in asked.text.lower():
        return Span(span.sentence, bound.start(), span.end, span.margin)
    if description := unnamed(span, asked.sought):
        return description
    if span.sentence.stored.kind != "Prose" or asked.sought.kind in ("amount", "time", "reason"):
        return span
    own = [one for one in span.sentence.parse if span.start <= one.start and one.end <= span.end]
    ends = own and (_epithet(span, own, asked) or _to_noun(own, asked) or _seat(own, asked))
    if not ends:
        return span
    whole = Span(span.sentence, min(ends[0], span.start), max(ends[1], span.end), span.margin)
    return whole if len(whole.words.split()) <= _LONGEST else span


def unnamed(span: Span, sought: Sought) -> Span | None:
    """All of "a Skarvik school" or "a Dutch firm", if the words are of that and name no more."""
    if not sought.noun or sought.kind in ("amount", "time", "reason"):
        return None
    pattern = rf"\b[Aa]n? (?:[A-Z][\w.-]* ){{1,2}}{re.escape(sought.noun)}\b"
    for found in re.finditer(pattern, span.sentence.text):
        # The name may stand beside it: "a Dutch firm, Norvik".
        text = span.sentence.text
        beside = text[span.start : found.start()].split() + text[found.end() : span.end].split()[:2]
        overlaps = found.start() < span.end and span.start < found.end()
        if overlaps and all(word == word.lower() for word in beside):
            return Span(span.sentence, *found.span(), span.margin)
    return None


def _epithet(span: Span, own: list[Token], asked: Asked) -> tuple[int, int] | None:
    """What someone called a thing is all that is quoted, or all of "a voyage from hell"."""
    is_naming = any(word.plain in ("do", "does", "did") for word in asked.words)
    if not is_naming or _NAMING.isdisjoint(asked.stems) or not span.words.islower():
        return None
    top = next((one for one in own if one.head not in own), own[0])
    preposition = top.head if top.dep == "pobj" else top
    noun = preposition.head
    if preposition.dep == "prep" and preposition.lower != "as" and noun.tag in NOUN_TAGS:
        before = (one.start for one in noun.children if one.dep in ("det", *_MODIFIERS))
        if '"' not in span.sentence.text[noun.start : span.start]:
            return min([noun.start, *before]), span.end
    quotations = (found.span(1) for found in _QUOTED.finditer(span.sentence.text))
    return next(((a, b) for a, b in quotations if a <= span.start and span.end <= b), None)


def _to_noun(own: list[Token], asked: Asked) -> tuple[int, int] | None:
    """ "Which agency?" is not answered by the first word of "coastal protection agency"."""
    last = noun = own[-1]
    while noun.dep in _MODIFIERS and noun.head.i > noun.i:
        noun = noun.head
    is_sought = bool(asked.sought.noun) and stems(noun.text) == stems(asked.sought.noun)
    between = (one.text for one in noun.subtree() if last.i < one.i < noun.i)
    is_cut = not asked.stems.issuperset(content_stems(" ".join(between)))
    return (own[0].start, noun.end) if is_sought and is_cut and last.text.islower() else None


def _seat(own: list[Token], asked: Asked) -> tuple[int, int] | None:
    """ "Which court?" needs all of "District Court for the county of Tarn"."""
    last = own[-1]
    if last.lower != asked.sought.noun or last.tag not in PROPER_TAGS:
        return None
    for child in last.children:
        end = max(child.subtree(), key=lambda one: one.i)
        if child.i == last.i + 1 and child.lower in ("of", "for") and end.tag in PROPER_TAGS:
            return own[0].start, end.end
    return None
