"""The words that stand in a slot of a verb or a noun: its subject, its owner, what follows "for"."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from extract.clauses.clause import Clause, is_agent, obliques_under
from extract.facts.statements import Statement, alike, main_object
from extract.tree import Token, Tree

_MOST_DEPTH = 3


@dataclass(slots=True)
class Site:
    """A verb with its statement, or a noun with whom it describes."""

    tree: Tree
    word: Token
    clause: Clause | None = None
    statement: Statement | None = None
    bearers: list[Token] = field(default_factory=list)

    def in_slot(self, slot: str) -> list[Token]:
        """ "as/owner" is the owner of what follows "as"."""
        first, _, rest = slot.partition("/")
        found = self._of_verb(self.statement, first) if self.statement else self._of_noun(first)
        if rest:
            return [inner for token in found for inner in Site(self.tree, token).in_slot(rest)]
        return found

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
        word = "" if slot == "bare" else slot
        own = [t for o in clause.obliques if o.word == word for t in alike(o.head)]
        # The parser hangs a phrase on the noun before it as often as on the verb.
        nouns = [*statement.objects, *(o.head for o in clause.obliques)]
        later = (noun for noun in nouns if noun.i > clause.verb.i)
        return own + [token for noun in later for token in _nested(noun, slot, 1)]

    def _of_noun(self, slot: str) -> list[Token]:
        noun = self.word
        if slot == "self":
            return self.bearers
        if slot == "noun":
            return [noun]
        if slot == "owner":
            return _owners(noun)
        sharing = [noun, *(other for other in noun.conjuncts()[1:] if not noun.child("prep"))]
        own = [token for other in sharing for token in _nested(other, slot, _MOST_DEPTH)]
        carried = self.clause.obliques if self.clause else []
        return own or [token for o in carried if o.word == slot for token in alike(o.head)]


def _nested(noun: Token, preposition: str, depth: int) -> Iterator[Token]:
    for child in noun.children:
        if child.dep == "prep":
            for oblique in obliques_under(child):
                if oblique.word == preposition:
                    yield from alike(oblique.head)
                if depth < _MOST_DEPTH:
                    yield from _nested(oblique.head, preposition, depth + 1)


def _owners(noun: Token) -> list[Token]:
    """Norvik, in "Norvik's chairman", "the Norvik chairman" and "the founder and chairman of Norvik"."""
    own = list(_nested(noun, "of", _MOST_DEPTH))
    for child in noun.children:
        is_name = child.phrase is not None and child.phrase.form == "name"
        if child.dep == "poss" or (is_name and child.dep in ("compound", "nmod")):
            own += alike(child) if child.dep == "poss" else [child]
    if not own and noun.phrase and noun.phrase.of:
        return [noun.phrase.of.head]
    partners = [other for other in noun.first_conjunct().conjuncts() if other is not noun]
    if own or noun.child("prep") or not partners:
        return own
    later = next((other for other in partners if other.i > noun.i), None)
    if later and not later.child("det", "poss"):
        return list(_nested(later, "of", _MOST_DEPTH))
    first = noun.first_conjunct()
    is_bare = first is not noun and not noun.child("det")
    return [child for child in first.children if child.dep == "poss" and is_bare]
