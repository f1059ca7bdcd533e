"""A clause: a predicate with its grammatical subject, objects and modifiers."""

from __future__ import annotations

from dataclasses import dataclass, field

from extract.annotations import Factuality, State
from extract.lexicon import words
from extract.tree import Phrase, Token, Tree

_IDIOMS = words("idioms")
_WEAKNESS = {"Asserted": 0, "Planned": 1, "Possible": 2, "Cancelled": 3, "Denied": 4}


@dataclass(slots=True, eq=False)
class Oblique:
    """A prepositional phrase, or a bare one such as "last week" with no preposition."""

    preposition: Token | None
    head: Token

    @property
    def word(self) -> str:
        """The preposition in lower case, or nothing."""
        return self.preposition.lower if self.preposition else ""


@dataclass(slots=True, eq=False)
class Clause:
    """One predicate. `rule` names the construction that gave it its subject."""

    tree: Tree
    verb: Token
    rule: str
    subject: Token | None = None
    passive: bool = False
    auxiliaries: list[Token] = field(default_factory=list)
    objects: list[Token] = field(default_factory=list)
    obliques: list[Oblique] = field(default_factory=list)
    complement: Token | None = None
    # The verb that a noun or a comma stands for, where the sentence has none.
    implied: str | None = None
    # The predicate's words, where the sentence leaves some out: "did not pay" for "did not".
    rebuilt: str | None = None
    # Whether the subject acts without its conjuncts.
    subject_is_alone: bool = False
    state: State = "Ongoing"
    factuality: Factuality = "Asserted"
    negated: bool = False
    modality: str | None = None
    speaker: Phrase | None = None
    # Whether the speaker is only taken over from a neighbouring sentence.
    speaker_is_guess: bool = False
    governor: Clause | None = None

    @property
    def action(self) -> str:
        """The lemma, with the particle of a phrasal verb."""
        if self.implied:
            return self.implied
        lemma = "be" if self.verb.lemma in ("'s", "'re", "'m") else self.verb.lemma
        particle = self.verb.child("prt")
        return f"{lemma} {particle.lower}" if particle else lemma

    @property
    def is_infinitive(self) -> bool:
        return bool(self.auxiliaries) and "TO" in [word.tag for word in self.auxiliaries]

    @property
    def agent(self) -> Token | None:
        """Who acts, also in a passive clause."""
        if not self.passive:
            return self.subject
        return next((o.head for o in self.obliques if is_agent(o)), None)

    def weaken(self, factuality: Factuality, modality: str | None) -> None:
        if _WEAKNESS[factuality] >= _WEAKNESS[self.factuality]:
            self.factuality = factuality
            self.modality = modality or self.modality


def is_agent(oblique: Oblique) -> bool:
    word, phrase = oblique.preposition, oblique.head.phrase
    if not word or word.lower != "by" or oblique.head.dep != "pobj":
        return False
    return not phrase or phrase.form not in ("date", "amount")


def enclosing(token: Token, clauses: dict[Token, Clause]) -> Clause | None:
    while token.head is not token:
        token = token.head
        if token in clauses:
            return clauses[token]
    return None


def obliques_under(preposition: Token) -> list[Oblique]:
    found = []
    for child in preposition.children:
        if f"{preposition.lower} {child.lower}" in _IDIOMS and not child.child(
            "prep", "acl", "amod"
        ):
            continue
        is_quality = child.dep == "amod" and child.i > preposition.i  # "Seen as fair"
        if child.dep == "pobj" or is_quality or (child.dep == "pcomp" and child.tag != "IN"):
            found.append(Oblique(preposition, child))
        elif child.dep in ("prep", "conj", "pcomp") and child.tag in ("IN", "TO"):
            found.extend(obliques_under(child))
    return found
