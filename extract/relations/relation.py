"""One telling of a relation, while it is still tied to its sentence's phrases."""

from dataclasses import dataclass

from extract.annotations import Factuality
from extract.clauses.clause import Clause
from extract.facts.statements import Statement
from extract.tree import Phrase, Tree

Part = tuple[str, Phrase]


@dataclass(slots=True, eq=False)
class Relation:
    """`clause` gives its speaker. `StoredRelation` explains the marks."""

    type: str
    tree: Tree
    parts: list[Part]
    stage: str | None
    factuality: Factuality
    clause: Clause | None
    statement: Statement | None
    is_partial: bool = False
    is_mutual: bool = False
    is_background: bool = False
    # It has all that it needs in its own sentence.
    is_whole: bool = True
    # Nothing stands where its missing parties would, so they may be an earlier telling's.
    may_refer: bool = False


def thing_of(phrase: Phrase) -> object:
    """What makes two phrases the same part."""
    return phrase.referent or (phrase.first, phrase.last)


def meets(parts: list[Part], needs: tuple[str, ...]) -> bool:
    roles = {role for role, _ in parts}
    return all(roles.intersection(need.split()) for need in needs)
