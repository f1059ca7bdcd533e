"""The graph as an edge list: the triples of its facts, for spreadsheets and Gephi."""

import io
from collections.abc import Iterator
from itertools import takewhile
from typing import IO, Any
from xml.sax.saxutils import escape, quoteattr

from extract.annotations import StoredFact
from extract.derived.wording import words_in
from kg.index.table import all_of
from kg.publish.spreadsheet import write_csv
from kg.rdf.formats import xml_safe
from kg.read.documents import records_in_order
from kg.read.fact_rows import row_of
from kg.read.facts import Fact, Participant
from kg.read.listing import Listing
from kg.read.reader import FactPlace, Reader
from kg.read.triples import FactTriple, triples_in
from kg.records import Record
from kg.store.snapshot import Snapshot

_OF_THE_FACT = ("factuality", "speaker", "date", "confidence", "document", "sentence")
# Gephi's spreadsheet import looks for the first three names.
COLUMNS = (
    "Source",
    "Target",
    "Label",
    *_OF_THE_FACT,
    "subject",
    "predicate",
    "object",
    "date_source",
)


Edge = tuple[Participant, Participant, list[Any]]


def _edges(snapshot: Snapshot, listing: Listing) -> Iterator[Edge]:
    for record in records_in_order(snapshot, all_of([])):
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
    """A triple between entities. Between who acts and what is acted on, it runs that way."""
    stored, triple = record.annotations.facts[found.fact], found.triple
    if found.mention is None:
        return
    target = reader.participant(record, found.mention, stored.sentence)
    sources, others = fact.subjects, stored.objects
    if stored.is_passive:
        sources, others = fact.objects, stored.subjects
    is_direct = found.mention in others
    label = row["action"] if is_direct else _label(stored, fact, row["action"], triple.predicate)
    values = [label, *(row[name] for name in _OF_THE_FACT), *triple[:3], row["date_source"]]
    for source in sources:
        if source.entity and target.entity:
            is_reversed = is_direct and stored.is_passive
            yield (target, source, values) if is_reversed else (source, target, values)


def _label(stored: StoredFact, fact: Fact, action: str, predicate: str) -> str:
    """The predicate with its verb's lemma, "buy the yard from", unless it is passive."""
    if stored.is_passive:
        return predicate
    spans = stored.spans()
    rest = predicate.removeprefix(
        spans.implied or words_in(fact.source.text, spans.predicate)
    ).split()
    # The action "sail to" has a word that the rest starts with.
    lemma = takewhile(lambda word: word not in rest[:2], action.split()[1:])
    return " ".join([action.split()[0], *lemma, *rest])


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
            if node.entity not in declared:
                declared.add(node.entity)
                write(
                    f"<node id={quoteattr(str(node.entity))}>{data([('label', node.label), ('type', node.type)])}</node>"
                )
        ends = f"source={quoteattr(str(source.entity))} target={quoteattr(str(target.entity))}"
        write(f"<edge {ends}>{data(zip(COLUMNS[2:], values, strict=True))}</edge>")
    write("</graph>\n</graphml>")
