"""Add the labels of directly related things to a query (Fetahu 5.1), and a reader's interests."""

from math import log
from pathlib import Path

from pyoxigraph import Literal, RdfFormat, parse

from kg.errors import SourceError
from kg.index.table import all_of
from kg.rdf.terms import PREFIXES
from kg.retrieve.question import Concept, Question, phrase_of
from kg.stemming import STOP_STEMS
from kg.store.snapshot import Snapshot

MOST_RELATED = 8
# A label that never stands beside the query must be among the closest, and more than one word.
_CLOSE = 15
# All related labels together weigh less than the query's own lightest term.
_RELATED_SHARE = 0.3
_SKOS_LABELS = {PREFIXES["skos"] + name for name in ("prefLabel", "altLabel", "hiddenLabel")}


def add_related(snapshot: Snapshot, question: Question) -> list[str]:
    """Of each name's neighbours, keep those that the documents tie to it most. Returns notes."""
    if not snapshot.settings.references or not question.concepts:
        return []
    from kg.linking.backends.spotlight import Spotlight
    from kg.linking.disambiguate import prominence
    from kg.linking.linker import open_reference
    from kg.linking.reference import ReferenceUnavailableError

    names = {concept.text: concept.iri for concept in question.concepts if concept.slugs}
    if question.keywords and (len(question.concepts) > 1 or not names):
        names = {question.text[:1].upper() + question.text[1:]: None} | (
            names if len(names) == len(question.concepts) else {}
        )
    labels: dict[str, None] = {}
    notes = []
    for setting in snapshot.settings.references:
        source = open_reference(setting, snapshot.root)
        if isinstance(source, Spotlight):
            continue
        try:
            for name, candidates in source.candidates(names).items():
                exact = [
                    c for c in candidates if c.match in ("label", "redirect") or c.thing.curated
                ]
                iri = names[name] or (max(exact, key=prominence).thing.iri if exact else None)
                neighbours = source.neighbours(iri) if iri else []
                labels |= dict.fromkeys(thing.label.partition(" (")[0] for thing in neighbours)
        except ReferenceUnavailableError as error:
            notes.append(f"The query was not expanded, as {error}.")
    question.related = _closest(snapshot, question, list(labels))
    return notes


def _closest(snapshot: Snapshot, question: Question, labels: list[str]) -> list[Concept]:
    index = snapshot.sentences
    asked = all_of([concept.query(snapshot) for concept in question.concepts])
    taken = {phrase_of(text) for c in question.concepts for text in (c.text, *c.aliases)}
    weight = _RELATED_SHARE * min(concept.weight for concept in question.concepts)
    scores = {}
    for rank, label in enumerate(labels):
        phrase = phrase_of(label)
        if phrase and phrase not in taken and phrase not in STOP_STEMS:
            taken.add(phrase)
            concept = Concept(label, [phrase], weight=weight)
            if count := index.count(concept.query(snapshot)):
                # A hub such as "France" is everywhere, and so shares little of itself with the query.
                together = index.count(all_of([asked, concept.query(snapshot)]))
                if together or (rank < _CLOSE and " " in phrase):
                    scores[concept] = (together + 1 / log(rank + 3)) / (count + 3)
    return sorted(scores, key=lambda concept: (-scores[concept], concept.text))[:MOST_RELATED]


def read_profile(path: Path) -> list[str]:
    """A reader's interests as phrases of stems: a SKOS vocabulary's labels, or a list of terms."""
    from kg.sources.text import decode

    syntax = RdfFormat.from_extension(path.suffix[1:]) if path.suffix != ".txt" else None
    try:
        if syntax:
            labels = (
                t.object
                for t in parse(path=path, format=syntax)
                if t.predicate.value in _SKOS_LABELS
            )
            terms = [
                t.value
                for t in labels
                if isinstance(t, Literal) and (t.language or "en")[:2] == "en"
            ]
        else:
            terms = decode(path.read_bytes()).replace(",", "\n").replace(";", "\n").splitlines()
    except (OSError, SyntaxError) as error:
        raise SourceError(f"The profile {path} cannot be read: {error}.") from error
    return sorted(set(filter(None, map(phrase_of, terms))))
