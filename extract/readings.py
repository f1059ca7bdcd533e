"""An analysis's statements in the words as written, n-ary and binary."""

from extract.annotations import Triple, Wording
from extract.facts.clauses import Clause
from extract.facts.triples import readings_of
from extract.facts.wording import words_of
from extract.pipeline import Analysis
from extract.weights import probability

# A reading that is less likely than this to be a minimal, whole triple is left out.
TRIPLE_THRESHOLD = 0.3


def _speaker(clause: Clause) -> str | None:
    speaker = clause.speaker
    return (speaker.referent.label if speaker.referent else speaker.text) if speaker else None


def wordings_of(analysis: Analysis) -> list[Wording]:
    return [
        Wording(*words_of(s), s.confidence, s.clause.factuality, _speaker(s.clause))
        for s, _ in analysis.statements
    ]


def triples_of(analysis: Analysis) -> list[Triple]:
    triples = {}
    for statement, _ in analysis.statements:
        clause = statement.clause
        for subject, predicate, target, features in readings_of(statement):
            confidence = probability("triples", features)
            if confidence >= TRIPLE_THRESHOLD:
                triples[clause.tree.number, subject, predicate, target] = Triple(
                    subject,
                    predicate,
                    target,
                    round(confidence, 2),
                    clause.factuality,
                    _speaker(clause),
                )
    return list(triples.values())
