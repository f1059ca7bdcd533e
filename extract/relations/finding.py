"""Find the relations that a document tells."""

from collections import defaultdict
from collections.abc import Iterator

from extract.clauses.clause import Clause, enclosing
from extract.entities.dating import tells_when
from extract.facts.statements import Statement
from extract.facts.statements import statements as statements_of
from extract.factuality.judging import judge
from extract.relations.definitions import TIME, Catalogue, RelationType, Wording
from extract.relations.in_view import firms_in_view
from extract.relations.progress import progress_of
from extract.relations.readings import Reader, fits
from extract.relations.referring import in_context
from extract.relations.relation import Part, Relation, meets, thing_of
from extract.relations.scenes import Scene
from extract.relations.slots import Site
from extract.relations.stages import state_of
from extract.relations.verbless import Sites, verbless_sites
from extract.tree import Phrase, Token, Tree

Wordings = list[tuple[str, Wording]]
_LEAST_CONFIDENCE = 0.3
_OPENING_SENTENCES = 4
_HIRING = frozenset({"hire", "retain", "engage", "mandate"})
_GUESSED_SUBJECTS = ("purpose", "open pcomp", "open advcl")


def relations_of(
    trees: list[Tree],
    statements: list[Statement],
    clauses: list[dict[Token, Clause]],
    catalogue: Catalogue,
) -> list[Relation]:
    """In the order of their sentences. `clauses` are each tree's, by their verbs."""
    told = defaultdict(list)
    for statement in statements:
        told[statement.clause.tree].append(statement)
    by_type = defaultdict(list)
    opening = [tree for tree in trees if tree.kind == "Prose"][:_OPENING_SENTENCES]
    for tree, verbal, firm in zip(trees, clauses, firms_in_view(trees), strict=True):
        following = opening[1:] if tree in opening[:1] else []
        for relation in _relations_in(tree, told[tree], verbal, catalogue, firm, following):
            by_type[relation.type].append(relation)
    by_tree = defaultdict(list)
    for name, relations in by_type.items():
        kind = catalogue.types[name]
        for relation in in_context(relations, kind) if kind.course else relations:
            by_tree[relation.tree].append(relation)
    return [r for tree in trees if tree in by_tree for r in _without_repeats(by_tree[tree])]


def _relations_in(
    tree: Tree,
    statements: list[Statement],
    clauses: dict[Token, Clause],
    catalogue: Catalogue,
    firm: Phrase | None,
    following: list[Tree],
) -> Iterator[Relation]:
    sites = [
        *_verbal_sites(tree, statements, clauses, catalogue),
        *verbless_sites(tree, clauses, catalogue),
    ]
    for site, wordings in sorted(sites, key=lambda found: found[0].word.i):
        site.firm, site.following = firm, following
        plain, event = Scene(site, clauses), None
        for name, wording in wordings:
            kind, scene = catalogue.types[name], plain
            if kind.course and not site.statement:
                if site.prefix or not _is_one_event(site.word, wording):
                    continue
                scene = event = event or _event_scene(site, statements, clauses)
            if fits(scene, wording):
                yield from _tellings(scene, name, kind, wording)


def _verbal_sites(
    tree: Tree, statements: list[Statement], clauses: dict[Token, Clause], catalogue: Catalogue
) -> Sites:
    told = {statement.clause.verb for statement in statements}
    for statement in statements:
        clause = statement.clause
        wordings = catalogue.verbs.get(clause.action)
        if wordings and not _is_misled(clause):
            if clause.rule == "event":  # A type that lists the noun reads it as that.
                own = {name for name, _ in catalogue.nouns.get(clause.verb.lemma, ())}
                wordings = [(name, wording) for name, wording in wordings if name not in own]
            if statement.confidence < _LEAST_CONFIDENCE:
                wordings = _of_events(wordings, catalogue)
            yield Site(tree, clause.verb, clause, statement), wordings
    for verb, clause in clauses.items():
        if verb not in told and (wordings := catalogue.verbs.get(clause.action)):
            for statement in [] if _is_misled(clause) else statements_of(clause):
                yield Site(tree, verb, clause, statement), _of_events(wordings, catalogue)


def _of_events(wordings: Wordings, catalogue: Catalogue) -> Wordings:
    """Two named firms around "acquire" tell a deal, however unsure the parser was of the rest."""
    return [(name, wording) for name, wording in wordings if catalogue.types[name].course]


def _is_misled(clause: Clause) -> bool:
    """In "was formed by Norvik to buy Halden", Norvik is only taken for the buyer."""
    governor = clause.governor
    if governor and governor.action in _HIRING:  # And whoever is hired to sell it does not own it.
        return True
    return clause.rule in _GUESSED_SUBJECTS and bool(governor and governor.passive)


def _is_one_event(noun: Token, wording: Wording) -> bool:
    """ "Sales of Halden" are its turnover, and "the offers" are not the one that was told of."""
    return noun.tag != "NNS" or not (
        noun.lemma == "sale" or (wording.mutual and wording.stage) or wording.only_back
    )


def _event_scene(site: Site, statements: list[Statement], clauses: dict[Token, Clause]) -> Scene:
    """A noun that gave no fact is judged here, as one that did was."""
    noun = site.word
    events = (s for s in statements if s.clause.verb is noun and s.clause.rule == "event")
    statement = next(events, None)
    if statement:
        event = statement.clause
    else:
        event = Clause(site.tree, noun, "event", implied=noun.lemma)
        judge(event, clauses, [])
    plain = Site(site.tree, noun, bearers=[noun], around=enclosing(noun, clauses))
    plain.following = site.following
    return Scene(plain, clauses, event, statement)


def _tellings(scene: Scene, name: str, kind: RelationType, wording: Wording) -> Iterator[Relation]:
    site, reader = scene.site, Reader(scene, kind, wording)
    for parts, is_partial in reader.readings():
        is_whole = meets(parts, (*kind.needs, *wording.needs)) and not wording.only_back
        may_refer = (wording.refers_back or wording.only_back) and reader.leaves_open(parts)
        if is_whole or may_refer or (kind.course and parts):
            progress = (progress_of if kind.course else state_of)(scene, kind, wording)
            yield Relation(
                name,
                site.tree,
                _dated_by(progress.told_by, parts) if progress.told_by else parts,
                progress.stage,
                progress.factuality,
                scene.event or site.clause,
                scene.told or site.statement,
                is_partial=is_partial,
                is_mutual=wording.mutual,
                is_background=progress.is_background,
                is_whole=is_whole,
                may_refer=may_refer,
            )


def _dated_by(clause: Clause, parts: list[Part]) -> list[Part]:
    """The time is that of the stage: of the agreeing, in "agreed in May to buy it in June"."""
    phrases = (o.head.phrase for o in clause.obliques if o.word in ("", "on", "in"))
    days = [p for p in phrases if p and p.period and tells_when(p, clause)]
    return [part for part in parts if part[0] != TIME] + [(TIME, day) for day in days[:1]]


def _without_repeats(found: list[Relation]) -> list[Relation]:
    """A relation that two wordings tell is kept in its fullest form."""
    kept: list[tuple[Relation, set[tuple[str, object]]]] = []
    for relation in sorted(found, key=lambda r: (-len(r.parts), r.stage is None)):
        parts = {("" if relation.is_mutual else r, thing_of(p)) for r, p in relation.parts}
        if not any(
            other.type == relation.type and parts <= its and not _goes_further(relation, other)
            for other, its in kept
        ):
            kept.append((relation, parts))
    return [relation for relation, _ in kept]


def _goes_further(relation: Relation, other: Relation) -> bool:
    """The second half of "Norvik bid $4 for Halden, which rejected the offer"."""
    is_news = relation.may_refer and not relation.is_background
    return is_news and relation.stage not in (None, other.stage)
