"""Names with an "and" or a place in them, which the model takes for two."""

from collections import Counter

from extract.coref.word_classes import class_of_noun
from extract.entities.firm_names import joint_at
from extract.entities.name_span import LEGAL_FORMS, ORGANISATION_WORDS, Name
from extract.lexicon import words
from extract.lexicon.homes import is_country, state_named
from extract.lexicon.known import known_name
from extract.tree import Tree

PUBLIC_BODIES = words("public-bodies")
_FIELDS = ORGANISATION_WORDS | words("portfolios", "fields-of-bodies")
_HEADS = words("heads-after-fields")
_PEERS = words("peers-of-places")
_WHOLE = PUBLIC_BODIES | _HEADS | LEGAL_FORMS | words("institutions")


def is_field(word: str) -> bool:
    """A common word, which may be half of what a body deals with."""
    if word in PUBLIC_BODIES:
        return False
    is_derived = word.endswith(("al", "ic", "ing", "ion", "ment", "s", "ty"))
    return is_derived or word in _FIELDS or class_of_noun(word) is not None


def is_one_body(tree: Tree, left: Name, right: Name, seen: Counter[str]) -> bool:
    """Whether the names around an "and" are one, by their words or by another sentence."""
    if seen[joint_at(tree, left.end)] or known_name(Name(left.first, right.end, "").text(tree)):
        return True
    return _share_a_head(tree, left, right)


def _share_a_head(tree: Tree, left: Name, right: Name) -> bool:
    """The "Tarn Fire and Rescue Service", or "Marrow and Tarnshire Police"."""
    lefts, rights = left.lowers(tree), right.lowers(tree)
    if len(rights) != 2 or rights[1] not in _HEADS or not _WHOLE.isdisjoint(lefts):
        return False
    if rights[0] in _FIELDS:
        return lefts[-1] in _FIELDS
    is_known = known_name(left.text(tree)) or known_name(tree.tokens[right.first].text)
    return rights[1] in ("police", "constabulary") and len(lefts) == 1 and not is_known


def takes_in_place(tree: Tree, left: Name, place: Name) -> bool:
    """ "The Duke of Visby", "Marr College, Visby", "the University of Tarn at Visby" """
    link, lefts = tree.tokens[left.end].lower, left.lowers(tree)
    if link == "of":
        return len(lefts) == 1 and is_peerage(tree, Name(left.first, place.end, ""))
    if place.type != "Location" or state_named(place.text(tree)) or is_country(place.text(tree)):
        return False
    if link == "at":
        return lefts[:2] == ["university", "of"]
    is_college = link == "," and len(lefts) > 1 and lefts[-1] == "college"
    is_closed = tree.after(tree.tokens[place.end - 1]) in (",", ".", ";", ")", "", "in", "from")
    return is_college and is_closed and tree.before(tree.tokens[left.first]) != ","


def is_peerage(tree: Tree, name: Name) -> bool:
    """The title as its holder's name, and not beside it as in "Anna Marr, Countess of Visby"."""
    rank = tree.tokens[name.first]
    if rank.lower not in _PEERS or name.end - name.first < 3 or tree.after(rank) != "of":
        return False
    is_beside = rank.dep in ("appos", "attr", "oprd") or rank.child("appos")
    return not is_beside and tree.before(rank) in ("the", "and") and name.type != "Organization"
