"""The graph as an edge list: a minimal binary reading of each fact, for spreadsheets and Gephi."""

import io
from collections.abc import Iterator
from typing import IO, Any
from xml.sax.saxutils import escape, quoteattr

from kg.publish.spreadsheet import write_csv
from kg.rdf.formats import xml_safe
from kg.read.display import row_of
from kg.read.fact_search import all_facts
from kg.read.facts import Participant
from kg.store.snapshot import Snapshot

# Gephi's spreadsheet import looks for the first three names.
COLUMNS = (
    "Source",
    "Target",
    "Label",
    "factuality",
    "speaker",
    "date",
    "confidence",
    "document",
    "sentence",
)
Edge = tuple[Participant, Participant, list[Any]]


def _edges(snapshot: Snapshot) -> Iterator[Edge]:
    """From each subject to its object, and on to each prepositional phrase: "buy yard from"."""
    for fact in all_facts(snapshot):
        row = row_of(fact)
        ends = [(row["action"], target) for target in fact.objects]
        for target in fact.circumstances:
            ends.append(
                (" ".join(filter(None, (row["action"], row["object"], target.preposition))), target)
            )
        for label, target in ends:
            while not target.is_name and target.of and target.of.is_name:  # "65 pct of Halden"
                label, target = f"{label} {target.label} of", target.of
            for subject in fact.subjects:
                if subject.entity and target.entity:
                    yield subject, target, [label, *(row[name] for name in COLUMNS[3:])]


def export_csv(snapshot: Snapshot, output: IO[bytes]) -> None:
    text = io.TextIOWrapper(output, "utf-8", newline="")
    write_csv(text, COLUMNS, ([a.label, b.label, *rest] for a, b, rest in _edges(snapshot)))
    text.detach()


def export_graphml(snapshot: Snapshot, output: IO[bytes]) -> None:
    def write(xml: str) -> None:
        output.write(xml_safe(xml.encode()) + b"\n")

    def data(pairs: Any) -> str:
        return "".join(
            f'<data key="{key}">{escape(str(value))}</data>'
            for key, value in pairs
            if value is not None
        )

    write(
        '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    )
    keys = [("node", "label"), ("node", "type"), *(("edge", name) for name in COLUMNS[2:])]
    for owner, key in keys:
        kind = "double" if key == "confidence" else "string"
        write(f'<key id="{key}" for="{owner}" attr.name="{key.lower()}" attr.type="{kind}"/>')
    write('<graph edgedefault="directed">')
    declared = set()
    for source, target, values in _edges(snapshot):
        for node in (source, target):
            if node.entity not in declared:
                declared.add(node.entity)
                write(
                    f"<node id={quoteattr(str(node.entity))}>{data([('label', node.label), ('type', node.type)])}</node>"
                )
        ends = f"source={quoteattr(str(source.entity))} target={quoteattr(str(target.entity))}"
        write(f"<edge {ends}>{data(zip(COLUMNS[2:], values, strict=True))}</edge>")
    write("</graph>\n</graphml>")
