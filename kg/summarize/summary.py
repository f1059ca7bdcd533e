"""A summary, built by SPARQL from the sentences that a method chose."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct, structs

from kg.read.chains import Chain, chains_of
from kg.read.fact_search import is_listed
from kg.read.facts import Citation
from kg.read.reader import Reader, places_in

if TYPE_CHECKING:
    from kg.retrieve.candidates import Pool
    from kg.retrieve.sentence import Sentence
    from kg.summarize.selection import Choice

_FIRST_PERSON = ("i", "we", "my", "our", "me", "us")


class SummarySentence(Citation, kw_only=True):
    """`text` is exactly the document's slice, and `display` adds whom its pronouns mean.

    `chain` is `chains` as one list of strings. `section` is a timeline's day, "for" or "against".
    """

    display: str
    chain: list[str]
    chains: list[Chain]
    score: float | None
    pattern: str | None
    section: str | None
    holder: str | None


class Summary(Struct, kw_only=True):
    """`notes` say where it falls short of an answer. `iri` is set once it is saved."""

    query: str
    method: str
    summary: str
    sentences: list[SummarySentence]
    added_terms: list[str]
    # The entities that the query names: their labels by IRI.
    entities: dict[str, str]
    notes: list[str]
    explanation: dict[str, Any] | None = None
    iri: str | None = None


class Section(NamedTuple):
    choice: Choice
    heading: str | None = None
    holders: dict[Sentence, str] | None = None


def build(pool: Pool, sections: list[Section]) -> Summary:
    snapshot, request = pool.snapshot, pool.request
    chosen = {
        snapshot.iri("context", sentence.source.record.contexts[sentence.number]): (
            sentence,
            section,
        )
        for section in sections
        for sentence in section.choice.sentences
    }
    reader = Reader(snapshot)
    sentences, previous = [], None
    for sentence, (choice, heading, holders) in chosen.values():
        record = sentence.source.record
        citation = reader.citation(record, sentence.number)
        places = [place for place in places_in(record, sentence.number) if is_listed(place.stored)]
        chains = chains_of(reader.facts(places))
        sentences.append(
            SummarySentence(
                **structs.asdict(citation),
                display=_glossed(sentence, previous),
                chain=[str(step) for steps in chains for step in steps],
                chains=chains,
                score=choice.scores.get(sentence),
                pattern=choice.patterns.get(sentence),
                section=heading,
                holder=(holders and holders.get(sentence)) or None,
            )
        )
        previous = sentence
    is_explained = any(note.startswith(("All that", "No sentence")) for note in pool.notes)
    return Summary(
        query=request.query,
        method=request.method,
        summary="\n".join(" ".join(sentence.text.split()) for sentence in sentences),
        sentences=sentences,
        entities={
            snapshot.iri("entity", c.canonical): c.label
            for c in pool.question.concepts
            if c.canonical
        },
        added_terms=pool.question.added_terms(),
        notes=pool.notes + ["No sentence matches."] * (not sentences and not is_explained),
        explanation=_explanation(pool, sections) if request.explain else None,
    )


def _explanation(pool: Pool, sections: list[Section]) -> dict[str, Any]:
    question = pool.question
    explanation = {
        "terms": {
            concept.text: round(concept.weight, 2)
            for concept in question.concepts + question.related
        },
        "documents retrieved": len({sentence.source for sentence in pool.background}),
        "candidate sentences": len(pool.sentences),
    }
    return explanation | (sections[0].choice.explanation if sections else {})


def _glossed(sentence: Sentence, previous: Sentence | None) -> str:
    """Name in brackets whom a pronoun or a quotation stands for, unless the reader has just been told."""
    annotations = sentence.source.record.annotations
    follows_on = (
        previous and previous.source is sentence.source and previous.number + 1 == sentence.number
    )
    told = {m.entity for m in previous.mentions} if previous and follows_on else set()
    text, pieces, done = sentence.text, [], 0
    for mention in sentence.mentions:
        end = mention.end - sentence.stored.start
        if (
            mention.antecedent is not None
            and mention.entity is not None
            and mention.entity not in told
        ):
            is_here = annotations.mentions[mention.antecedent].sentence == sentence.number
            is_sure = (
                mention.start - sentence.stored.start < 2
                or annotations.entities[mention.entity].scope != "term"
            )
            if (
                is_sure
                and not is_here
                and text[mention.start - sentence.stored.start : end].lower() not in _FIRST_PERSON
            ):
                end += (
                    len(text[end:]) - len(text[end:].lstrip("'’sdlrve"))
                    if text[end : end + 1] in "'’"
                    else 0
                )
                pieces += [text[done:end], f" [{annotations.entities[mention.entity].label}]"]
                done = end
        told.add(mention.entity)
    speaker = (
        annotations.mentions[sentence.stored.speaker]
        if sentence.stored.speaker is not None
        else None
    )
    if speaker and speaker.sentence != sentence.number and speaker.entity is not None:
        text += f" [said by {annotations.entities[speaker.entity].label}]"
    return " ".join("".join([*pieces, text[done:]]).split())
