"""The terms that a contract or a judgment sets for its parties.

These are 'Norvik AB (the "Company")' and "Petitioner Ilse Marr".
"""

from operator import attrgetter

from extract.lexicon import words
from extract.tree import Phrase, Token, Tree

_PARTIES = words("parties")
_QUOTES = frozenset({'"', "'", "``", "''", "`", "“", "”", "‘", "’"})
_LEAD_IN = frozenset(
    "the this hereinafter hereafter herein referred to as called known below in agreement , :".split()
)
# In tokens.
_LONGEST_BRACKET, _LONGEST_TERM = 24, 4
# What a party is described with between its name and its term: "..., a company based in Visby".
_DESCRIBING = frozenset({"a", "an", "of", "whose", "with", "having", "residing", "incorporated"})
_CHANCE = 0.98
_LOWER = attrgetter("lower")


class DefinedTerms:
    """Takes a document's sentences in order. A term that two parties have stands for neither."""

    def __init__(self) -> None:
        self._parties: dict[str, Phrase | None] = {}

    def read(self, tree: Tree) -> None:
        """Note the terms that a sentence defines."""
        if tree.reading.find("(", tree.start, tree.end) >= 0:
            for token in tree.tokens:
                for term in _terms_after(tree, token) if token.text == "(" else ():
                    self._define(term, _party_before(tree, token))
        if not _PARTIES.isdisjoint(map(_LOWER, tree.tokens)):
            for token in tree.tokens:
                if token.lower in _PARTIES and (party := _party_beside(tree, token)):
                    self._define(token.lower, party)

    def _define(self, term: str, party: Phrase | None) -> None:
        if party and party.text != term:
            known = self._parties.setdefault(term, party)
            if known and known.referent is not party.referent:
                self._parties[term] = None

    def resolve(self, phrase: Phrase) -> bool:
        """Whether the phrase is a defined term. If it is, it becomes a description of its party."""
        if not self._parties:
            return False
        term = phrase.text.removeprefix("the ").removeprefix("The ")
        term = term.lower() if term.lower() in _PARTIES else term
        if term not in self._parties or not _is_definite(phrase):
            return False
        party = self._parties[term]
        if party and party.head.dep == "appos" and party.head.head is phrase.head:
            return False  # "The appellant, Tomas Rell" names him already.
        if party and party.referent is not phrase.referent and party.tree.kind == phrase.tree.kind:
            phrase.form, phrase.antecedent, phrase.referent = "noun", party, party.referent
            phrase.reference_chance = _CHANCE
        return True


def _is_definite(phrase: Phrase) -> bool:
    """ "Any Company" or "another petitioner" is not the party."""
    return all(
        child.lower in ("the", "said", "this") or phrase.first.i <= child.i
        for child in phrase.head.children
        if child.dep in ("det", "amod", "poss", "compound")
    )


def _terms_after(tree: Tree, bracket: Token) -> list[str]:
    """Those of '("Norvik" or the "Company")', or that of "(hereinafter the Seller)"."""
    inside = tree.tokens[bracket.i + 1 : bracket.i + _LONGEST_BRACKET]
    inside = inside[: next((n for n, token in enumerate(inside) if token.text == ")"), 0)]
    start = next((n for n, token in enumerate(inside) if token.lower not in _LEAD_IN), len(inside))
    marks = [n for n, token in enumerate(inside) if token.text in _QUOTES]
    if marks[:1] == [start]:
        runs = [inside[a + 1 : b] for a, b in zip(marks[::2], marks[1::2], strict=False)]
    else:
        runs = [inside[start:]] if inside and inside[0].lower.startswith("here") else []
    runs = [[token for token in run if token.lower != "the"] for run in runs]
    terms = [tree.words(run[0], run[-1]) for run in runs if 0 < len(run) <= _LONGEST_TERM]
    return [
        term.lower() if term.lower() in _PARTIES else term for term in terms if term[0].isupper()
    ]


def _party_before(tree: Tree, bracket: Token) -> Phrase | None:
    """The name before the bracket, or before the description that stands there."""
    start = max((t.i for t in tree.tokens[: bracket.i] if _parts_parties(tree, t)), default=0)
    names = [p for p in tree.phrases if p.form == "name" and start <= p.first.i < bracket.i]
    for name in names:
        if name.type != "Location" and _is_described(name):
            return name
    if not names or names[-1].last.i + 1 != bracket.i:
        return None
    # Neither 'Norvik and Halden (the "Parties")' nor 'the shares of Halden (the "Shares")' is Halden.
    is_partner = names[-1].head.dep == "conj" and len(names) > 1
    return None if is_partner or names[-1].preposition == "of" else names[-1]


def _is_described(name: Phrase) -> bool:
    """ "Norvik AB, a company based in Visby", or "Ilse Marr of Visby"."""
    following = name.tree.tokens[name.last.i + 1 : name.last.i + 3]
    if len(following) == 2 and following[0].text == ",":
        return following[1].lower in _DESCRIBING or following[1].tag == "VBN"
    return name.tree.after(name.last) == "of"


def _parts_parties(tree: Tree, token: Token) -> bool:
    """Whether the words about another party begin here."""
    is_after_term = token.text == ")" and tree.before(token) in _QUOTES
    return is_after_term or token.lower in ("between", ";")


def _party_beside(tree: Tree, word: Token) -> Phrase | None:
    """ "Petitioner Ilse Marr", "the defendant, Norvik AB," or "Ilse Marr (petitioner)"."""
    for name in tree.phrases:
        if name.form != "name" or name.text == word.text:
            continue
        head = name.head
        is_before = word.i + 1 == name.first.i and word.dep not in ("dobj", "dative", "pobj")
        is_apposed = (head.dep == "appos" and head.head is word) or (
            word.dep == "appos" and word.head is head
        )
        is_captioned = name.last.i + 2 == word.i and tree.before(word) == ","
        is_captioned = is_captioned and tree.after(word) in (",", ".", "", "v.")
        is_equated = word.dep == "nsubj" and head.dep == "attr" and head.head is word.head
        if is_equated or word is name.first:
            return name
        if name.type != "Location" and (is_before or is_apposed or is_captioned):
            return name
    return None
