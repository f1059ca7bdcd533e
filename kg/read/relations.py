"""A relation as people read it: one row for all the sentences that tell of one thing."""

from msgspec import Struct

from kg.relations.plan import Plan
from kg.relations.row import Part, Row, Telling


class RelationPart(Struct, gc=False):
    """`entity` is the canonical entity's IRI. An amount has a `value`, and a time has its days."""

    role: str
    label: str
    entity: str | None
    value: float | None = None
    unit: str | None = None
    per: str | None = None
    earliest: str | None = None
    latest: str | None = None


class SourcePart(Struct, gc=False):
    """A part as its document names it, a pronoun resolved."""

    role: str
    words: str


class RelationSource(Struct, kw_only=True, gc=False):
    """A sentence that tells of a relation. `document` is an id, and `date` is that document's."""

    document: str
    collection: str
    date: str | None
    text: str
    stage: str | None
    factuality: str
    speaker: str | None
    speaker_is_guess: bool
    parts: list[SourcePart]
    # The sentence's.
    iri: str


class Claim(Struct, kw_only=True, gc=False):
    """What one source `says`, in short. `source` is a number in its relation's `sources`."""

    says: str
    stage: str | None
    factuality: str
    speaker: str | None
    document: str
    date: str | None
    source: int


class Dispute(Struct, gc=False):
    """`about` is "denial", or the role whose figures differ. Each claim has its document's date."""

    about: str
    claims: list[Claim]


class Relation(Struct, kw_only=True, gc=False):
    """`status` is a stage that was reached, or else asserted, planned, possible or denied.

    `documents` counts the reprints of a story once. In `history`, a date is the event's if the
    sentence gives one, and else the document's. `since` and `until` span all such dates.
    """

    type: str
    parts: list[RelationPart]
    status: str
    documents: int
    since: str | None
    until: str | None
    history: list[Claim]
    # As in a merger, no source says which of the two parties is which.
    mutual: bool
    # Only some shares or assets change hands, and control does not.
    partial: bool
    disputed: bool
    disputes: list[Dispute]
    sources: list[RelationSource]
    statement: str
    iri: str


def relation_of(row: Row, plan: Plan, base: str) -> Relation:
    days = row.days
    return Relation(
        type=row.type,
        parts=[_part(part, base) for part in row.parts],
        status=row.status or "",
        documents=row.documents,
        since=days.earliest if days else None,
        until=days.latest if days else None,
        history=_history(row, plan),
        mutual=row.is_mutual,
        partial=row.is_partial,
        disputed=bool(row.disagreements),
        disputes=[
            Dispute(one.role or "denial", [_claim(row, n, plan, one.role) for n in one.tellings])
            for one in row.disagreements
        ],
        sources=[_source(telling, base) for telling in row.tellings],
        statement=row.statement,
        iri=f"{base}relation/{row.slug}",
    )


def _part(part: Part, base: str) -> RelationPart:
    shown = RelationPart(part.role, part.label, part.entity and f"{base}entity/{part.entity}")
    if amount := part.amount:
        shown.value = None if amount.maximum else float(amount.value)
        shown.unit, shown.per = amount.unit, amount.per
    if period := part.period:
        shown.earliest, shown.latest = period.earliest, period.latest
    return shown


def _source(telling: Telling, base: str) -> RelationSource:
    return RelationSource(
        document=telling.story.id,
        collection=telling.story.collection,
        date=telling.story.date,
        text=telling.text,
        stage=telling.stage,
        factuality=telling.factuality,
        speaker=telling.speaker.label if telling.speaker else None,
        speaker_is_guess=telling.speaker_is_guess,
        parts=[SourcePart(part.role, part.words) for part in telling.parts],
        iri=f"{base}context/{telling.context}",
    )


def _history(row: Row, plan: Plan) -> list[Claim]:
    """A step that a later document recalls with no date has none."""
    steps, next_day = [], None
    for number in reversed(row.history):
        telling, step = row.tellings[number], _claim(row, number, plan)
        if telling.period:
            step.date = next(part.label for part in telling.parts if part.period)
        elif step.date and next_day and step.date > next_day:
            step.date = None
        if step.date and telling.days:
            next_day = telling.days.latest
        steps.append(step)
    return steps[::-1]


def _claim(row: Row, number: int, plan: Plan, role: str | None = None) -> Claim:
    """With the figures of one `role`, or with all amounts."""
    telling = row.tellings[number]
    figures = [p.label for p in telling.parts if (p.role == role if role else p.amount)]
    return Claim(
        says=", ".join([*_standing(telling, plan), *figures]) or "asserted",
        stage=telling.stage,
        factuality=telling.factuality,
        speaker=telling.speaker.label if telling.speaker else None,
        document=telling.story.id,
        date=telling.story.date,
        source=number,
    )


def _standing(telling: Telling, plan: Plan) -> list[str]:
    """ "Agreed", "possible", or "departed [planned]"."""
    if telling.factuality == "Asserted" or plan.has_reached(telling):
        part = " in part" if telling.is_partial and plan.is_final(telling.stage) else ""
        return [telling.stage + part] if telling.stage else []
    factuality = telling.factuality.lower()
    return [f"{telling.stage} [{factuality}]" if telling.stage else factuality]
