"""Sentences as an assistant cites them, each with how its facts stand and who says so."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from kg import Citation, Fact, Graph, NameMatch, RelationLine
from kg.mcp.tool import Json


class Citer:
    """It looks up the facts of all of a result's sentences at once."""

    def __init__(self, graph: Graph, sentences: Iterable[Citation]) -> None:
        sentences = list(sentences)
        iris = (sentence.iri for sentence in sentences)
        self._facts = dict(zip(iris, graph.facts_in(sentences), strict=True))

    def __call__(self, sentence: Citation) -> Json:
        return place_of(sentence) | {
            "text": " ".join(sentence.text.split()),
            "facts": _standings(self._facts[sentence.iri]),
        }

    def relation(self, line: RelationLine) -> Json:
        return {
            "relation": line.text,
            "status": line.status,
            "note": line.note,
            "documents": line.documents,
            "source": self(line.source),
        }


def place_of(sentence: Citation) -> Json:
    return {
        "document": sentence.document,
        "date": sentence.date,
        "title": sentence.title,
        "page": sentence.page,
        "time": sentence.time,
    }


def notes_on(names: Sequence[NameMatch]) -> list[str]:
    return [match.note for match in names if not match.is_plain]


def _has_written_verb(fact: Fact) -> bool:
    """The "be" of "chairwoman Ines Marr" is not, and would be taken for another in the sentence."""
    verb = re.escape(fact.words.partition(" ")[0])
    return bool(
        re.search(rf"(?i)(?<![a-z]){verb}\b" if verb[:1].isalpha() else verb, fact.source.text)
    )


def _standings(facts: list[Fact]) -> list[Json]:
    """The verbs that stand alike go together, since the sentence is there to be read."""
    verbs: dict[tuple[str, bool, str | None], list[str]] = defaultdict(list)
    for fact in facts:
        if fact.factuality == "Asserted" and not _has_written_verb(fact):
            continue
        is_negated = fact.negated and fact.factuality != "Denied"
        speaker = str(fact.speaker) if fact.speaker else None
        verbs[fact.factuality, is_negated, speaker].append(fact.words)
    return [
        {
            "verbs": ", ".join(dict.fromkeys(words)),
            "factuality": factuality,
            "negated": is_negated or None,
            "speaker": speaker,
        }
        for (factuality, is_negated, speaker), words in verbs.items()
    ]
