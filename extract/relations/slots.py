"""The words that stand in a slot of a verb or a noun: its subject, its owner, what follows "for".

A slot is one step, or several joined by "/": "as/owner" is the owner of what follows "as". A step
can be narrowed to some words: "object:career,@posts/with". These are the steps:

    any preposition   what follows it
    subject, object   of a verb: who acts and what is acted on, also in the passive
    second            of a verb: its other object
    bare              of a verb: a date or a place with no preposition
    self              of a noun: whom it describes. Of a name: that name.
    noun              the noun itself
    modifier          the words that stand before it: "chief", in "chief executive"
    alone             the noun itself, if it is not said to be anyone's
    owner             whose it is: "Norvik's chairman", "the chairman of Norvik"
    implied           whose it must be, if that is not said: "Norvik named Marr chairman"
    brackets          the name in brackets after it

In "Oslo-based" and "Norvik-owned", the name is in the slots "subject", "in" and "at".
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from extract.clauses.clause import Clause, is_agent, obliques_under
from extract.facts.statements import Statement, alike, main_object
from extract.relations.definitions import expanded
from extract.relations.owners import owners, sharing_with
from extract.relations.titles import field_of, is_field, name_around, partner_before, title_at
from extract.tree import Token, Tree

_MOST_DEPTH = 3
_SLOTS_OF_A_PREFIX = frozenset({"subject", "in", "at"})


@dataclass(slots=True)
class Site:
    """A verb with its statement, or a noun with whom it describes."""

    tree: Tree
    word: Token
    clause: Clause | None = None
    statement: Statement | None = None
    bearers: list[Token] = field(default_factory=list)
    # The name that is hyphenated to a participle.
    prefix: Token | None = None
    # The clause that a noun stands in, also where that says something else.
    around: Clause | None = None

    def in_slot(self, slot: str) -> list[Token]:
        first, _, rest = slot.partition("/")
        step, _, wanted = first.partition(":")
        if self.statement:
            found = self._of_verb(self.statement, step)
        else:
            found = self._of_participle(self.prefix, step) if self.prefix else self._of_noun(step)
        if wanted:
            lemmas = expanded(tuple(wanted.split(",")))
            found = [token for token in found if token.lemma in lemmas or token.lower in lemmas]
        if rest:
            return [inner for token in found for inner in Site(self.tree, token).in_slot(rest)]
        return found

    def qualifiers(self) -> list[str]:
        """The words before a noun that are no part of what it names: "former", "proposed"."""
        own = [child.lower for child in self.word.children if child.dep in ("amod", "advmod")]
        if self.statement or self.prefix:
            return []
        title = title_at(self.tree, self.word)
        partner = partner_before(self.tree, title)
        shared = title_at(self.tree, partner).qualifiers if partner else []
        return [*own, *title.qualifiers, *shared]

    def _of_verb(self, statement: Statement, slot: str) -> list[Token]:
        clause = statement.clause
        if slot == "subject":
            agents = (t for o in clause.obliques if is_agent(o) for t in alike(o.head))
            return list(agents) if clause.passive else statement.subjects
        if slot == "object":
            return statement.subjects if clause.passive else statement.objects
        if slot == "second":
            first = None if clause.passive else main_object(clause)
            return [token for token in clause.objects if token is not first]
        if slot == "implied":
            return _speaker(clause)
        word = "" if slot == "bare" else slot
        own = [t for o in clause.obliques if o.word == word for t in alike(o.head)]
        # The parser hangs a phrase on the noun before it as often as on the verb.
        nouns = [*statement.objects, *(o.head for o in clause.obliques)]
        later = (noun for noun in nouns if noun.i > clause.verb.i)
        return own + [token for noun in later for token in _nested(noun, slot, 1)]

    def _of_participle(self, prefix: Token, slot: str) -> list[Token]:
        if slot == "object":
            return self.bearers
        return [prefix] if slot in _SLOTS_OF_A_PREFIX else []

    def _of_noun(self, slot: str) -> list[Token]:
        noun, tree = self.word, self.tree
        if slot == "self":
            return self.bearers
        if slot == "noun":
            return [noun]
        if slot == "modifier":
            return tree.tokens[max(min(title_at(tree, noun).first.i, noun.i - 1), 0) : noun.i]
        if slot == "owner":
            return owners(tree, noun)
        if slot == "alone":
            return [] if owners(tree, noun) else [noun]
        if slot == "implied":
            return [] if owners(tree, noun) else self._implied()
        if slot == "brackets":
            return [c for c in noun.children if c.dep == "appos" and _is_bracketed(tree, c)]
        sharing = [noun] if noun.child("prep") or name_around(noun) else sharing_with(noun)
        own = [token for other in sharing for token in _nested(other, slot, _MOST_DEPTH)]
        word = "" if slot == "bare" else slot
        obliques = self.clause.obliques if self.clause else []
        carried = [token for o in obliques if o.word == word for token in alike(o.head)]
        part = field_of(tree, noun)
        return [token for token in own or carried if token is not part and not is_field(token)]

    def _implied(self) -> list[Token]:
        """Who gives or takes the office, what is joined or left, or else who tells of it."""
        clause = self.clause
        parties = [clause.agent, main_object(clause)] if clause else []
        others = [t for t in parties if t and t is not self.word and t not in self.bearers]
        return others or _speaker(clause or self.around)


def _speaker(clause: Clause | None) -> list[Token]:
    speaker = clause.speaker if clause else None
    return [speaker.head] if clause and speaker and speaker.tree is clause.tree else []


def _is_bracketed(tree: Tree, head: Token) -> bool:
    name = name_around(head)
    return name is not None and (tree.before(name.first), tree.after(name.last)) == ("(", ")")


def _nested(noun: Token, preposition: str, depth: int) -> Iterator[Token]:
    for child in noun.children:
        if child.dep == "prep":
            for oblique in obliques_under(child):
                if oblique.word == preposition:
                    yield from alike(oblique.head)
                if depth < _MOST_DEPTH:
                    yield from _nested(oblique.head, preposition, depth + 1)
