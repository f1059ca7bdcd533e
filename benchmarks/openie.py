"""CaRB and BenchIE: their files, and their scoring rules as the papers give them.

python -m benchmarks.openie FOLDER
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from kg import scratch_graph

Slots = tuple[str, str, str]
Scored = list[tuple[Slots, float]]


def _letters(sentence: str) -> str:
    return re.sub(r"-[LR].B-|[\W_]", "", sentence)


def _sentences(folder: Path, name: str) -> list[str]:
    return next(folder.glob(f"{name}_*sentences.txt")).read_text("utf-8").splitlines()


def read_carb(folder: Path) -> dict[str, list[Slots]]:
    gold = defaultdict(list)
    for line in next(folder.glob("carb_*gold.tsv")).read_text("utf-8").splitlines():
        sentence, relation, *arguments = line.strip().split("\t")
        arguments = [argument for argument in arguments if "C: " not in argument] or [""]
        gold[_letters(sentence)].append((arguments[0], relation, " ".join(arguments[1:])))
    return {s: gold[_letters(s)] for s in _sentences(folder, "carb") if _letters(s) in gold}


def read_benchie(folder: Path) -> dict[str, list[re.Pattern[str]]]:
    """For each sentence a pattern a fact, which matches any accepted wording without its spaces."""
    gold = {}
    for block in next(folder.glob("benchie_*gold.txt")).read_text("utf-8").split("sent_id:")[1:]:
        heading, _, body = block.partition("\n")
        clusters = [c.strip().splitlines() for c in re.split(r"\d+\s*-+>\s*Cluster.*", body)]
        wordings = ["|".join(map(_wording, filter(None, lines))) for lines in clusters if lines]
        gold[_letters(heading.split("\t")[1])] = [re.compile(pattern) for pattern in wordings]
    return {s: gold[_letters(s)] for s in _sentences(folder, "benchie")}


def _wording(line: str) -> str:
    escaped = re.escape("".join(line.replace("XXX", "").split()).replace("-->", "→"))
    return re.sub(r"\\[\[\]]", "", re.sub(r"\\\[([^\[\]→]*)\\\]", r"(?:\1)?", escaped))


def fact_number(patterns: list[re.Pattern[str]], triple: Sequence[str]) -> int | None:
    squeezed = "".join("→".join(triple).split())
    return next((n for n, pattern in enumerate(patterns) if pattern.fullmatch(squeezed)), None)


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def benchie_f1(sentences: Iterable[tuple[list[re.Pattern[str]], set[Slots]]]) -> float:
    right = wrong = wanted = 0
    for patterns, triples in sentences:
        numbers = [fact_number(patterns, triple) for triple in triples]
        right, wrong = right + len(set(numbers) - {None}), wrong + numbers.count(None)
        wanted += len(patterns)
    return _f1(right / max(right + wrong, 1), right / wanted)


def shared_words(gold: Slots, found: Slots) -> tuple[float, float]:
    """CaRB's precision and recall for one pair of tuples."""
    orders = [found, found[::-1]] if re.search("said|says|told|added|adds", gold[1]) else [found]
    best = (0.0, 0.0)
    for order in orders:
        pairs = list(zip(gold, order, strict=True))[: 3 if gold[2] else 2]
        common = [(Counter(g.split()) & Counter(f.split())).total() for g, f in pairs]
        if common[1] and all(f for _, f in pairs[2:]):
            sizes = [sum(len(pair[n].split()) for pair in pairs) for n in (1, 0)]
            best = max(best, (sum(common) / sizes[0], sum(common) / sizes[1]))
    return best


def carb_f1(sentences: list[tuple[list[Slots], Scored]]) -> float:
    """F1 at the best confidence threshold."""
    tables = [
        [(confidence, [shared_words(g, fact) for g in gold]) for fact, confidence in found]
        for gold, found in sentences
    ]
    wanted = sum(len(gold) for gold, _ in sentences)
    best = 0.0
    for threshold in range(0, 100, 2):
        precision = recall = offered = 0.0
        for table in tables:
            rows = [row for confidence, row in table if confidence >= threshold / 100]
            offered += len(rows)
            recall += sum(max(r for _, r in column) for column in zip(*rows, strict=True))
            cells = sorted((-p, g, f) for f, row in enumerate(rows) for g, (p, _) in enumerate(row))
            used: set[tuple[str, int]] = set()
            for loss, g, f in cells:
                if used.isdisjoint(pair := {("gold", g), ("found", f)}):
                    used |= pair
                    precision -= loss
        best = max(best, _f1(precision / max(offered, 1), recall / wanted))
    return best


def main(folder: Path) -> None:
    """CaRB scores the facts that a store lists, and BenchIE the triples derived from them."""
    carb, benchie = read_carb(folder), read_benchie(folder)
    facts: list[Scored] = [[] for _ in carb]
    with scratch_graph([{"id": n, "text": text} for n, text in enumerate(carb)]) as graph:
        for fact in graph.facts(min_confidence=0):
            w = fact.wording
            slots = (w.subject, w.predicate, " ".join([w.object, *w.arguments]))
            facts[int(fact.source.document)].append((slots, fact.confidence))
        triples = [
            {(t.subject, t.predicate, t.object) for t in found.triples}
            for found in graph.extract([{"text": text} for text in benchie])
        ]
    print(f"CaRB F1 {carb_f1(list(zip(carb.values(), facts, strict=True))):.3f}")
    print(f"BenchIE F1 {benchie_f1(zip(benchie.values(), triples, strict=True)):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
