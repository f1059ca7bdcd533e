"""Whether a sentence sets two names against each other, so that they cannot be one thing."""

from extract.lexicon import words
from extract.tree import Phrase, Token

_RELATIVES = words("relatives", "parts-of-firms")
_EQUATING = words("equating-verbs")
_SUBJECTS = ("nsubj", "nsubjpass")
# No more of a sentence's phrases than this are compared with a name, which keeps a list linear.
_REACH = 40


def neighbours(name: Phrase) -> list[Phrase]:
    """The other names of its sentence."""
    tokens = name.tree.tokens[max(name.head.i - _REACH, 0) : name.head.i + _REACH]
    return [t.phrase for t in tokens if t.phrase and t.phrase.form == "name" and t is not name.head]


def are_opposed(one: Phrase, other: Phrase) -> bool:
    """ "A and B", "A sued B", "A ... his son B" or "B, a unit of A". Both are in one sentence."""
    if one.head.first_conjunct() is other.head.first_conjunct():
        return True
    return any(_acts_on(a, b) or _is_related(a, b) for a, b in ((one, other), (other, one)))


def _slot(name: Phrase) -> Token:
    token = name.head
    while token.dep in ("conj", "appos"):
        token = token.head
    return token


def _acts_on(actor: Phrase, other: Phrase) -> bool:
    subject, target = _slot(actor), _slot(other)
    if subject.dep not in _SUBJECTS or target.dep not in ("dobj", "dative", "pobj"):
        return False
    if target.dep == "pobj":
        if target.head.lower in ("as", "under"):
            return False
        target = target.head
    verb = target.head.head if target.head.dep == "xcomp" else target.head
    return verb is subject.head and target.head.lemma not in _EQUATING


def _is_related(name: Phrase, other: Phrase) -> bool:
    """Whether `name` is described as a relative or a unit of `other`."""
    noun = relation_noun(name)
    if not noun:
        return False
    whole = noun.phrase.of if noun.phrase else None
    owner = whole.head if whole else noun.child("poss") or name.head.child("poss")
    if owner and owner.tag == "PRP$":
        return other.head.i < owner.i
    return owner is other.head


def is_parent(name: Phrase) -> bool:
    """As in "its parent, Zentrix,"."""
    noun = relation_noun(name)
    if not noun or noun.lemma != "parent":
        return False
    if any(word.has_word(("its",)) for word in (noun, noun.head)):
        return True
    return noun.dep == "appos" and noun.has_word(("the",)) and not noun.child("prep")


def is_someones_relative(name: Phrase) -> bool:
    """As in "His son Bill Holt", where the sentence need not say whose."""
    noun = relation_noun(name)
    return noun is not None and any(word.has_word(("his", "her")) for word in (noun, name.head))


def relation_noun(name: Phrase) -> Token | None:
    """ "Son" in "his son Gil", "Gil, son of" or "Gil is the son of"; "unit" in "its Tarn unit"."""
    head = name.head
    nouns = [child for child in head.children if child.dep in ("appos", "compound", "nmod")]
    if head.dep in ("appos", "compound", "nmod"):
        nouns.append(head.head)
    elif head.dep == "nsubj" and (complement := head.head.child("attr")):
        nouns.append(complement)
    nouns += [child for noun in nouns for child in noun.children if child.lower == "parent"]
    return next((noun for noun in nouns if noun.lemma in _RELATIVES), None)
