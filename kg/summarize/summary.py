"""A summary, built by SPARQL from the sentences that a method chose."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct, structs

from kg.read.chains import Chain, chains_of
from kg.read.facts import Citation
from kg.read.listing import Listing
from kg.read.matches import NameMatch
from kg.read.reader import Reader, places_in
from kg.summarize.glosses import glossed

if TYPE_CHECKING:
    from kg.retrieve.candidates import SentencePool
    from kg.retrieve.sentence import PoolSentence
    from kg.summarize.selection import Choice


class SummarySentence(Citation, kw_only=True):
    """A sentence of a summary, with its citation and its facts.

    `text` is exactly the document's slice, and `display` adds whom its pronouns mean.
    `chain` is `chains` as one list of strings.
    `section` is a timeline's day, or "for", "against" or "statements".
    """

    display: str
    chain: list[str]
    chains: list[Chain]
    score: float | None
    pattern: str | None
    section: str | None
    holder: str | None


class Summary(Struct, kw_only=True):
    """The sentences that answer a query, in reading order.

    `notes` say where it falls short of an answer. `iri` is set once it is saved.
    """

    query: str
    method: str
    summary: str
    sentences: list[SummarySentence]
    added_terms: list[str]
    # The entities that the query names: their labels by IRI.
    entities: dict[str, str]
    notes: list[str]
    # How many facts were left out of the chains for their low confidence.
    doubtful: int = 0
    explanation: dict[str, Any] | None = None
    iri: str | None = None
    # Which entity each name was taken for, and who else bears it.
    names: list[NameMatch] = []


class Section(NamedTuple):
    """A part of a summary: all of it, a timeline's day, or one side's opinions."""

    choice: Choice
    heading: str | None = None
    holders: dict[PoolSentence, str] | None = None


def build(pool: SentencePool, sections: list[Section]) -> Summary:
    snapshot, options = pool.snapshot, pool.options
    chosen = {
        snapshot.iri("context", sentence.document.record.contexts[sentence.number]): (
            sentence,
            section,
        )
        for section in sections
        for sentence in section.choice.sentences
    }
    reader, listing = Reader(snapshot), Listing(options.min_confidence)
    sentences, previous = [], None
    for sentence, (choice, heading, holders) in chosen.values():
        record = sentence.document.record
        citation = reader.citation(record, sentence.number)
        places = [
            place for place in places_in(record, sentence.number) if listing.admits(place.stored)
        ]
        chains = chains_of(reader.facts(places))
        sentences.append(
            SummarySentence(
                **structs.asdict(citation),
                display=glossed(sentence, previous),
                chain=[str(step) for steps in chains for step in steps],
                chains=chains,
                score=choice.scores.get(sentence),
                pattern=choice.patterns.get(sentence),
                section=heading,
                holder=holders.get(sentence) if holders else None,
            )
        )
        previous = sentence
    notes = list(pool.notes)
    if not sentences and not pool.explains_emptiness:
        notes.append("No sentence matches.")
    return Summary(
        query=options.query,
        method=options.method,
        summary="\n".join(" ".join(sentence.text.split()) for sentence in sentences),
        sentences=sentences,
        entities={
            snapshot.iri("entity", term.canonical): term.label
            for term in pool.question.terms
            if term.canonical
        },
        added_terms=pool.question.added_terms(),
        names=pool.names,
        notes=notes,
        doubtful=listing.doubtful,
        explanation=_explanation(pool, sections) if options.explain else None,
    )


def _explanation(pool: SentencePool, sections: list[Section]) -> dict[str, Any]:
    question = pool.question
    explanation = {
        "terms": {term.text: round(term.weight, 2) for term in question.terms + question.related},
        "documents retrieved": len({sentence.document for sentence in pool.background}),
        "candidate sentences": len(pool.sentences),
    }
    return explanation | (sections[0].choice.explanation if sections else {})
