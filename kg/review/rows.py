"""The queue and the decisions as flat rows, for tables and spreadsheets."""

from typing import Any

from kg.review.items import Decision, ReviewItem, ReviewSide

# `accept` is for the user to fill in.
REVIEW_COLUMNS = (
    "id", "accept", "kind", "entity", "other", "reason", "sureness", "entity_type", "other_type",
    "entity_documents", "other_documents", "entity_examples", "other_examples", "entity_iri",
    "other_iri",
)  # fmt: skip
DECISION_COLUMNS = ("id", "verdict", "in_force", "about", "document", "sentence")


def review_row(item: ReviewItem) -> dict[str, Any]:
    return {
        "id": item.id,
        "accept": None,
        "kind": item.kind,
        "reason": item.reason,
        "sureness": item.sureness,
        **_side_cells("entity", item.entity),
        **_side_cells("other", item.other),
    }


def _side_cells(name: str, side: ReviewSide) -> dict[str, Any]:
    examples = (f"{' '.join(one.text.split())} ({one.source()})" for one in side.examples)
    return {
        name: side.label,
        f"{name}_type": side.type,
        f"{name}_documents": side.documents,
        f"{name}_examples": " | ".join(examples),
        f"{name}_iri": side.iri,
    }


def decision_row(decision: Decision) -> dict[str, Any]:
    return {
        "id": decision.id,
        "verdict": decision.verdict,
        "in_force": "yes" if decision.in_force else "no",
        "about": decision.about,
        "document": decision.source and decision.source.document,
        "sentence": decision.source and decision.source.text,
    }
