"""A fact as one flat row, for tables and spreadsheets."""

from typing import Any

from msgspec.structs import astuple

from kg.read.fact_search import amounts_of
from kg.read.facts import Fact, Participant, joined

_SHARED_COLUMNS = (
    "subject", "action", "object", "factuality", "modality", "negated", "speaker", "date",
    "date_until", "amount", "value", "unit", "per", "subject_entity", "object_entity",
    "circumstances", "confidence", "document", "published", "page", "sentence", "iri", "statement",
    "date_source", "date_bound", "min_value", "max_value", "id",
)  # fmt: skip
# `confirm` is for the user to fill in, so it is empty for a fact that nobody has checked.
COLUMNS = (*_SHARED_COLUMNS, "confirm")
JSON_COLUMNS = (*_SHARED_COLUMNS, "confirmed", "wording")
TABLE_COLUMNS = ("id", "date", "document", "factuality", "speaker", "amount", "statement")


def named_behind(participant: Participant) -> Participant:
    """Halden in "65 pct of Halden". A name stands for itself, and so does a noun with no name."""
    inner = participant
    while not inner.is_name and inner.of:
        inner = inner.of
    return inner if inner.is_name else participant


def row_of(fact: Fact) -> dict[str, Any]:
    amounts = amounts_of(fact)
    first = amounts[0] if amounts else None
    subject, target = (
        "; ".join(named_behind(p).label for p in side) for side in (fact.subjects, fact.objects)
    )
    # A negation that factuality does not already say, as in "may not", belongs to the verb.
    hidden_negation = fact.negated and fact.factuality != "Denied"
    return {
        "subject": joined(fact.subjects),
        "action": f"not {fact.action}" if hidden_negation else fact.action,
        "object": joined(fact.objects),
        "factuality": fact.factuality,
        "modality": fact.modality,
        "negated": fact.negated,
        "speaker": str(fact.speaker) if fact.speaker else None,
        **_date_cells(fact),
        "amount": "; ".join(amount.label for amount in amounts) or None,
        "value": first.value if first else None,
        "min_value": first.min_value if first else None,
        "max_value": first.max_value if first else None,
        "unit": first.unit if first else None,
        "per": first.per if first else None,
        "subject_entity": subject,
        "object_entity": target,
        "circumstances": "; ".join(part.with_preposition() for part in fact.circumstances),
        "confidence": fact.confidence,
        "document": fact.source.document,
        "published": fact.source.date,
        "page": fact.source.page,
        "sentence": fact.source.text,
        "id": fact.id,
        "confirmed": fact.confirmed,
        "confirm": "yes" if fact.confirmed else None,
        "iri": fact.iri,
        "statement": fact.statement,
        "wording": fact.wording,
    }


def _date_cells(fact: Fact) -> dict[str, str | None]:
    columns = ("date", "date_until", "date_source", "date_bound")
    cells = astuple(fact.date) if fact.date else [None] * len(columns)
    return dict(zip(columns, cells, strict=True))


def table_row_of(fact: Fact) -> dict[str, Any]:
    """With one date column, no period may pass for its first day, and no document's for an event's."""
    row = row_of(fact)
    if row["date"] != row["date_until"]:
        row["date"] = f"{row['date']}..{row['date_until']}"
    if word := "published" if row["date_source"] == "document" else row["date_bound"]:
        row["date"] = f"{word} {row['date']}"
    if fact.confirmed:
        row["statement"] += " [confirmed]"
    return row
