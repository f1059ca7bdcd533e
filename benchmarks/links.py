"""Entity linking on named mentions, recognition and linking together.

    python -m benchmarks.links STORE GOLD.jsonl...

STORE has the references. A gold line has `text` and `mentions`, as in the ELEVANT benchmarks.
A line of GUM has the same, and its mentions have `head_start`, `form` and `wikipedia`.
A judged line, for `training.links`, has `text`, `title`, `date` and `verdicts` on some links that were
offered: `start`, `end`, `iri`, and whether it is `right`.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from kg import Graph
from kg.linking.reference import label_from


class GoldDocument:
    title = ""
    date: str | None = None

    def __init__(self, row: dict[str, Any]) -> None:
        self.text: str = row["text"]
        self._mentions = row["mentions"]
        self.wanted = sum(map(self._is_due, self._mentions))

    @staticmethod
    def _is_due(mention: dict[str, Any]) -> bool:
        return bool(mention["named"] and mention["wikidata"] and not mention.get("optional"))

    def _trimmed(self, start: int, end: int) -> tuple[int, int]:
        words = self.text[start:end]
        return start + 4 * words.lower().startswith("the "), start + len(
            re.sub(r"(['’]s|\.)$", "", words)
        )

    def has_mention(self, start: int, end: int) -> bool:
        return any((m["start"], m["end"]) == (start, end) for m in self._mentions)

    def judge(self, start: int, end: int, iris: Sequence[str]) -> str | None:
        """ "right", "wrong", or None where the benchmark takes no view."""
        titles = {label_from(iri) for iri in iris}
        numbers = {title for title in titles if re.fullmatch(r"Q\d+", title)}
        verdict: str | None = "wrong"
        for mention in self._mentions:
            for form in (mention, *mention.get("alternatives", [])):
                if self._trimmed(form["start"], form["end"]) == self._trimmed(start, end):
                    if form["wikidata"] in numbers or (
                        not numbers and titles & {form["wikipedia"], form["name"]}
                    ):
                        return "right" if self._is_due(mention) else None
                    verdict = verdict if mention["named"] else None
        return None if self.text[start:end].islower() else verdict


class GumDocument(GoldDocument):
    """Mentions are whole phrases with a head, and a link is a Wikipedia title."""

    @staticmethod
    def _is_due(mention: dict[str, Any]) -> bool:
        return mention["form"] == "name" and bool(mention["wikipedia"])

    def judge(self, start: int, end: int, iris: Sequence[str]) -> str | None:
        """No view on a name that heads no phrase, or on a thing that is linked elsewhere."""
        titles = set(map(label_from, iris))
        here = [m for m in self._mentions if start <= m["head_start"] < end]
        alike = [m for m in self._mentions if (m["wikipedia"] or "").replace("_", " ") in titles]
        if any(mention in here for mention in alike):
            return "right"
        return "wrong" if here and not alike else None


class JudgedDocument:
    def __init__(self, row: dict[str, Any]) -> None:
        self.text: str = row["text"]
        self.title: str = row["title"]
        self.date: str | None = row["date"]
        self._verdicts = row["verdicts"]
        self.wanted = sum(verdict["right"] for verdict in self._verdicts)

    def _on(self, start: int, end: int) -> list[dict[str, Any]]:
        return [v for v in self._verdicts if (v["start"], v["end"]) == (start, end)]

    def has_mention(self, start: int, end: int) -> bool:
        return bool(self._on(start, end))

    def judge(self, start: int, end: int, iris: Sequence[str]) -> str | None:
        """Where one link is known to be right, any other is wrong."""
        verdicts = self._on(start, end)
        if any(verdict["right"] and verdict["iri"] in iris for verdict in verdicts):
            return "right"
        return "wrong" if any(v["right"] or v["iri"] in iris for v in verdicts) else None


def read_rows(paths: Iterable[Path]) -> list[dict[str, Any]]:
    lines = (line for path in paths for line in path.read_text("utf-8").split("\n") if line)
    return [json.loads(line) for line in lines]


def describe(verdicts: Counter[str | None], wanted: int) -> str:
    right, offered = verdicts["right"], verdicts["right"] + verdicts["wrong"]
    return f"precision {right / offered:.3f}, recall {right / wanted:.3f}, F1 {2 * right / (offered + wanted):.3f}"


if __name__ == "__main__":
    gold = list(map(GoldDocument, read_rows(map(Path, sys.argv[2:]))))
    found = Graph(sys.argv[1]).extract([{"id": n, "text": d.text} for n, d in enumerate(gold)])
    counts = Counter(
        document.judge(m.start, m.end, m.same_as)
        for document, extraction in zip(gold, found, strict=True)
        for m in extraction.mentions
        if m.same_as and not m.antecedent
    )
    print(describe(counts, sum(document.wanted for document in gold)))
