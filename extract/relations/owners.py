"""Whose a noun is: Norvik's, in "its chairman", "the Norvik chairman" and "chairman of Norvik"."""

from extract.clauses.clause import obliques_under
from extract.facts.statements import alike
from extract.lexicon import words
from extract.relations.bearers import CHILDREN
from extract.relations.titles import field_of, is_field, name_around, partner_before, title_at
from extract.tree import Token, Tree

_UNITS = words("units-of-firms")
_SPOUSE_AFTER = {"his": "wife", "her": "husband"}


def owners(tree: Tree, noun: Token) -> list[Token]:
    if noun.phrase and noun.phrase.parents:
        return [parent.head for parent in noun.phrase.parents]
    if companion := _companion(tree, noun):
        return [companion]
    if own := _own(tree, noun):
        return own
    if partner := partner_before(tree, title_at(tree, noun)):
        if shared := _before(tree, partner):
            return shared
    if noun.child("prep") and not field_of(tree, noun):
        return []
    first = noun.first_conjunct()
    if shared := [token for token in _after(tree, first) if token.i > noun.i]:
        return shared  # The parser hung "of Norvik" on the first of "chairman and president".
    later = (other for other in sharing_with(noun) if other is not noun)
    return next(filter(None, (_after(tree, other) for other in later)), [])


def _companion(tree: Tree, noun: Token) -> Token | None:
    """Berg, in "the son of Berg and his wife", whoever "his" was taken for."""
    whole = noun.head if noun.dep == "compound" else noun
    pronoun = noun.child("poss") or whole.child("poss")
    if not pronoun or whole.dep != "conj" or tree.before(pronoun) not in ("and", ","):
        return None
    name = name_around(whole.head)
    referent = name.referent if name else None
    if not referent:
        return None
    if pronoun.lower == "its":
        return whole.head if referent.type == "Organization" else None
    is_spouse = noun.lemma == _SPOUSE_AFTER.get(pronoun.lower)
    return whole.head if is_spouse and referent.type == "Person" else None


def sharing_with(noun: Token) -> list[Token]:
    """The noun, and those after it whose complement is its own too: "founder and head of Norvik"."""
    return [noun, *(other for other in noun.conjuncts()[1:] if not other.child("det", "poss"))]


def _own(tree: Tree, noun: Token) -> list[Token]:
    found = [*_before(tree, noun), *_after(tree, noun)]
    verb = noun.first_conjunct().head
    if not found and noun.first_conjunct().dep == "dobj" and verb.lemma == "have":
        subject = verb.child("nsubj") or verb.first_conjunct().child("nsubj", "nsubjpass")
        if subject and not verb.child("neg"):
            return [*alike(subject), *_other_parent(noun, verb)]
    return found


def _other_parent(noun: Token, verb: Token) -> list[Token]:
    """Marr, in "had a son with Marr" and in "married Marr, with whom he had a son"."""
    if noun.lemma not in CHILDREN:
        return []
    preposition = next((c for c in (*verb.children, *noun.children) if c.lower == "with"), None)
    other = preposition.child("pobj") if preposition else None
    if other and other.lower == "whom" and verb.dep == "relcl":
        other = verb.head
    return [other] if other else []


def _before(tree: Tree, noun: Token) -> list[Token]:
    holder = title_at(tree, noun).holder
    if holder and holder.dep == "compound" and _is_person(holder):
        return []  # "Named Ilse Marr president"
    if holder and noun.lemma in _UNITS and (possessor := _pronoun_before(tree, holder)):
        return [possessor]  # "Its NATO unit Halden"
    if holder and holder.dep == "conj":  # "Marr and Berg's son"
        return [other for other in holder.first_conjunct().conjuncts() if other.i < noun.i]
    if holder:
        return [other for other in alike(holder) if other.i < noun.i]
    return [child for child in noun.children if child.dep == "poss"]


def _pronoun_before(tree: Tree, word: Token) -> Token | None:
    name = name_around(word)
    return tree.tokens[name.first.i - 1] if name and tree.before(name.first) == "its" else None


def _after(tree: Tree, noun: Token) -> list[Token]:
    field = field_of(tree, noun)
    return [
        token
        for head in filter(None, (noun, field))
        for child in head.children
        if child.dep == "prep" and child.lower == "of"
        for oblique in obliques_under(child)
        if oblique.head is not field
        for token in (*alike(oblique.head), *past_a_title(oblique.head))
        if not is_field(token)
    ]


def past_a_title(head: Token) -> list[Token]:
    """In "son of Erik, Duke of Tarn, and Ilse Marr", the parser lists her with his title or land."""
    title = head.child("appos")
    if not title or not _is_person(head) or _is_person(title):
        return []
    land = next((c.child("pobj") for c in title.children if c.lower == "of"), None)
    others = [other for first in filter(None, (title, land)) for other in first.conjuncts()[1:]]
    return [other for other in others if _is_person(other)][:1]


def _is_person(token: Token) -> bool:
    return token.phrase is not None and token.phrase.type == "Person"
