"""Firms whose names read as lists, such as "Marr, Rell and Holt", where the sentence shows one firm."""

from collections.abc import Iterator

from extract.entities.name_span import LEGAL_FORMS, Name
from extract.tree import PROPER_TAGS, Token, Tree

_JOINING = frozenset({"and", ","})
_ONE_UNIT = frozenset({"unit", "subsidiary", "division"})
_LONGEST = 12


def whole_firms(tree: Tree, taken: list[bool]) -> Iterator[Name]:
    """Their tokens become `taken`."""
    has_and = tree.reading.find("and", tree.start, tree.end) >= 0
    has_brackets = tree.source.find("<", tree.start, tree.end) >= 0
    if not has_and and not has_brackets:
        return
    for token in tree.tokens:
        name = _in_brackets(tree, token) if has_brackets else None
        if token.lower == "and" and token.i and tree.tokens[token.i - 1].text[0].isupper():
            name = _in_the_singular(tree, token)
        if name and not any(taken[name.first : name.end]):
            taken[name.first : name.end] = [True] * (name.end - name.first)
            yield name


def joints_of_firms(tree: Tree) -> Iterator[str]:
    """The "and" of each name that this sentence shows to be one firm's."""
    for name in whole_firms(tree, [False] * len(tree.tokens)):
        yield from (joint_at(tree, t.i) for t in name.tokens(tree)[1:-1] if t.lower == "and")


def joint_at(tree: Tree, n: int) -> str:
    return f"{tree.tokens[n - 1].lower} + {tree.tokens[n + 1].lower}"


def _in_brackets(tree: Tree, first: Token) -> Name | None:
    """A wire service sets a firm's name in angle brackets."""
    is_opened = tree.source[first.start - 1 : first.start] == "<"
    if not is_opened or not first.text[0].isupper() or tree.reading[first.start - 1] == "<":
        return None
    closing = tree.source.find(">", first.start)
    inside = [t for t in tree.tokens[first.i : first.i + _LONGEST] if t.end <= closing]
    while inside and inside[-1].text in ("'s", "'", ","):
        inside.pop()
    is_list = any(token.lower in _JOINING for token in inside[:-1])
    is_named = len(inside) > 1 and all(t.text[0].isupper() or t.tag == "POS" for t in inside)
    return Name(first.i, inside[-1].i + 1, "Organization") if is_list or is_named else None


def _in_the_singular(tree: Tree, joint: Token) -> Name | None:
    """ "Marr and Rell Group said it", "its Marr and Rell unit" """
    tokens, end = tree.tokens, joint.i + 1
    while end < min(len(tokens), joint.i + _LONGEST) and tokens[end].tag in PROPER_TAGS:
        end += 1
    following = [token.lower for token in tokens[end : end + 2]]
    is_speaking = following in (["said", "it"], ["said", "its"])
    is_unit = bool(following) and following[0] in _ONE_UNIT
    if end == joint.i + 1 or not (is_speaking or is_unit):
        return None
    first = joint.i
    while first and (tokens[first - 1].tag in PROPER_TAGS or _is_inner_comma(tokens, first - 1)):
        first -= 1
    if first == joint.i or any(t.lower.rstrip(".") in LEGAL_FORMS for t in tokens[first : joint.i]):
        return None
    opening = tree.before(tokens[first])
    is_set_off = opening in ("its", "'s") if is_unit else opening in ("", "the", ",")
    return Name(first, end, "Organization") if is_set_off else None


def _is_inner_comma(tokens: list[Token], n: int) -> bool:
    """Not that of "On Monday, Marr and Rell said it"."""
    is_after_a_name = n > 0 and tokens[n].text == "," and tokens[n - 1].tag in PROPER_TAGS
    return is_after_a_name and tokens[n - 1].dep != "pobj" and tokens[n - 1].dep != "npadvmod"
