"""Tell prose from tables and page furniture, before any parsing."""

import re
from itertools import pairwise

from extract.annotations import Kind
from extract.text.patterns import any_of
from extract.tree import SUBJECT_LABELS, ParseChances, Tree

_FUNCTION_WORDS = frozenset(
    "the a an is are was were be been has have had will would said says it its he she they we "
    "that which who to by with as from".split()
)
_PREPOSITIONS = frozenset({"in", "at", "of", "for", "on", "last"})
_NUMBER = re.compile(rf"[-+($£€]*\d[\d,./-]*[%)]*[,.;]?|(?:{any_of('empty-cells')}),?")
_FIGURE = rf"(?:\d|{any_of('table-figures')})"
_VERSUS = rf"(?:{any_of('table-comparisons')})"
_TABLE_MARK = re.compile(rf"\b{_VERSUS}\b\.?\s.*{_FIGURE}|{_FIGURE}.*\s{_VERSUS}\b|\t.*\t|\|.*\|")
_SIGN_OFF = re.compile(rf"\W*(?:{any_of('wire-sign-offs')})\W*")
_RELATION = re.compile("[=≤≥≈∑∫∈]")
_LONGEST_FURNITURE = 400
_FURNITURE_OPENING = re.compile(
    r"""(?ix) \W* (?:
    copyright\b\W*(?:\(c\)|\d{4}) | ©
    | (?:sign\ up|subscribe|log\ in|sign\ in)\b.{0,60}\b(?:newsletter|now|today|account|free)\b
    | (?:share|e-?mail|print|bookmark|comment\ on)\ this\b | follow\ (?:us|me|\S+)\ on\ \w+
    | (?:read\ more|related\ (?:articles?|stories|links)|see\ also|advertisement|scroll\ down
        |skip\ to|back\ to\ top|continue\ reading|story\ continues|enlarge\ (?:this\ )?image)\b
    | (?:photo(?:graph)?|image|picture|credit)s?\s?: | page\ \d+(?:\ of\ \d+)?\W*$
    | last\ (?:updated|modified) | (?:https?://|www\.)\S+$ | (?:reporting|editing)\ by\b
    )"""
)
_FURNITURE_WORDING = re.compile(
    r"""(?ix)
    all\ rights\ reserved | \bclick\ here\b | \bmay\ not\ be\ published,\ broadcast
    | \b(?:we|site|website)\ uses?\ cookies\b | \b(?:accept|manage)\ (?:all\ )?cookies\b
    | \b(?:enable|turn\ on)\ javascript\b | \bjavascript\ (?:is\ )?(?:enabled|disabled|required)
    | \bis\ not\ responsible\ for\ the\ content\ of\b | \bcontributed\ to\ this\ (?:report|story)\b
    """
)
_WORDING_HINTS = "reserved click published, cookies javascript responsible contributed".split()


def _is_furniture(segment: str, lower: str) -> bool:
    if len(segment) >= _LONGEST_FURNITURE:
        return False
    if _SIGN_OFF.fullmatch(lower) or _FURNITURE_OPENING.match(segment):
        return True
    # The hints are far quicker, and rule out most sentences.
    has_hint = any(hint in lower for hint in _WORDING_HINTS)
    return has_hint and bool(_FURNITURE_WORDING.search(segment))


def kind_of(segment: str) -> Kind | None:
    """None for a short run of words and figures: only its parse can tell a sentence from a row."""
    lower = segment.lower()
    if _is_furniture(segment, lower):
        return "Furniture"
    parts = lower.split()
    glue = len(_FUNCTION_WORDS.intersection(parts))
    if glue > 2:
        return "Prose"
    if not any(character.isalpha() for character in segment):
        return "Table" if any(character.isdigit() for character in segment) else "Furniture"
    if _is_formula(segment, parts):
        return "Furniture"
    has_stop = (
        segment.endswith((".", '."', "!", "?")) and "\t" not in segment and "|" not in segment
    )
    if glue < 2 and len(segment) < 1000 and _TABLE_MARK.search(lower):
        is_worded = parts.count("vs") == 1 and not _PREPOSITIONS.isdisjoint(parts)
        return None if has_stop and is_worded and not lower.startswith("note") else "Table"
    figures = [n for n, part in enumerate(parts) if _NUMBER.fullmatch(part)]
    if glue or len(figures) < max(2, 0.3 * len(parts)):
        return "Prose"
    has_columns = any(b - a == 1 for a, b in pairwise(figures))
    return None if has_stop or (len(figures) <= 3 and not has_columns) else "Table"


def _is_formula(segment: str, parts: list[str]) -> bool:
    if not _RELATION.search(segment):
        return False
    return 2 * sum(part.strip(".,:").isalpha() and len(part) > 1 for part in parts) < len(parts)


def is_sentence(tree: Tree) -> bool:
    """Whether the parser found a subject with a finite verb. "Net Sales 12" has none."""
    for verb in tree.tokens:
        if verb.has_tense() and verb.child(*SUBJECT_LABELS) and not verb.text.istitle():
            return True
    return False


def mark_table_headings(body: list[Tree]) -> None:
    """A short line beside a table row ("Nine mths") belongs to the table, unless it is a sentence."""
    rows = [n for n, tree in enumerate(body) if tree.kind == "Table"]
    for tree in (tree for n in rows for tree in body[max(n - 1, 0) : n + 2]):
        text = tree.reading[tree.start : tree.end].strip()
        if tree.kind == "Prose" and len(text.split()) <= 6 and text[-1] not in '."':
            if not is_sentence(tree):
                take_for_table(tree)


def take_for_table(tree: Tree) -> None:
    tree.kind, tree.tokens, tree.names, tree.chances = "Table", [], [], ParseChances()
