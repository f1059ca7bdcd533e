"""Relations as flat rows, for tables and spreadsheets."""

from collections.abc import Callable, Iterable
from typing import Any

from kg.read.relations import Claim, Relation, RelationSource

Table = tuple[list[str], list[list[Any]]]
Layout = tuple[list[str], Callable[[Relation], list[Any]]]
_MOST_SOURCES_LISTED = 3


def relation_sheet(relations: list[Relation]) -> Table:
    """A column for each role that any of them has, and the last source that tells of the status."""
    columns, row_of = sheet_layout(relations)
    return columns, list(map(row_of, relations))


def sheet_layout(samples: list[Relation]) -> Layout:
    """The columns of `relation_sheet` for relations like these, and what makes a row of one."""
    roles = _roles(samples)
    measured = {p.role for r in samples for p in r.parts if p.value is not None}
    numbers = [(r, field) for r in roles if r in measured for field in ("value", "unit", "per")]
    columns = [
        "type", *roles, "status", "documents", "since", "until", "history",
        "mutual", "partial", "disputed", "disputes",
        *(f"{role}_{field}" for role, field in numbers),
        "sources", "sentence", "factuality", "speaker", "document", "iri",
    ]  # fmt: skip

    def row_of(one: Relation) -> list[Any]:
        first = {part.role: part for part in reversed(one.parts)}
        cited = cited_source(one)
        return [
            one.type, *(_labels(one, role) for role in roles), one.status, one.documents,
            one.since, one.until, _history(one), one.mutual, one.partial, one.disputed, _disputes(one),
            *(getattr(first.get(role), field, None) for role, field in numbers),
            "; ".join(_documents(one)), cited.text, cited.factuality, cited.speaker,
            cited.document, one.iri,
        ]  # fmt: skip

    return columns, row_of


def cited_source(relation: Relation) -> RelationSource:
    """The last that tells of its status."""
    steps = [step.source for step in relation.history if step.stage == relation.status]
    return relation.sources[steps[-1] if steps else -1]


def relation_table(relations: list[Relation]) -> Table:
    """Rows of one type have a column for each role. Mixed ones have their parts in one."""
    columns, row_of = table_layout(relations)
    return columns, list(map(row_of, relations))


def table_layout(samples: list[Relation]) -> Layout:
    """As `sheet_layout`, for `relation_table`."""
    is_mixed = len({relation.type for relation in samples}) != 1
    roles = [role for role in _roles(samples) if role != "time"]
    columns = ["type", "parts"] if is_mixed else roles
    columns = [*columns, "status", "documents", "dates", "sources", "history"]

    def row_of(one: Relation) -> list[Any]:
        parts = [one.type, one.statement] if is_mixed else [_labels(one, role) for role in roles]
        marks = {"partial": one.partial, "mutual": one.mutual, "disputed": one.disputed}
        status = ", ".join([one.status, *(mark for mark, holds in marks.items() if holds)])
        dates = one.since if one.since == one.until else f"{one.since}..{one.until}"
        documents = _documents(one)
        more = len(documents) - _MOST_SOURCES_LISTED
        sources = ", ".join(documents[:_MOST_SOURCES_LISTED]) + (f" +{more}" if more > 0 else "")
        told = " | ".join(filter(None, (_history(one), _disputes(one))))
        return [*parts, status, one.documents, dates, sources, told]

    return columns, row_of


def _roles(relations: list[Relation]) -> list[str]:
    """The fullest rows go first, so that roles keep their type's order."""
    fullest = sorted(relations, key=lambda relation: (relation.type, -len(relation.parts)))
    roles = dict.fromkeys(part.role for relation in fullest for part in relation.parts)
    return sorted(roles, key=lambda role: role in ("time", "place"))


def _labels(relation: Relation, role: str) -> str | None:
    return "; ".join(part.label for part in relation.parts if part.role == role) or None


def _documents(relation: Relation) -> list[str]:
    return list(dict.fromkeys(source.document for source in relation.sources))


def _history(relation: Relation) -> str | None:
    return " → ".join(_told(step, step.date) for step in relation.history) or None


def _disputes(relation: Relation) -> str | None:
    listed = (f"{one.about}: {' / '.join(_sides(one.claims))}" for one in relation.disputes)
    return " | ".join(listed) or None


def _sides(claims: list[Claim]) -> Iterable[str]:
    """Each voice once, when it first said so."""
    sides: dict[tuple[str, str | None], str] = {}
    for one in claims:
        sides.setdefault((one.says, one.speaker), _told(one, one.date, one.speaker, one.document))
    return sides.values()


def _told(claim: Claim, *notes: str | None) -> str:
    return f"{claim.says} ({', '.join(filter(None, notes))})" if any(notes) else claim.says
