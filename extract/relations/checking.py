"""Refuse definitions that could never match, and say why."""

import re
from collections.abc import Collection, Iterable

from extract.relations.definitions import (
    PLACE,
    TIME,
    DefinitionError,
    RelationType,
    Role,
    Wording,
    expanded,
)

_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
_SCHEMA = re.compile(r"[A-Za-z0-9]+")
_WIKIDATA = re.compile(r"[PQ][0-9]+")
_VERB_SLOTS = frozenset({"second", "bare", "maker", "couple"})
_NOUN_SLOTS = frozenset(
    "self owner noun about topic author firm predecessor implied brackets prefix verb actor".split()
)
# A noun has these only where it tells an event.
_EVENT_SLOTS = frozenset({"subject", "object"})


def check_type(name: str, kind: RelationType, entity_types: Collection[str]) -> None:
    try:
        _check(name, kind, entity_types)
    except DefinitionError as error:
        raise DefinitionError(f"[{name}] {error}") from error


def _check(name: str, kind: RelationType, entity_types: Collection[str]) -> None:
    for word in (name, *kind.roles):
        if not _NAME.fullmatch(word):
            raise DefinitionError(f"{word!r} must be a word in a to z, digits and _")
    if not kind.needs or not kind.wordings:
        raise DefinitionError("needs a role under `needs`, and a wording")
    _check_among((r for need in kind.needs for r in need.split()), _roles(kind), "role")
    _check_among(kind.identity, _roles(kind), "role")
    if kind.course:
        told = (wording.stage for wording in kind.wordings if wording.stage)
        _check_among([*kind.course, *told], kind.stages, "stage")
    tied_ones: list[RelationType | Role] = [kind, *kind.roles.values()]
    for tied in tied_ones:
        if not _SCHEMA.fullmatch(tied.schema or "a") or not _WIKIDATA.fullmatch(
            tied.wikidata or "P1"
        ):
            raise DefinitionError(
                '`schema` is a term such as "owns", and `wikidata` one such as "P127"'
            )
    for role in kind.roles.values():
        _check_among(role.kinds, entity_types, "kind")
        _check_lists((*role.through, *role.called, *role.never))
    for stage in kind.stages.values():
        _check_lists(stage)
    for wording in kind.wordings:
        _check_wording(wording, kind, entity_types)


def _check_wording(wording: Wording, kind: RelationType, entity_types: Collection[str]) -> None:
    if bool(wording.verbs) == bool(wording.nouns):
        raise DefinitionError("a wording has either `verbs` or `nouns`")
    for entries in (wording.verbs, wording.nouns, wording.unless, *wording.named.values()):
        _check_lists(entries)
    _check_among([*wording.parts, *wording.kinds, *wording.named], _roles(kind), "role")
    _check_among((k for kinds in wording.kinds.values() for k in kinds), entity_types, "kind")
    _check_among((r for need in wording.needs for r in need.split()), _roles(kind), "role")
    if not kind.course and (wording.refers_back or wording.only_back or wording.mutual):
        raise DefinitionError("`refers_back`, `only_back` and `mutual` need a `course`")
    of_verbs = _VERB_SLOTS if kind.course else _VERB_SLOTS | _EVENT_SLOTS
    for role, slots in (*wording.parts.items(), ("where", wording.where + wording.without)):
        steps = (step for slot in _each(slots) for step in slot.split("/"))
        _check_lists(tuple(word for step in steps for word in step.partition(":")[2].split(",")))
        firsts = {re.split("[/:]", slot)[0] for slot in _each(slots)}
        if misplaced := sorted(firsts & (_NOUN_SLOTS if wording.verbs else of_verbs)):
            other = "nouns" if wording.verbs else "verbs"
            raise DefinitionError(f"{role} = {misplaced[0]!r} is a slot of {other} only")


def _each(slots: str | tuple[str, ...]) -> list[str]:
    return (slots if isinstance(slots, str) else " ".join(slots)).split()


def _roles(kind: RelationType) -> set[str]:
    return {*kind.roles, TIME, PLACE}


def _check_among(used: Iterable[str], known: Collection[str], what: str) -> None:
    if unknown := sorted(set(used).difference(known)):
        raise DefinitionError(f"has no {what} {unknown[0]!r}; there are {', '.join(sorted(known))}")


def _check_lists(entries: tuple[str, ...]) -> None:
    try:
        expanded(entries)
    except KeyError as error:
        raise DefinitionError(f"there is no list @{error.args[0]}") from error
