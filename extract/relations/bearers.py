"""Whom a noun describes: Marr, in "its chairman, Marr", "chairman Marr" and "made Marr chairman"."""

from collections.abc import Iterator
from typing import NamedTuple

from extract.clauses.clause import Clause
from extract.facts.statements import alike
from extract.lexicon import words
from extract.tree import Token

_LINKING = frozenset({"be", "become", "remain"})
_MAKING = words("appointing-verbs") | {"make", "re-elect", "reappoint", "reelect", "confirm"}
# Their object becomes what follows "as". After other verbs it is the subject: "joined it as chief".
_NAMING_AS = _MAKING | words("dismissing-verbs")
_POSTS = words("posts")
_ONE_OF = frozenset({"one", "eldest", "youngest", "oldest", "first", "second", "third", "last"})


class Bearer(NamedTuple):
    """`clause` says that it is so. With none, the sentence takes it for granted."""

    token: Token
    clause: Clause | None = None


def bearers(noun: Token, clauses: dict[Token, Clause]) -> Iterator[Bearer]:
    for child in noun.children:
        if child.dep == "appos" and child.phrase and child.phrase.form == "name":
            named = alike(child) if noun.tag == "NNS" else [child]
            yield from map(Bearer, named)
    whole = _whole_description(noun)
    head = whole.head
    if whole.dep in ("compound", "nmod", "amod") and head.phrase and head.phrase.form == "name":
        if whole.i < head.i:
            yield from map(Bearer, alike(head) if noun.tag == "NNS" else [head])
    elif whole.dep == "appos":
        is_name = head.phrase is not None and head.phrase.form == "name"
        yield from [Bearer(head)] if is_name else bearers(head, clauses)
    elif clause := _clause_of(whole, clauses):
        described = _described_in(clause, whole)
        if described:
            each = alike(described) if noun.tag == "NNS" or whole.dep == "nsubj" else [described]
            yield from (Bearer(token, clause) for token in each)


def _whole_description(noun: Token) -> Token:
    """The head of "a painter and a son of Marr", "one of its founders" or "the post of chairman"."""
    first = noun.first_conjunct()
    if first.phrase and first.phrase.form == "name" and first is not noun:
        return noun  # "Marr and her sister"
    above = first.head.head
    if first.dep == "pobj" and first.head.lower == "of":
        if above.lemma in _POSTS or (above.lower in _ONE_OF and first.tag == "NNS"):
            return above.first_conjunct()
    return first


def _clause_of(noun: Token, clauses: dict[Token, Clause]) -> Clause | None:
    verb = noun.head
    while verb not in clauses and verb.dep in ("prep", "dobj", "pobj", "prt", "advmod"):
        verb = verb.head
    return clauses.get(verb)


def _described_in(clause: Clause, noun: Token) -> Token | None:
    verb, subject = clause.verb, clause.subject
    acted_on = subject if clause.passive else verb.child("dobj", "nsubj" * (noun.dep == "ccomp"))
    if noun.dep == "pobj":
        is_post = noun.lemma in _POSTS and noun.head.head is verb
        if noun.head.lower != "as" and not is_post and not _is_elected_to(noun, verb):
            return None
        return acted_on if verb.lemma in _NAMING_AS and acted_on else subject
    if noun.head is not verb:
        return None
    if noun.dep == "nsubj":  # "Its founder was Marr"
        name = verb.child("attr") if verb.lemma == "be" else None
        return name if name and name.phrase and name.phrase.form == "name" else None
    if noun.dep in ("npadvmod", "dep", "advcl") and subject and noun.i < subject.i:
        return subject  # "The son of a pilot, Marr was born in Oslo"
    if verb.lemma in _MAKING and noun.dep in ("oprd", "dobj", "attr", "ccomp", "xcomp"):
        return noun.child("nsubj") or (acted_on if acted_on is not noun else None)
    is_held = noun.dep == "dobj" and noun.lemma in _POSTS
    is_linked = noun.dep in ("attr", "oprd") and (verb.lemma in _LINKING or verb.lemma == "bear")
    return subject if (is_held or is_linked) and clause.rule != "existential" else None


def _is_elected_to(noun: Token, verb: Token) -> bool:
    return noun.head.lower == "to" and noun.head.head is verb and verb.lemma == "promote"
