"""Decisions on single facts: confirmed, or rejected."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from kg.read.fact_ids import ExtractedFact, fact_id
from kg.read.reader import FactPlace, Reader
from kg.records import Record
from kg.review.items import Decision, Verdict
from kg.settings import FactVerdict
from kg.store.contribution import contribution_of
from kg.store.snapshot import Snapshot
from kg.store.verdicts import Reading
from kg.store.writer import Writer


class FactDecision(NamedTuple):
    """With where the settings have it: under a document's key, and the id that it first had."""

    key: str
    first_id: str
    decision: Decision


def decide_facts(writer: Writer, answers: Iterable[tuple[ExtractedFact, bool]]) -> set[str]:
    """True confirms. Returns the ids of the facts."""
    by_document: dict[str, dict[int, bool]] = defaultdict(dict)
    records, ids = {}, set()
    for (record, number), is_confirmed in answers:
        records[record.document.key] = record
        by_document[record.document.key][number] = is_confirmed
    for key, chosen in by_document.items():
        reading, verdicts = Reading(records[key]), writer.settings.verdicts.setdefault(key, {})
        for name, number in reading.subjects_of(verdicts).items():
            if number in chosen:
                del verdicts[name]
        for number, is_confirmed in chosen.items():
            fact = reading.facts[number]
            name = fact_id(reading.record, fact, fact.spans())
            verdicts[name] = reading.verdict_on(number, is_confirmed=is_confirmed)
            ids.add(name)
    _store_again(writer, by_document)
    return ids


def forget_facts(writer: Writer, decisions: list[FactDecision]) -> None:
    verdicts = writer.settings.verdicts
    for key, first_id, _ in decisions:
        del verdicts[key][first_id]
        if not verdicts[key]:
            del verdicts[key]
    _store_again(writer, {one.key for one in decisions})


def _store_again(writer: Writer, keys: Iterable[str]) -> None:
    table, before = writer.snapshot.documents, writer.snapshot.settings.verdicts
    changed = [key for key in keys if writer.settings.verdicts.get(key) != before.get(key)]
    for record in table.records(table.with_keys(changed)):
        writer.put(contribution_of(record, writer.settings))


def fact_decisions(snapshot: Snapshot, keys: Iterable[str]) -> Iterator[FactDecision]:
    """Of some documents that have verdicts."""
    table, verdicts, absent = snapshot.documents, snapshot.settings.verdicts, set(keys)
    for record in table.records(table.with_keys(absent)):
        absent.remove(record.document.key)
        yield from _decisions_in(snapshot, record)
    for key in absent:
        for name, verdict in verdicts[key].items():
            yield FactDecision(key, name, _waiting(name, verdict, "A fact of a removed document"))


def _decisions_in(snapshot: Snapshot, record: Record) -> Iterator[FactDecision]:
    key, reading, reader = record.document.key, Reading(record), Reader(snapshot)
    verdicts = snapshot.settings.verdicts[key]
    subjects = reading.subjects_of(verdicts)
    annotations = replace(record.annotations, facts=reading.facts)
    whole = replace(record, annotations=annotations, extracted_facts=[], kept=[], confirmed=[])
    for name, verdict in verdicts.items():
        if name in subjects:
            (fact,) = reader.facts([FactPlace(whole, subjects[name])])
            decision = Decision(
                id=fact.id,
                verdict=_word(verdict),
                about=fact.statement,
                iris=[fact.iri],
                source=fact.source,
            )
        else:
            about = f"A fact that is no longer found in {record.document.id}"
            decision = _waiting(name, verdict, about)
        yield FactDecision(key, name, decision)


def _waiting(name: str, verdict: FactVerdict, about: str) -> Decision:
    return Decision(id=name, verdict=_word(verdict), about=about, iris=[], in_force=False)


def _word(verdict: FactVerdict) -> Verdict:
    return "confirmed" if verdict.is_confirmed else "rejected"
