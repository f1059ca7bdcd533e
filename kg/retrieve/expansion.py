"""Add the labels of directly related things to a query (Fetahu 5.1), and a reader's interests."""

from math import log
from pathlib import Path

from pyoxigraph import Literal, RdfFormat, parse

from kg.errors import SourceError
from kg.index.table import all_of
from kg.rdf.terms import PREFIXES
from kg.retrieve.question import QueryTerm, Question, phrase_of
from kg.stemming import STOP_STEMS
from kg.store.snapshot import Snapshot

MOST_RELATED = 8
# A label that never stands beside the query must be among the closest, and more than one word.
_CLOSE = 15
# All related labels together weigh less than the query's own lightest term.
_RELATED_SHARE = 0.3
# Keeps the first rank, or a label in one sentence, from outweighing all others.
_SMOOTHING = 3
_SKOS_LABELS = {PREFIXES["skos"] + name for name in ("prefLabel", "altLabel", "hiddenLabel")}


def add_related(snapshot: Snapshot, question: Question) -> list[str]:
    """Of each name's neighbours, keep those that the documents tie to it most. Returns notes."""
    if not snapshot.settings.references or not question.terms:
        return []
    from kg.linking.backends.spotlight import Spotlight
    from kg.linking.disambiguate import prominence
    from kg.linking.linker import open_reference
    from kg.linking.reference import ReferenceUnavailableError

    names = {term.text: term.iri for term in question.terms if term.slugs}
    if question.keywords and (len(question.terms) > 1 or not names):
        # The whole query may be a name. Its parts count too if each is one.
        if len(names) < len(question.terms):
            names = {}
        names = {question.text[:1].upper() + question.text[1:]: None} | names
    labels: dict[str, None] = {}
    notes = []
    for setting in snapshot.settings.references:
        reference = open_reference(setting, snapshot.root)
        if isinstance(reference, Spotlight):
            continue
        try:
            for name, candidates in reference.candidates(names).items():
                exact = [
                    one
                    for one in candidates
                    if one.match in ("label", "redirect") or one.thing.curated
                ]
                iri = names[name] or (max(exact, key=prominence).thing.iri if exact else None)
                neighbours = reference.neighbours(iri) if iri else []
                labels |= dict.fromkeys(thing.label.partition(" (")[0] for thing in neighbours)
        except ReferenceUnavailableError as error:
            notes.append(f"The query was not expanded, as {error}.")
    question.related = _closest(snapshot, question, list(labels))
    return notes


def _closest(snapshot: Snapshot, question: Question, labels: list[str]) -> list[QueryTerm]:
    index = snapshot.sentences
    asked = all_of([term.query(snapshot) for term in question.terms])
    taken = {phrase_of(text) for term in question.terms for text in (term.text, *term.aliases)}
    weight = _RELATED_SHARE * min(term.weight for term in question.terms)
    scores = {}
    for rank, label in enumerate(labels):
        phrase = phrase_of(label)
        if phrase and phrase not in taken and phrase not in STOP_STEMS:
            taken.add(phrase)
            term = QueryTerm(label, [phrase], weight=weight)
            if count := index.count(term.query(snapshot)):
                # A hub such as "France" is everywhere, and so shares little of itself with the query.
                together = index.count(all_of([asked, term.query(snapshot)]))
                if together or (rank < _CLOSE and " " in phrase):
                    scores[term] = (together + 1 / log(rank + _SMOOTHING)) / (count + _SMOOTHING)
    return sorted(scores, key=lambda term: (-scores[term], term.text))[:MOST_RELATED]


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
