"""Mend the model's named entities: trim them, join what it split, and add what it missed."""

from collections import Counter
from collections.abc import Iterator

from extract.coref.word_classes import class_of_noun
from extract.entities.firm_names import whole_firms
from extract.entities.name_edges import mend_edges, trim
from extract.entities.name_parts import joined, parts_of
from extract.entities.name_span import Name, is_placing
from extract.entities.name_types import correct_type, is_name
from extract.entities.people import FIRST_NAMES
from extract.tree import PROPER_TAGS, Token, Tree

TYPES = {
    "PERSON": "Person", "ORG": "Organization", "GPE": "Location", "LOC": "Location",
    "FAC": "Location", "NORP": "Group", "EVENT": "Event", "PRODUCT": "Product",
    "WORK_OF_ART": "Work", "LAW": "Law", "LANGUAGE": "Language",
}  # fmt: skip


def find_names(tree: Tree, taken: list[bool], seen: Counter[str]) -> list[Name]:
    """The names among the tokens not yet `taken`. `seen` counts the document's raw names."""
    names = list(whole_firms(tree, taken))
    for first, end, label in tree.names:
        if label in TYPES and not any(taken[first:end]):
            for name in parts_of(tree, Name(first, end, TYPES[label]), seen):
                if trim(tree.tokens, name):
                    names.append(name)
                    taken[name.first : name.end] = [True] * (name.end - name.first)
    names.extend(_proper_nouns(tree.tokens, taken))
    names.sort(key=lambda name: name.first)
    kept: list[Name] = []
    for name in joined(tree, names, seen):
        if kept and name.first < kept[-1].end:
            continue  # It is an ending that the name before it has taken in.
        name.first += _opens_with_a_common_word(tree, name, seen)
        mend_edges(tree, name, taken)
        if is_name(tree, name):
            correct_type(tree, name)
            kept.append(name)
    return kept


def _opens_with_a_common_word(tree: Tree, name: Name, seen: Counter[str]) -> bool:
    """ "Classy Marr wins" has its capital from the headline, in a story about Tom Marr."""
    if name.type != "Person" or name.first or name.end != 2:
        return False
    word, surname = name.tokens(tree)
    if word.lower in FIRST_NAMES or seen[f"{word.text} ..."] > 1 or not seen[f"... {surname.text}"]:
        return False
    return tree.kind == "Title" or class_of_noun(word.lower) is not None


def _may_be_proper(word: str) -> bool:
    return not word.islower() and word.lstrip(".")[:1].isalpha()


def _proper_nouns(tokens: list[Token], taken: list[bool]) -> Iterator[Name]:
    first = None
    for token in tokens:
        is_free = token.tag in PROPER_TAGS and not taken[token.i]
        if is_free and _may_be_proper(token.text) and not is_placing(tokens, token.i):
            first = token.i if first is None else first
        elif first is not None:
            yield Name(first, token.i, "iMisc")
            first = None
    if first is not None:
        yield Name(first, len(tokens), "iMisc")
