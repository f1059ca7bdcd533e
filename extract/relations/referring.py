"""What a document's tellings mean together: "the deal" is the one that it told of before."""

from collections.abc import Iterator
from dataclasses import replace

from extract.relations.definitions import COMPLETED, DESCRIBED, TIME, RelationType
from extract.relations.described import is_described
from extract.relations.firms import is_unit_of
from extract.relations.relation import Part, Relation, meets, thing_of

# A story's own deal is told by this sentence of its body.
_OPENING = 2
# Tellings further back than this are not looked at, which keeps the work linear.
_REMEMBERED = 30


def in_context(relations: list[Relation], kind: RelationType) -> list[Relation]:
    """The tellings of one type, in order. Those that lack a party get it, or are left out."""
    whole: list[Relation] = []
    # Who was named in tellings that came to nothing. "The deal" may be one of those.
    strays: set[object] = set()
    # What one wording reads in full, another need not look back for.
    settled = {r.clause for r in relations if r.is_whole and meets(r.parts, kind.identity)}
    first = relations[:_REMEMBERED]
    for relation in (_named_in_full(_as_best_known(r, first), first, kind) for r in relations):
        is_short = not relation.is_whole or not meets(relation.parts, kind.identity)
        may_refer = is_short and relation.may_refer and relation.clause not in settled
        meant = _meant(relation, whole[-_REMEMBERED:], kind) if may_refer else []
        if meant and (_parties(relation) or strays <= set().union(*map(_things, meant))):
            whole += [told for other in meant for told in _continued(relation, other, kind)]
        elif relation.is_whole:
            told = _with_opening_stage(relation, first, kind)
            whole.append(_as_first_told(told, whole[-_REMEMBERED:], kind))
        elif relation.tree.kind != "Title":
            strays |= _things(relation)
    kept = (r for r in _with_headline_checked(whole, kind) if not _is_reversed(r, whole, kind))
    return [_aligned(r, whole, kind) for r in kept if not _is_misresolved(r, whole, kind)]


def _is_misresolved(relation: Relation, others: list[Relation], kind: RelationType) -> bool:
    """Past a story's opening, an "it" that is sold is seldom the firm that the story has buying."""
    target = dict(relation.parts).get(DESCRIBED)
    if not target or target.form == "name" or not target.referent or not relation.tree.paragraph:
        return False
    if target.tree is not relation.tree or relation.tree.topic:
        return False
    roles = {
        _roles(o, kind).get(target.referent) for o in others[:_REMEMBERED] if o is not relation
    }
    is_buyer = kind.identity[0] in roles
    return DESCRIBED not in roles and (is_buyer or not meets(relation.parts, kind.identity))


def _as_best_known(relation: Relation, others: list[Relation]) -> Relation:
    """What the same buyer gets from the same seller may be named, or described first, elsewhere."""
    own = dict(relation.parts).get(DESCRIBED)
    if not own or not is_described(own) or _is_history(relation):
        return relation
    sides = {(role, thing_of(phrase)) for role, phrase in _parties(relation) if phrase is not own}
    targets = [
        target
        for other in others
        if other.tree.kind != "Title" and (other is relation or other.tree is not relation.tree)
        if sides <= {(role, thing_of(phrase)) for role, phrase in other.parts}
        if (target := dict(other.parts).get(DESCRIBED)) and not _is_history(other)
    ]
    best = min(targets, key=is_described, default=own)
    return replace(relation, parts=[(role, best if p is own else p) for role, p in relation.parts])


def _named_in_full(relation: Relation, others: list[Relation], kind: RelationType) -> Relation:
    """ "The sale of Halden", with no buyer, is the story's own sale of Halden Marine."""
    own = dict(relation.parts).get(DESCRIBED)
    if not own or not own.referent or meets(relation.parts, kind.identity):
        return relation
    targets = (dict(o.parts).get(DESCRIBED) for o in others if meets(o.parts, kind.identity))
    opening = f"{own.referent.label} "
    full = next(
        (t for t in targets if t and t.referent and t.referent.label.startswith(opening)), own
    )
    return replace(relation, parts=[(role, full if p is own else p) for role, p in relation.parts])


def _with_opening_stage(relation: Relation, others: list[Relation], kind: RelationType) -> Relation:
    """ "Norvik agreed to buy two firms. It will buy Halden and Tarn." Both are agreed."""
    if relation.stage or relation.factuality != "Planned" or relation.tree.paragraph != 1:
        return relation
    opening = [o for o in others if not o.tree.paragraph and o.tree.kind != "Title"]
    if relation.is_background or any(other.is_whole for other in opening):
        return relation
    ours = _roles(relation, kind).items()
    news = (o for o in opening if _identity(o, kind) and not o.is_background)
    same = (other for other in news if _roles(other, kind).items() <= ours)
    stage = next((other.stage for other in same if other.stage in kind.course[:-1]), None)
    return replace(relation, stage=stage)


def _as_first_told(relation: Relation, earlier: list[Relation], kind: RelationType) -> Relation:
    """A story says that a firm's unit buys, and then that the firm does. That is one deal."""
    ours = {role: phrase for role, phrase in relation.parts if role in kind.identity}
    for other in earlier:
        theirs = {role: phrase for role, phrase in other.parts if role in kind.identity}
        if other.tree.kind == "Title" or ours.keys() != theirs.keys() or len(ours) < 2:
            continue
        differing = [role for role in ours if thing_of(ours[role]) != thing_of(theirs[role])]
        if len(differing) == 1 and other.tree is not relation.tree:
            own, first = ours[differing[0]], theirs[differing[0]]
            is_kin = is_unit_of(own, first) or is_unit_of(first, own)
            if is_kin and differing[0] == kind.identity[0]:
                parts = [(role, first if p is own else p) for role, p in relation.parts]
                return replace(relation, parts=parts)
    return relation


def _is_reversed(relation: Relation, others: list[Relation], kind: RelationType) -> bool:
    """Where a pronoun has the buyer of a story bought by its target, the pronoun was misread."""
    if relation.is_mutual or all(phrase.form == "name" for _, phrase in _parties(relation)):
        return False
    same = (o for o in others[:_REMEMBERED] if _identity(o, kind) == _identity(relation, kind))
    first = next((o for o in same if not o.is_mutual and o.tree.kind != "Title"), None)
    is_aside = relation.is_background and len(_identity(relation, kind)) > 1
    return bool(first and is_aside and _roles(first, kind) != _roles(relation, kind))


def _roles(relation: Relation, kind: RelationType) -> dict[object, str]:
    return {thing_of(phrase): role for role, phrase in _parties(relation) if role in kind.identity}


def _aligned(relation: Relation, others: list[Relation], kind: RelationType) -> Relation:
    """Another sentence may say who buys whom in a merger, or that "its takeover" is still a plan."""
    is_bare = relation.is_background and not relation.stage and relation.factuality == "Asserted"
    if not is_bare and not relation.is_mutual:
        return relation
    same = [o for o in others[:_REMEMBERED] if _identity(o, kind) == _identity(relation, kind)]
    if is_bare and any(other.stage != COMPLETED for other in same if not other.is_background):
        relation = replace(relation, factuality="Planned")
    if relation.is_mutual and (plain := next((o for o in same if not o.is_mutual), None)):
        roles = _roles(plain, kind)
        parts = [(roles.get(thing_of(phrase), role), phrase) for role, phrase in relation.parts]
        return replace(relation, parts=parts, is_mutual=False)
    return relation


def _parties(relation: Relation) -> list[Part]:
    named = (part for part in relation.parts if part[1].form not in ("amount", "date"))
    return [part for part in named if part[0] != "place"]


def _things(relation: Relation) -> set[object]:
    return {thing_of(phrase) for _, phrase in _parties(relation)}


def _identity(relation: Relation, kind: RelationType) -> frozenset[object]:
    return frozenset(_roles(relation, kind))


def _meant(relation: Relation, earlier: list[Relation], kind: RelationType) -> list[Relation]:
    """The earlier tellings that this one goes on with, where that is plain."""
    directed = {_identity(other, kind) for other in earlier if not other.is_mutual}
    settled = (o for o in earlier if not o.is_mutual or _identity(o, kind) not in directed)
    fitting = [other for other in settled if _agrees(relation, other) and not _is_history(other)]
    if not _parties(relation):
        latest = [other for other in fitting if other.tree.number >= relation.tree.number - 1]
        opening = [other for other in fitting if other.tree.paragraph < _OPENING]
        if not opening and not latest:
            return []
    candidates = _fullest(fitting, kind)
    is_joint = len({other.clause for other in candidates}) == 1  # "Norvik and Rell bid for Halden"
    return candidates if is_joint else []


def _is_history(relation: Relation) -> bool:
    """ "Norvik, which it bought in 1985" is not "the deal"."""
    is_dated = any(role == TIME for role, _ in relation.parts)
    return (
        relation.stage == COMPLETED
        and relation.tree.paragraph > 0
        and (relation.is_background or is_dated)
    )


def _fullest(relations: list[Relation], kind: RelationType) -> list[Relation]:
    """One telling for each thing that is told of."""
    kept: list[Relation] = []
    ranked = sorted(
        relations,
        key=lambda r: (-len(_identity(r, kind)), r.tree.kind == "Title", r.is_mutual, r.is_partial),
    )
    for relation in ranked:
        if not any(_identity(relation, kind) <= _identity(other, kind) for other in kept):
            kept.append(relation)
    return kept


def _agrees(relation: Relation, other: Relation) -> bool:
    if relation.is_mutual or (other.is_mutual and len(_parties(relation)) < 3):
        return _things(relation) <= _things(other)
    parts = {(role, thing_of(phrase)) for role, phrase in _parties(other)}
    return all((role, thing_of(phrase)) in parts for role, phrase in _parties(relation))


def _continued(relation: Relation, meant: Relation, kind: RelationType) -> Iterator[Relation]:
    """With the earlier parties, if it adds a stage or a figure to them."""
    figures = [part for part in relation.parts if part not in _parties(relation)]
    is_news = relation.stage and not relation.is_background
    is_turned = meant.is_mutual and not relation.is_mutual and bool(_parties(relation))
    if is_news or is_turned or any(role != TIME for role, _ in figures) or relation.is_whole:
        own = {thing_of(phrase): phrase for _, phrase in _parties(relation)}
        parties = [(role, own.get(thing_of(phrase), phrase)) for role, phrase in _parties(meant)]
        if is_turned and not set(_parties(relation)) <= set(parties):
            (one, first), (other, second), *rest = parties
            parties = [(one, second), (other, first), *rest]
        is_told = relation.stage or (relation.factuality != "Asserted" and relation.statement)
        is_open = meant.stage in kind.course[:-1]
        inherited = "Planned" if is_open else meant.factuality
        yield replace(
            relation,
            parts=parties + figures,
            factuality=relation.factuality if is_told else inherited,
            is_partial=relation.is_partial or meant.is_partial,
            is_mutual=meant.is_mutual and not is_turned,
        )


def _with_headline_checked(relations: list[Relation], kind: RelationType) -> Iterator[Relation]:
    """A headline says "buys" for "agreed to buy", and a parent's name for its unit's.

    So it stands only where the body names just the same parties, or none of them and opens with
    no deal of its own.
    """
    body = [relation for relation in relations if relation.tree.kind != "Title"]
    has_lead = any(other.tree.paragraph == 0 and not other.is_background for other in body)
    for relation in relations:
        if relation.tree.kind != "Title":
            yield relation
        elif same := next((other for other in body if _agrees(relation, other)), None):
            if relation.stage != COMPLETED and len(_parties(relation)) > 1:
                yield replace(relation, is_partial=same.is_partial)
        elif not has_lead and all(_things(relation).isdisjoint(_things(other)) for other in body):
            if meets(relation.parts, kind.identity) and all(map(_is_in_body, _parties(relation))):
                yield relation


def _is_in_body(part: Part) -> bool:
    """A title's capitals make names of plain words."""
    referent, tree = part[1].referent, part[1].tree
    is_shouted = tree.source.isupper()
    if referent and referent.type == "Location":  # "Spain" may be any of its firms.
        return False
    return not is_shouted or bool(referent and any(p.tree is not tree for p in referent.phrases))
