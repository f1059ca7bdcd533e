"""The working form of a parsed sentence: linked tokens, and the phrases found over them."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from extract.annotations import Amount, Form, Kind, Period, Scope
from extract.lexicon.known import demonyms
from extract.parsing import Parsed

NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS"})
FINITE_TAGS = frozenset({"VBD", "VBZ", "VBP"})
PROPER_TAGS = frozenset({"NNP", "NNPS"})
SUBJECT_LABELS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass"})


class Token:
    """A word. A root is its own head. `phrase` is set on the head of a phrase only."""

    __slots__ = (
        "children", "dep", "end", "head", "i", "lemma", "lower", "phrase", "start", "tag", "text",
    )  # fmt: skip

    def __init__(self, i: int, start: int, text: str, lemma: str, tag: str, dep: str) -> None:
        self.i = i
        self.start = start
        self.end = start + len(text)
        self.text = text
        self.lower = text.lower()
        self.lemma = lemma.lower()
        self.tag = tag
        self.dep = dep
        self.head = self
        self.children: list[Token] = []
        self.phrase: Phrase | None = None

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}/{self.dep}>{self.head.text}"

    def child(self, *labels: str) -> Token | None:
        for child in self.children:
            if child.dep in labels:
                return child
        return None

    def is_in_phrase(self) -> bool:
        return (self.head if self.dep == "flat" else self).phrase is not None

    def has_tense(self) -> bool:
        """Of its own, or through an auxiliary."""
        return self.tag in FINITE_TAGS or any(
            c.dep in ("aux", "auxpass") and c.tag not in ("TO", "VBG") for c in self.children
        )

    def has_word(self, lowers: Container[str]) -> bool:
        for child in self.children:  # noqa: SIM110 (a generator costs more than the search)
            if child.lower in lowers:
                return True
        return False

    def subtree(self) -> list[Token]:
        """This token and all below it, in no set order."""
        found = [self]
        for token in found:
            found += token.children
        return found

    def ancestors(self) -> Iterator[Token]:
        token = self
        while token.head is not token:
            token = token.head
            yield token

    def depth(self) -> int:
        token, depth = self, 0
        while token.head is not token:
            token, depth = token.head, depth + 1
        return depth

    def conjuncts(self) -> list[Token]:
        """This token and those coordinated after it."""
        found = [self]
        for token in found:
            for child in token.children:
                if child.dep == "conj":
                    found.append(child)
        return found

    def first_conjunct(self) -> Token:
        token = self
        while token.dep == "conj":
            token = token.head
        return token

    def attach(self, head: Token, dep: str) -> None:
        """Move this token under `head`. Itself makes it a root.

        Under a word below it, it would close a loop that no walk leaves, so it stays where it is.
        """
        if self.children and self in head.ancestors():
            return
        if self.head is not self:
            self.head.children.remove(self)
        self.head, self.dep = head, dep
        if head is not self:
            head.children.append(self)
            head.children.sort(key=position)


position: Callable[[Token], int] = attrgetter("i")


@dataclass(slots=True, eq=False)
class Referent:
    """What the phrases of one chain stand for."""

    key: str
    label: str
    type: str
    scope: Scope
    gender: str | None = None
    phrases: list[Phrase] = field(default_factory=list)
    # The other names that the text states to be this one's.
    stated: list[str] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Phrase:
    """A mention in the making. `first` and `last` are its edge tokens."""

    tree: Tree
    head: Token
    first: Token
    last: Token
    form: Form
    type: str
    referent: Referent | None = None
    antecedent: Phrase | None = None
    # The chance that a pronoun stands for its referent.
    reference_chance: float = 1.0
    attributes: list[str] = field(default_factory=list)
    quantifier: str | None = None
    preposition: str | None = None
    role: str | None = None
    honorific: str | None = None
    ticker: str | None = None
    of: Phrase | None = None
    amount: Amount | None = None
    period: Period | None = None
    # What the words stand for, where the sentence shortens it: "Tom and Ben Marr", "Calif."
    full_name: str | None = None
    region: str | None = None
    # The end of "Madison, Wisconsin", which English writes as one name.
    address_end: int | None = None
    # One that is no phrase itself: "Bobby Tarvik", from 'Robert "Bobby" Tarvik'.
    other_name: str | None = None
    # Those of "their son", where the sentence does not name them.
    parents: tuple[Phrase, ...] = ()

    @property
    def tokens(self) -> list[Token]:
        return self.tree.tokens[self.first.i : self.last.i + 1]

    @property
    def name(self) -> str:
        """The words, or for an adjective such as "French" its country."""
        if self.full_name:
            return self.full_name
        text = self.text
        return demonyms().get(text, text) if self.type == "Location" else text

    @property
    def text(self) -> str:
        first, last = self.first, self.last
        return first.text if first is last else self.tree.words(first, last)


class ParseChances(NamedTuple):
    """For each token, how sure the parser was of its arc, its tag and its place in a name."""

    arcs: Sequence[float] = ()
    tags: Sequence[float] = ()
    names: Sequence[float] = ()
    by_large_model: bool = False


@dataclass(slots=True, eq=False)
class Tree:
    """A sentence. `source` is the text or title, and `reading` what the parser saw of it."""

    source: str
    reading: str
    start: int
    end: int
    paragraph: int
    kind: Kind
    tokens: list[Token]
    names: list[tuple[int, int, str]]
    number: int = 0
    phrases: list[Phrase] = field(default_factory=list)
    speaker: Phrase | None = None
    speaker_is_guess: bool = False
    # The thing that the text opened by defining.
    topic: Phrase | None = None
    # The day on which these words were written. Quoted mail has its own, or none.
    published: date | None = None
    chances: ParseChances = ParseChances()  # noqa: RUF009

    def words(self, first: Token, last: Token) -> str:
        if first is last:
            return first.text
        return " ".join(self.reading[first.start : last.end].split())

    def before(self, token: Token) -> str:
        return self.tokens[token.i - 1].lower if token.i else ""

    def after(self, token: Token) -> str:
        return self.tokens[token.i + 1].lower if token.i + 1 < len(self.tokens) else ""

    def fuse(self, first: int, end: int, form: Form, type_: str) -> Phrase:
        """Make the tokens one phrase that hangs together in the tree, so no rule splits it."""
        inside = self.tokens[first:end]
        head = inside[0]
        if len(inside) > 1:
            tops = [t for t in inside if t.head is t or not first <= t.head.i < end]
            head = min(reversed(tops), key=Token.depth) if len(tops) > 1 else tops[0]
            for token in inside:
                if token is not head:
                    for child in [c for c in token.children if not first <= c.i < end]:
                        child.attach(head, child.dep)
                    token.attach(head, "flat")
        head.phrase = Phrase(self, head, inside[0], inside[-1], form, type_)
        return head.phrase


def untie(tree: Tree) -> None:
    """Break the cycles of a tree that is done with. That frees it far quicker than the collector."""
    for token in tree.tokens:
        del token.head, token.phrase
    for phrase in tree.phrases:
        phrase.referent = phrase.antecedent = phrase.of = None
        phrase.parents = ()
    tree.phrases, tree.speaker, tree.topic = [], None, None


def link_tokens(parsed: Parsed, first: int, end: int, reading: str, offset: int) -> list[Token]:
    """Tokens for a run of a parse, placed by finding each word in `reading` from `offset`."""
    words, lemmas, tags, labels = parsed.words, parsed.lemmas, parsed.tags, parsed.labels
    tokens = []
    for n in range(first, end):
        start = reading.find(words[n], offset)
        tokens.append(token := Token(n - first, start, words[n], lemmas[n], tags[n], labels[n]))
        offset = token.end
    for token, head in zip(tokens, parsed.heads[first:end], strict=True):
        if head - first != token.i:
            token.head = tokens[head - first]
            token.head.children.append(token)
    return tokens
