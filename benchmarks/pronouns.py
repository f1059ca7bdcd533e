"""Pronoun resolution on GAP and GUM.

python -m benchmarks.pronouns GAP.tsv GUM.jsonl
"""

import csv
import json
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from extract.coref.candidates import CLASSES
from extract.extractor import Extractor, Text
from extract.pipeline import Analysis
from extract.tree import Phrase


@dataclass
class GapExample:
    """One pronoun, and two names that it may stand for: their last offsets, and whether it does."""

    text: str
    pronoun: int
    names: dict[int, bool]

    def named(self, phrase: Phrase | None) -> set[int]:
        if not phrase or not phrase.referent:
            return set()
        same = [phrase, *phrase.referent.phrases]
        return {at for at in self.names for p in same if p.first.start <= at < p.last.end}

    def is_right(self, pronoun: Phrase, candidate: Phrase | None) -> bool | None:
        if pronoun.head.start != self.pronoun:
            return None
        return self.named(candidate) == {at for at, is_meant in self.names.items() if is_meant}

    def counts(self, analysis: Analysis) -> Counter[str]:
        phrases = (phrase for tree in analysis.trees for phrase in tree.phrases)
        given = self.named(next((p for p in phrases if p.head.start == self.pronoun), None))
        right = sum(self.names[at] for at in given)
        return Counter(right=right, offered=len(given), wanted=sum(self.names.values()))


@dataclass
class GumDocument:
    text: str
    mentions: list[dict[str, Any]]

    def __post_init__(self) -> None:
        self._full = [m for m in self.mentions if m["form"] != "pronoun"]
        chains = {m["chain"] for m in self._full}
        self._targets = {
            m["start"]: m["chain"]
            for m in self.mentions
            if m["chain"] in chains and self.text[m["start"] : m["end"]].lower() in CLASSES
        }

    def _chain(self, phrase: Phrase | None) -> int | None:
        phrase = phrase.antecedent if phrase and phrase.form == "pronoun" else phrase
        if not phrase:
            return None
        start, end = phrase.first.start, phrase.last.end
        headed = [m for m in self._full if m["head_start"] < end and start < m["head_end"]]
        headed.sort(
            key=lambda m: (max(m["start"], start) - min(m["end"], end), m["end"] - m["start"])
        )
        return headed[0]["chain"] if headed else -1

    def is_right(self, pronoun: Phrase, candidate: Phrase | None) -> bool | None:
        return self._chain(candidate) == self._targets.get(pronoun.head.start)

    def counts(self, analysis: Analysis) -> Counter[str]:
        phrases = (phrase for tree in analysis.trees for phrase in tree.phrases)
        answered = [
            p
            for p in phrases
            if p.antecedent and p.form == "pronoun" and p.head.start in self._targets
        ]
        right = sum(bool(self.is_right(phrase, phrase)) for phrase in answered)
        return Counter(right=right, offered=len(answered), wanted=len(self._targets))


Example = GapExample | GumDocument


def read_gap(path: Path) -> list[Example]:
    with path.open(encoding="utf-8", newline="") as file:
        return [
            GapExample(
                row["Text"],
                int(row["Pronoun-offset"]),
                {
                    int(row[f"{n}-offset"]) + len(row[n]) - 1: row[f"{n}-coref"] == "TRUE"
                    for n in "AB"
                },
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]


def read_gum(path: Path) -> list[Example]:
    with path.open(encoding="utf-8") as file:
        return [GumDocument(row["text"], row["mentions"]) for row in map(json.loads, file)]


def counts_on(extractor: Extractor, examples: list[Example]) -> Counter[str]:
    analyses = extractor.analyse([Text(example.text) for example in examples])
    return sum((e.counts(a) for e, a in zip(examples, analyses, strict=True)), Counter())


def report(name: str, counts: Counter[str]) -> None:
    f1 = 2 * counts["right"] / (counts["offered"] + counts["wanted"])
    print(f"{name}: F1 {f1:.3f}, precision {counts['right'] / counts['offered']:.3f}")


if __name__ == "__main__":
    report("GAP", counts_on(Extractor(), read_gap(Path(sys.argv[1]))))
    report("GUM", counts_on(Extractor(), read_gum(Path(sys.argv[2]))))
