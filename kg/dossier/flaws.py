"""Sentences that tell nothing once they are taken out of their document."""

import re
from functools import lru_cache
from itertools import chain, islice, pairwise

from extract.lexicon import words
from kg.retrieve.reports import sentences_before
from kg.retrieve.sentence import PoolSentence

_OF_PLAY, _STANDING_IN = words("words-of-play"), words("nouns-that-stand-in")
_COMPLETING = words("words-that-complete-a-noun")
_POINTERS = frozenset({"the", "this", "these", "those", "such"})
_FEW = frozenset({"two", "three", "four"})
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)?")
_MOMENT_OF_PLAY = re.compile(
    r"\d(?:st|nd|rd|th)[ -]minute|\d[ -]yard|\b(?:after|on) \d+ (?:minutes|seconds)"
    r"|\b(?:took the lead|went ahead (?:through|when)|(?:before|after) the (?:break|interval))\b"
    r"|\b(?:first|second|third|final|opening|deciding)[ -](?:set|half(?! of)|leg)\b"
)
_SCORE = re.compile(r"\b\d\d?-\d\d?\b(?! (?:mln|billion|million|pct|per|vote|majority))")
_DRAW = re.compile(
    r"\bdrawn against\b|\bseed\b[^.]{0,80}\b(?:will (?:meet|play|face|open)|faces|plays|meets)\b"
)
_AGED = re.compile(r"The \d+-year-old(?! (?:[a-z]+ )?[A-Z])")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_DATELINE = re.compile(r"[A-Z]{3}\)?,? ?(?:--|[-–—] )|^By [A-Z]\w+ [A-Z]|^\(|^\w+\)|^Note(?::| -)")
_STUTTER = re.compile(r"\b([A-Z]\w+) \1\b")
# A document with more scores and different words of play than this reports a match.
_MATCH_WORDS = 3
# No writer gives a longer name twice in one sentence.
_LONG_NAME = 6


def opens_document(sentence: PoolSentence) -> bool:
    """Only headlines and captions stand before it."""
    return not sentences_before(sentence)


def is_match_detail(sentence: PoolSentence) -> bool:
    """A match report opens with the result. The rest is play, unless it looks back over years."""
    text = sentence.text
    if not sentence.position or _YEAR.search(text):
        return False
    return bool(_MOMENT_OF_PLAY.search(text)) or (
        not opens_document(sentence)
        and (bool(_SCORE.search(text)) or _is_match(sentence.document.record.document.text))
    )


def is_draw(sentence: PoolSentence) -> bool:
    """It says who is to meet whom in a tournament."""
    return bool(_DRAW.search(sentence.text))


@lru_cache(maxsize=256)
def _is_match(text: str) -> bool:
    if not (play := _OF_PLAY.intersection(_WORD.findall(text))):
        return False
    signs = chain(_SCORE.finditer(text), _MOMENT_OF_PLAY.finditer(text))
    needed = max(_MATCH_WORDS + 1 - len(play), 1)
    return len(list(islice(signs, needed))) == needed


def has_stand_in(sentence: PoolSentence) -> bool:
    """ "The bill" needs an earlier sentence. "The bill to ban hunting" and "the hunting bill" do not."""
    if opens_document(sentence):
        return False
    if _AGED.match(sentence.text):
        return True
    tokens = [(word.lower(), tag) for word, tag in sentence.tokens]
    for n, (word, tag) in enumerate(tokens[1:-1], 1):
        before, before_tag = tokens[n - 1]
        if before in ("that", "those", "these") and before_tag == "DT" and tag in ("NN", "NNS"):
            return True
        if (word, tag) == ("there", "RB") or (before == "the" and word in ("latest", "same")):
            return True
        if before == "the" and word in _FEW and tokens[n + 1][1] == "NNS":
            return True
        if word not in _STANDING_IN or not tag.startswith("NN"):
            continue
        opener = n - 2 if n > 1 and before_tag in ("JJ", "VBN") else n - 1
        following, following_tag = tokens[n + 1]
        # In "took the dispute to court", "to" says nothing of which dispute.
        has_complement = following in _COMPLETING and _has_more_after(sentence, n)
        is_completed = has_complement or following_tag.startswith("NN")
        if tokens[opener][0] in _POINTERS and not is_completed:
            return True
    return False


def _has_more_after(sentence: PoolSentence, number: int) -> bool:
    return any(token.i > number for token in sentence.parse[number].subtree())


def _is_unbroken(sentence: PoolSentence) -> bool:
    """Its page has lost the line breaks that set captions apart."""
    return "\n" not in sentence.document.record.document.text.rstrip()


def is_run_together(sentence: PoolSentence) -> bool:
    """A dateline, a byline or a caption has run into it: "... in June 2021 Crews have begun"."""
    names = [
        m.entity for m in sentence.mentions if m.form == "name" and m.end - m.start > _LONG_NAME
    ]
    has_name_twice = len(set(names)) < len(names) or _STUTTER.search(sentence.text)
    if _DATELINE.search(sentence.text) or (has_name_twice and _is_unbroken(sentence)):
        return True
    return '"' not in sentence.text and any(
        before.isalnum()
        and not before[0].isupper()
        and word.istitle()
        and word != "I"
        and before_tag in ("NN", "NNS", "CD")
        and tag in ("NNS", "DT", "PRP", "IN", "EX")
        for (before, before_tag), (word, tag) in pairwise(sentence.tokens)
    )
