"""A relation in one line, with its status, its dates and one sentence to cite."""

import re
from collections import defaultdict
from string import Formatter

from msgspec import Struct

from extract.relations.definitions import TIME
from kg.index.sentences import Hit
from kg.read.facts import Citation
from kg.read.reader import Reader, places_in
from kg.read.relations import Relation, RelationPart, relation_of
from kg.relations.course import ASSERTED, PLANNED, POSSIBLE
from kg.relations.plan import Plan, plan_of
from kg.relations.row import Row, Telling
from kg.stemming import content_stems
from kg.store.snapshot import Snapshot

# A piece is written if its roles are filled. Of several with "|", the first such one is.
# What may be only offered or planned is worded as a noun, so that it never reads as done.
_WORDINGS = {
    "acquisition": (
        "Acquisition of", "{stake} of", "{target}", "by {buyer}", "from {seller}", "for {price}",
    ),
    "ownership": ("{owner}, owner of", "{stake} of", "{owned}"),
    "affiliation": (
        "{person},", "{position} of {organisation}|{position} of {place}|{position}|with {organisation}",
    ),
    "founding": ("Founding of {organisation}", "by {founder}", "in {place}"),
    "headquarters": ("{organisation}, based in {place}",),
    "lawsuit": ("Lawsuit", "by {plaintiff}", "against {defendant}", "for {amount}"),
    "payment": ("Payment", "of {amount}", "by {payer}", "to {payee}"),
    "education": ("{person}, educated at {organisation}",),
    "marriage": ("Marriage of {spouse}", "in {place}"),
    "parenthood": ("{parent}, parent of {child}",),
    "birth": ("Birth of {person}", "in {place}"),
    "death": ("Death of {person}", "in {place}"),
}  # fmt: skip
_YEARS = re.compile(r"(\d{4})-01-01/(\d{4})-12-31")
_DAYS = re.compile(r"(\d{4}-\d\d-\d\d)/(\d{4}-\d\d-\d\d)")
_MOST_STEPS = 4
_FORMER = "former"
# Past a document's opening, these are mostly told long after they happened.
_LASTING_STAGES, _OPENING = ("completed", "appointed", "departed"), 3


class RelationLine(Struct, kw_only=True):
    """A row of `kg relations`, in short.

    `note` has its status unless it is plainly so, its dates, and the speaker of `source` if no
    writer tells it in their own voice. `since` and `until` span the dates of all its sources.
    """

    text: str
    note: str
    type: str
    parts: list[RelationPart]
    status: str
    disputed: bool
    since: str | None
    until: str | None
    documents: int
    source: Citation
    iri: str


def line_of(snapshot: Snapshot, reader: Reader, row: Row) -> RelationLine:
    plan = plan_of(snapshot.settings.relation_types()[row.type])
    relation, cited = relation_of(row, plan, snapshot.settings.base), _best_telling(row)
    hit = Hit(cited.story.key, cited.sentence)
    speaker = cited.speaker and cited.speaker.label
    if speaker and cited.speaker_is_guess:
        speaker += " (a guess)"
    is_hearsay = all(telling.speaker for telling in row.tellings)
    record = reader.records([hit])[hit.document]
    facts = (place.stored for place in places_in(record, hit.number))
    # "May not buy" is possible too.
    is_negated = any(f.action == cited.action and f.negated for f in facts)
    notes = [
        "not" if is_negated and relation.status in (POSSIBLE, PLANNED) else "",
        *_course(relation, row, plan),
        "disputed" if relation.disputed else "",
        f"according to {speaker}" if is_hearsay else "",
    ]
    return RelationLine(
        text=_wording(relation),
        note=_plain_spans("; ".join(filter(None, notes))),
        type=relation.type,
        parts=relation.parts,
        status=relation.status,
        disputed=relation.disputed,
        since=relation.since,
        until=relation.until,
        documents=relation.documents,
        source=reader.citation(record, hit.number),
        iri=relation.iri,
    )


def _best_telling(row: Row) -> Telling:
    """One that bears out the status, and names the most parts in the fewest words.

    A name counts for more than the "he" or "the firm" that stands for it.
    """
    shown = {(part.role, part.entity or part.label.lower()) for part in row.parts}

    def merit(telling: Telling) -> tuple[bool, bool, int, int, bool, int]:
        status = telling.stage or telling.factuality.lower()
        parts = {(part.role, part.entity or part.label.lower()) for part in telling.parts}
        is_sure = telling.speaker is None and telling.factuality == "Asserted"
        is_prose = not telling.text.isupper()
        written = set(content_stems(telling.text))
        names = (content_stems(part.label) for part in row.parts if part.entity)
        named = sum(not written.isdisjoint(name) for name in names)
        told = len(parts & shown)
        return status == row.status, is_prose, named, told, is_sure, -len(telling.text)

    return max(row.tellings, key=merit)


def _wording(relation: Relation) -> str:
    labels = defaultdict(list)
    for part in relation.parts:
        labels[part.role].append(part.label)
    roles = {role: " and ".join(found) for role, found in labels.items()}
    if relation.type not in _WORDINGS:
        return f"{relation.type.capitalize()} ({relation.statement})"
    pieces = (_filled(piece, roles) for piece in _WORDINGS[relation.type])
    return " ".join(filter(None, pieces))


def _filled(piece: str, roles: dict[str, str]) -> str:
    for choice in piece.split("|"):
        if all(role in roles for _, role, _, _ in Formatter().parse(choice) if role):
            return choice.format_map(roles)
    return ""


def _course(relation: Relation, row: Row, plan: Plan) -> list[str]:
    """The status first: "completed 2024-05-02", "earlier offered 2024-03-01"."""
    dates: dict[str, str | None] = {}
    for step in relation.history:
        telling = row.tellings[step.source]
        # A look back does not happen on the day of its document.
        is_aside = step.stage in _LASTING_STAGES and telling.sentence > _OPENING
        is_dated = telling.period or not (
            telling.is_background or is_aside or step.stage == _FORMER
        )
        if step.stage and plan.has_reached(telling) and is_dated:
            dates[step.stage] = dates.get(step.stage) or step.date
    time = next((part.label for part in relation.parts if part.role == TIME), None)
    reached = dates.pop(relation.status, None)
    # A deal that is still open or has failed was not completed: that was an earlier stake.
    dates.pop("completed", None)
    dates.pop(_FORMER, None)
    when = time or reached
    status = relation.status
    if status == ASSERTED:
        status = "as of" if when and plan.is_lasting else ""
    present = " ".join(filter(None, (status, when)))
    steps = [f"{stage} {day}" for stage, day in dates.items() if day and day <= (reached or day)]
    if steps:
        return [present, f"earlier {', '.join(steps[-_MOST_STEPS:])}"]
    return [present] if when else [present, _when_reported(relation)]


def _plain_spans(note: str) -> str:
    """ "1983 to 1992" for "1983-01-01/1992-12-31"."""
    return _DAYS.sub(r"\1 to \2", _YEARS.sub(r"\1 to \2", note))


def _when_reported(relation: Relation) -> str:
    months = sorted({source.date[:7] for source in relation.sources if source.date})
    return f"reported {' to '.join(dict.fromkeys((months[0], months[-1])))}" if months else ""
