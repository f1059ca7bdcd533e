"""Find the relations that a sentence tells."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice, product

from extract.clauses.clause import Clause
from extract.entities.dating import tells_when
from extract.facts.statements import MOST_SPLITS, Statement
from extract.relations.bearers import bearers
from extract.relations.definitions import PLACE, TIME, Catalogue, RelationType, Wording, expanded
from extract.relations.parties import filler, holds_word
from extract.relations.slots import Site
from extract.relations.stages import stage_of
from extract.tree import Phrase, Token, Tree

_USUAL_SLOTS = {TIME: "on in bare since from around", PLACE: "in at near"}
_LEAST_CONFIDENCE = 0.5

Part = tuple[str, Phrase]


@dataclass(slots=True, eq=False)
class Relation:
    """One telling of a relation. `clause` gives its factuality and speaker; with none it is so."""

    type: str
    tree: Tree
    parts: list[Part]
    stage: str | None
    clause: Clause | None
    statement: Statement | None


def relations_of(
    trees: list[Tree],
    statements: list[Statement],
    clauses: list[dict[Token, Clause]],
    catalogue: Catalogue,
) -> list[Relation]:
    """Those of a whole document. `clauses` are each tree's, by their verbs."""
    told = defaultdict(list)
    for statement in statements:
        told[statement.clause.tree].append(statement)
    return [
        relation
        for tree, verbal in zip(trees, clauses, strict=True)
        for relation in relations_in(tree, told[tree], verbal, catalogue)
    ]


def relations_in(
    tree: Tree, statements: list[Statement], clauses: dict[Token, Clause], catalogue: Catalogue
) -> list[Relation]:
    found = []
    for site, wordings in _sites(tree, statements, clauses, catalogue):
        for name, wording in wordings:
            kind = catalogue.types[name]
            for parts in _readings(site, kind, wording, clauses):
                stage = stage_of(site, kind, wording)
                found.append(Relation(name, tree, parts, stage, site.clause, site.statement))
    return _without_repeats(found)


def _sites(
    tree: Tree, statements: list[Statement], clauses: dict[Token, Clause], catalogue: Catalogue
) -> Iterator[tuple[Site, list[tuple[str, Wording]]]]:
    for statement in statements:
        clause = statement.clause
        wordings = catalogue.verbs.get(clause.action)
        if wordings and statement.confidence >= _LEAST_CONFIDENCE:
            yield Site(tree, clause.verb, clause, statement), wordings
    for phrase in tree.phrases:
        noun = phrase.head
        if phrase.form == "noun" and (wordings := catalogue.nouns.get(noun.lemma)):
            described = list(bearers(noun, clauses))
            telling = next((bearer.clause for bearer in described), None)
            own = [bearer.token for bearer in described if bearer.clause is telling]
            yield Site(tree, noun, telling, None, own or [noun]), wordings


def _readings(
    site: Site, kind: RelationType, wording: Wording, clauses: dict[Token, Clause]
) -> Iterator[list[Part]]:
    """One for each choice among the parties that a slot lists."""
    if wording.unless and _stands_beside(site, expanded(wording.unless)):
        return

    def fillers(role: str, slots: str) -> list[Phrase]:
        kinds = wording.kinds.get(role) or kind.role(role).kinds
        through, named = expanded(kind.role(role).through), expanded(wording.named.get(role, ()))
        for slot in slots.split():
            phrases = (filler(site.tree, t, kinds, through, clauses) for t in site.in_slot(slot))
            if fitting := [p for p in phrases if p and (not named or holds_word(p, named))]:
                return list(dict.fromkeys(fitting))
        return []

    choices: list[list[tuple[Part, ...]]] = []
    for role, slots in wording.parts.items():
        if isinstance(slots, str):
            choices.append([((role, phrase),) for phrase in fillers(role, slots)])
            continue
        sides = [fillers(role, side) for side in slots]
        pairs = combinations(sides[0], 2) if len(set(slots)) == 1 else product(*sides)
        choices.append([tuple((role, phrase) for phrase in pair) for pair in pairs])
    for role, slots in _USUAL_SLOTS.items():
        if role not in wording.parts and site.clause:
            usual = [p for p in fillers(role, slots) if role != TIME or tells_when(p, site.clause)]
            choices.append([((role, phrase),) for phrase in usual[:1]])
    for chosen in islice(product(*filter(None, choices)), MOST_SPLITS):
        parts = [part for group in chosen for part in group]
        if _is_whole(parts, kind):
            yield parts


def _stands_beside(site: Site, barred: frozenset[str]) -> bool:
    return any(child.lower in barred or child.lemma in barred for child in site.word.children)


def _is_whole(parts: list[Part], kind: RelationType) -> bool:
    """It has what it needs, and nobody stands in it twice."""
    roles = {role for role, _ in parts}
    things = {_thing(phrase) for _, phrase in parts}
    return len(things) == len(parts) and all(roles.intersection(n.split()) for n in kind.needs)


def _thing(phrase: Phrase) -> object:
    return phrase.referent or phrase


def _without_repeats(found: list[Relation]) -> list[Relation]:
    """A relation that two wordings tell is kept in its fullest form."""
    kept: list[tuple[Relation, set[tuple[str, object]]]] = []
    for relation in sorted(found, key=lambda r: (-len(r.parts), r.stage is None)):
        parts = {(role, _thing(phrase)) for role, phrase in relation.parts}
        if not any(other.type == relation.type and parts <= its for other, its in kept):
            kept.append((relation, parts))
    return [relation for relation, _ in kept]
