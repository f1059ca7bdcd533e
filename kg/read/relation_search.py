"""Find the relations that match an analyst's filters."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice

from extract.annotations import ROLES
from extract.relations.definitions import CALLED_OFF, RelationType
from kg.errors import NotFoundError, UsageError
from kg.index.table import all_of
from kg.options import RelationFilter, check_slice
from kg.rdf.terms import local_name
from kg.read.fact_search import action_labels, checked_factualities
from kg.read.matches import NameMatch
from kg.read.names import match_name
from kg.read.relations import Relation, relation_of
from kg.relations.course import ASSERTED, DENIED, PLANNED, POSSIBLE
from kg.relations.plan import plan_of
from kg.relations.row import Row, Telling
from kg.store.snapshot import Snapshot

Test = Callable[[Telling], bool]


class FoundRelations(list[Relation]):
    """`names` says which entity each name was taken for."""

    names: Sequence[NameMatch] = ()


def find_relations(
    snapshot: Snapshot, wanted: RelationFilter, limit: int | None = None, offset: int = 0
) -> FoundRelations:
    """The rows that match, those of the most documents first. Each is whole, with all its sources."""
    check_slice(limit, offset)
    search = RelationSearch(snapshot, wanted)
    page = islice(search.rows(), offset, None if limit is None else offset + limit)
    found = FoundRelations(search.relations(page))
    found.names = search.names
    return found


class RelationSearch:
    """A filter, checked, and with its names looked up."""

    def __init__(self, snapshot: Snapshot, wanted: RelationFilter) -> None:
        types, table = snapshot.settings.relation_types(), snapshot.relations
        filters = [table.any_of("shown", _checked(wanted.type, list(types), "type") or types)]
        self._statuses = _checked(wanted.status, _statuses(types), "status")
        matches = {
            field: [match_name(snapshot, name) for name in names]
            for field in ("entity", *ROLES)
            if (names := getattr(wanted, field))
        }
        slugs = {f: {local_name(m.taken.iri) for m in taken} for f, taken in matches.items()}
        filters += (
            table.any_of("party" if f == "entity" else "named", s) for f, s in slugs.items()
        )
        filters += [table.term("disputed", True)] if wanted.disputed else []
        self.names = [match for taken in matches.values() for match in taken]
        self._snapshot, self._query = snapshot, all_of(filters)
        self._tests = list(_tests(snapshot, wanted, slugs, types))
        self._plans = {name: plan_of(kind) for name, kind in types.items()}

    def passes(self, telling: Telling) -> bool:
        return all(test(telling) for test in self._tests)

    def rows(self) -> Iterator[Row]:
        """Those of the most documents first."""
        for row in self._snapshot.relations.ranked(self._query):
            has_status = not self._statuses or row.status in self._statuses
            if has_status and any(map(self.passes, row.tellings)):
                yield row

    def relation(self, row: Row) -> Relation:
        return relation_of(row, self._plans[row.type], self._snapshot.settings.base)

    def relations(self, rows: Iterable[Row]) -> list[Relation]:
        return list(map(self.relation, rows))


def relation_at(snapshot: Snapshot, iri: str) -> Relation:
    table = snapshot.relations
    for row in table.rows(table.term("slug", iri.removeprefix(snapshot.iri("relation", "")))):
        if row.status:
            plan = plan_of(snapshot.settings.relation_types()[row.type])
            return relation_of(row, plan, snapshot.settings.base)
    raise NotFoundError(f"The graph has no relation {iri}.")


def _checked(given: Sequence[str], known: list[str], what: str) -> list[str]:
    names = [" ".join(name.lower().split()) for name in given]
    if unknown := [name for name in names if name not in known]:
        raise UsageError(f"{unknown[0]!r} is no {what}. Choose from: {', '.join(sorted(known))}.")
    return names


def _statuses(types: Mapping[str, RelationType]) -> list[str]:
    stages = {stage for kind in types.values() for stage in (*kind.stages, *kind.course)}
    stages.update(w.stage for kind in types.values() for w in kind.wordings if w.stage)
    return list(stages | {CALLED_OFF, ASSERTED, PLANNED, POSSIBLE, DENIED})


def _tests(
    snapshot: Snapshot,
    wanted: RelationFilter,
    slugs: dict[str, set[str]],
    types: Mapping[str, RelationType],
) -> Iterator[Test]:
    """One source must pass them all."""

    def has_side(side: str, place: int) -> Test:
        """A type's first role acts, and its second is acted on, however the sentence puts it."""
        roles = {name: list(kind.roles)[: place + 1][-1] for name, kind in types.items()}
        return lambda telling: any(
            part.entity in slugs[side] and (part.side == side or part.role == roles[telling.type])
            for part in telling.parts
        )

    yield from (has_side(side, n) for n, side in enumerate(("subject", "object")) if side in slugs)
    if "speaker" in slugs:
        yield lambda t: t.speaker is not None and t.speaker.entity in slugs["speaker"]
    if actions := {label for action in wanted.action for label in action_labels(snapshot, action)}:
        yield lambda telling: telling.action in actions
    if factualities := checked_factualities(wanted.factuality):
        yield lambda telling: telling.factuality in factualities
    if least := wanted.min_confidence:
        yield lambda telling: telling.confidence >= least
    if wanted.confirmed:
        yield lambda telling: telling.is_confirmed
    if wanted.collection:
        yield lambda telling: telling.story.collection == wanted.collection
    if wanted.has_dates:
        since, until = str(wanted.since or date.min), str(wanted.until or date.max)
        yield lambda t: (d := t.days) is not None and d.latest >= since and d.earliest <= until
