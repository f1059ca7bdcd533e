"""The graph as an edge list: the triples of its facts, for spreadsheets and Gephi."""

import io
from collections.abc import Iterator
from typing import IO, Any, NamedTuple
from xml.sax.saxutils import escape, quoteattr

from kg.index.table import all_of
from kg.publish.spreadsheet import write_csv
from kg.rdf.formats import xml_safe
from kg.read.display import row_of
from kg.read.documents import records_in_order
from kg.read.facts import Fact, Participant
from kg.read.listing import Listing
from kg.read.reader import FactPlace, Reader
from kg.read.triples import FactTriple, triples_in
from kg.records import Record, digest
from kg.store.snapshot import Snapshot

_OF_THE_FACT = ("factuality", "speaker", "date", "confidence", "document", "sentence")
# Gephi's spreadsheet import looks for the first three names.
COLUMNS = ("Source", "Target", "Label", *_OF_THE_FACT, "subject", "predicate", "object")


class Node(NamedTuple):
    """An entity, or the words at an end of a triple that name none."""

    id: str
    label: str
    type: str | None


Edge = tuple[Node, Node, list[Any]]


def _edges(snapshot: Snapshot, listing: Listing) -> Iterator[Edge]:
    for record in records_in_order(snapshot, snapshot.documents.keys(all_of([]))):
        reader, stored = Reader(snapshot), record.annotations.facts
        listed = {number for number, fact in enumerate(stored) if listing.admits(fact)}
        triples = [found for found in triples_in(record) if found.fact in listed]
        numbers = sorted({found.fact for found in triples})
        facts = dict(
            zip(numbers, reader.facts([FactPlace(record, n) for n in numbers]), strict=True)
        )
        rows = {number: row_of(fact) for number, fact in facts.items()}
        for found in triples:
            yield from _edges_of(reader, record, found, facts[found.fact], rows[found.fact])


def _edges_of(
    reader: Reader, record: Record, found: FactTriple, fact: Fact, row: dict[str, Any]
) -> Iterator[Edge]:
    """Between who acts and what is acted on, an edge runs that way and has the action's lemma."""
    stored, triple = record.annotations.facts[found.fact], found.triple
    target = _node(None, triple.object)
    if found.mention is not None:
        target = _node(reader.participant(record, found.mention, stored.sentence), triple.object)
    sources, others = fact.subjects, stored.objects
    if stored.is_passive:
        sources, others = fact.objects, stored.subjects
    is_direct = found.mention in others
    label = row["action"] if is_direct else triple.predicate
    values = [label, *(row[name] for name in _OF_THE_FACT), *triple[:3]]
    for source in (_node(participant, triple.subject) for participant in sources):
        yield (
            (target, source, values)
            if is_direct and stored.is_passive
            else (source, target, values)
        )


def _node(participant: Participant | None, words: str) -> Node:
    if participant and participant.entity:
        return Node(participant.entity, participant.label, participant.type)
    return Node(f"words-{digest(words)}", words, None)


def export_csv(snapshot: Snapshot, output: IO[bytes], listing: Listing) -> None:
    text = io.TextIOWrapper(output, "utf-8", newline="")
    write_csv(
        text, COLUMNS, ([a.label, b.label, *rest] for a, b, rest in _edges(snapshot, listing))
    )
    text.detach()


def export_graphml(snapshot: Snapshot, output: IO[bytes], listing: Listing) -> None:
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
    for source, target, values in _edges(snapshot, listing):
        for node in (source, target):
            if node.id not in declared:
                declared.add(node.id)
                write(
                    f"<node id={quoteattr(node.id)}>{data([('label', node.label), ('type', node.type)])}</node>"
                )
        ends = f"source={quoteattr(source.id)} target={quoteattr(target.id)}"
        write(f"<edge {ends}>{data(zip(COLUMNS[2:], values, strict=True))}</edge>")
    write("</graph>\n</graphml>")
