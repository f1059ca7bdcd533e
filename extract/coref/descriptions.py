"""Resolve "the company" and "the president" to a name, where the document leaves little doubt."""

from collections import defaultdict, deque

from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.tree import Phrase, Token

_BODIES = words("organisation-nouns") - {"family", "staff", "team", "side", "government", "board"}
_ROLES = words("roles")
_ANY_FIRM = frozenset({"company", "firm", "corporation"})
_NO_FIRMS = words("public-bodies")
_HARMLESS = frozenset({"det", "case", "punct", "appos", "cc", "conj"})
_REACH = 6


def describing_nouns(name: Phrase) -> list[Token]:
    """The nouns that say what a name is: "oil firm Yukos", "Yukos, an oil firm"."""
    head = name.head
    nouns = [child for child in head.children if child.dep in ("appos", "compound", "nmod")]
    if head.dep == "appos":
        nouns.append(head.head)
    elif head.dep == "nsubj" and head.head.lemma == "be" and not head.head.child("neg", "aux"):
        nouns.extend(child for child in head.head.children if child.dep == "attr")
    return [
        noun
        for noun in nouns
        if noun.tag == "NN" and (not noun.phrase or noun.phrase.form == "noun")
    ]


class DescriptionResolver:
    """Takes a document's phrases in order."""

    def __init__(self) -> None:
        self._by_noun: dict[str, deque[Phrase]] = defaultdict(lambda: deque(maxlen=4))

    def remember(self, name: Phrase) -> None:
        referent = name.referent
        assert referent
        nouns = [noun.lemma for noun in describing_nouns(name)]
        if name.role:
            nouns += [name.role, name.role.rpartition(" ")[2]]
        if referent.type == "Organization":
            parts = referent.key.split(" ")
            nouns += _BODIES.intersection(parts)
            is_firm = _NO_FIRMS.isdisjoint(parts) and not known_name(referent.label)
            if is_firm and name.head.dep in ("nsubj", "nsubjpass", "poss"):
                nouns += _ANY_FIRM
        elif referent.type == "Location" and name.head.dep in ("nsubj", "poss", "pobj"):
            if any(known.sort == "countries" for known in known_name(referent.label)):
                nouns.append("country")
        for noun in nouns:
            self._by_noun[noun].appendleft(name)

    def resolve(self, phrase: Phrase) -> None:
        head = phrase.head
        noun = phrase.text.lower() if head.lemma in _ROLES else head.lemma
        if (
            head.tag not in ("NN", "NNP")
            or noun not in self._by_noun
            or not _is_bare_definite(phrase)
        ):
            return
        if head.lemma not in _BODIES and head.lemma not in _ROLES and noun != "country":
            return
        names = [name for name in self._by_noun[noun] if not _are_co_arguments(name, phrase)]
        if noun == "country" or head.lemma in _ROLES:
            if len({name.referent for name in names}) > 1:
                return
        elif noun in _ANY_FIRM:
            names = [name for name in names if phrase.tree.number - name.tree.number <= _REACH]
            # A main clause's subject is what the story is about.
            names.sort(key=lambda name: name.head.head.dep != "ROOT")
        if names:
            phrase.antecedent = names[0].antecedent or names[0]
            phrase.referent = names[0].referent
            if noun in _ANY_FIRM:
                self._by_noun[noun].appendleft(phrase)


def _is_bare_definite(phrase: Phrase) -> bool:
    head = phrase.head
    if head.dep in ("appos", "attr") or phrase.of or phrase.tree.before(phrase.first) != "the":
        return False
    if any(
        child.dep == "appos" and child.phrase and child.phrase.form == "name"
        for child in head.children
    ):
        return False
    return all(
        c.dep in _HARMLESS or (c.i >= phrase.first.i and c.i < head.i) for c in head.children
    )


def _are_co_arguments(name: Phrase, phrase: Phrase) -> bool:
    """In "Norvik agreed to buy the company", the company is another one."""
    if name.tree is not phrase.tree or phrase.head.dep in ("poss", "nsubj", "nsubjpass"):
        return False
    return name.head.head in phrase.head.ancestors()
