"""Tell prose from tables and page furniture, before any parsing."""

import re

from extract.annotations import Kind
from extract.lexicon import words


def _any_of(section: str) -> str:
    return "|".join(map(re.escape, sorted(words(section))))


_FUNCTION_WORDS = frozenset(
    "the a an is are was were be been has have had will would said says it its he she they we "
    "that which who to by with as from".split()
)
_NARRATING_VERBS = frozenset({"rose", "fell", "won", "lost"})
_NUMBER = re.compile(rf"[-+($£€]*\d[\d,./-]*[%)]*[,.;]?|(?:{_any_of('empty-cells')}),?")
_FIGURE = rf"(?:\d|{_any_of('table-figures')})"
_VERSUS = rf"(?:{_any_of('table-comparisons')})"
_TABLE_MARK = re.compile(rf"\b{_VERSUS}\b\.?\s.*{_FIGURE}|{_FIGURE}.*\s{_VERSUS}\b|\t.*\t|\|.*\|")
_SIGN_OFF = re.compile(rf"\W*(?:{_any_of('wire-sign-offs')})\W*")
_LONGEST_FURNITURE = 400
_FURNITURE = re.compile(
    r"""(?ix)
    all\ rights\ reserved | ^\W*(?:copyright\b\W*(?:\(c\)|\d{4})|©) | \bclick\ here\b
    | \b(?:we|site|website)\ uses?\ cookies\b | \b(?:accept|manage)\ (?:all\ )?cookies\b
    | ^\W*(?:sign\ up|subscribe|log\ in|sign\ in)\b.{0,60}\b(?:newsletter|now|today|account|free)\b
    | ^\W*(?:share|e-?mail|print|bookmark|comment\ on)\ this\b | ^\W*follow\ (?:us|me|\S+)\ on\ \w+
    | ^\W*(?:read\ more|related\ (?:articles?|stories|links)|see\ also|advertisement|scroll\ down
        |skip\ to|back\ to\ top|continue\ reading|story\ continues|enlarge\ (?:this\ )?image)\b
    | \b(?:enable|turn\ on)\ javascript\b | \bjavascript\ (?:is\ )?(?:enabled|disabled|required)
    | \bis\ not\ responsible\ for\ the\ content\ of\b | \bcontributed\ to\ this\ (?:report|story)\b
    | \bmay\ not\ be\ published,\ broadcast | ^\W*(?:photo(?:graph)?|image|picture|credit)s?\s?:
    | ^\W*page\ \d+(?:\ of\ \d+)?\W*$ | ^\W*last\ (?:updated|modified)
    | ^\W*(?:https?://|www\.)\S+$ | ^\W*(?:reporting|editing)\ by\b
    """
)
_FURNITURE_HINT = re.compile(
    r"reserved|copyright|©|click|cookies|sign |subscribe|log in| this|follow|read|related|see also"
    r"|advert|scroll|skip|back to|continues|enlarge|javascript|responsible|published|:"
    r"|page |last |www\.|ing by"
)


def _is_furniture(segment: str, lower: str) -> bool:
    if len(segment) >= _LONGEST_FURNITURE:
        return False
    if _SIGN_OFF.fullmatch(lower):
        return True
    # The hint is far quicker, and rules out most sentences.
    return bool(_FURNITURE_HINT.search(lower) and _FURNITURE.search(segment))


def kind_of(segment: str) -> Kind:
    lower = segment.lower()
    if _is_furniture(segment, lower):
        return "Furniture"
    parts = lower.split()
    glue = len(_FUNCTION_WORDS.intersection(parts))
    if glue > 2:
        return "Prose"
    if not any(character.isalpha() for character in segment):
        return "Table" if any(character.isdigit() for character in segment) else "Furniture"
    if glue < 2 and len(segment) < 1000 and _TABLE_MARK.search(lower):
        return "Table"
    numbers = sum(1 for part in parts if _NUMBER.fullmatch(part))
    dense = numbers >= 2 and numbers >= 0.3 * len(parts) and not glue
    narrates = any(part.endswith("ed") or part in _NARRATING_VERBS for part in parts)
    return "Table" if dense and (numbers > 3 or not narrates) else "Prose"


def with_table_headings(kinds: list[Kind], segments: list[str]) -> list[Kind]:
    """A short line with no full stop beside a table row ("Nine mths") belongs to the table."""
    marked = list(kinds)
    for n, segment in enumerate(segments):
        beside = "Table" in kinds[max(n - 1, 0) : n + 2]
        if beside and kinds[n] == "Prose" and len(segment.split()) <= 6 and segment[-1] not in '."':
            marked[n] = "Table"
    return marked
