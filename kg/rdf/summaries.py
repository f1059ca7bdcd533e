"""A saved summary as Turtle under `turtle_header`."""

from kg.rdf.terms import literal
from kg.settings import SavedSummary


def summary_nodes(slug: str, summary: SavedSummary) -> list[str]:
    """The slugs of the summary and of its items."""
    return [slug, *(f"{slug}-{item.rank}" for item in summary.items)]


def summary_turtle(slug: str, summary: SavedSummary) -> str:
    node = f"summary:{slug}"
    text = (
        f"{node} a kg:Summary;kg:query {literal(summary.query)};"
        f"kg:method {literal(summary.method)}.\n"
    )
    for item in summary.items:
        pattern = f";kg:pattern {literal(item.pattern)}" if item.pattern else ""
        text += (
            f"{node} kg:item {node}-{item.rank} .\n{node}-{item.rank} a kg:SummaryItem;"
            f"kg:rank {item.rank};kg:context context:{item.context}{pattern} .\n"
        )
    return text
