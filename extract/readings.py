"""An analysis's statements in the words as written, n-ary and binary."""

from extract.annotations import Triple, Wording
from extract.document import Analysis
from extract.facts.clauses import Clause
from extract.facts.wording import words_of


def _speaker(clause: Clause) -> str | None:
    speaker = clause.speaker
    return (speaker.referent.label if speaker.referent else speaker.text) if speaker else None


def wordings_of(analysis: Analysis) -> list[Wording]:
    return [
        Wording(*words_of(s), s.confidence, s.clause.factuality, _speaker(s.clause))
        for s, _ in analysis.statements
    ]


def triples_of(analysis: Analysis) -> list[Triple]:
    return [
        Triple(w.subject, w.predicate, w.object, w.confidence, w.factuality, w.speaker)
        for w in wordings_of(analysis)
        if w.subject and w.object
    ]
