"""Fit the confidence of triples on BenchIE.

python -m training.triples FOLDER
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec import msgpack

from benchmarks import openie
from extract.annotations import Syntax
from extract.derived.trees import restored_tree
from extract.derived.triples import THRESHOLD, Triple, readings_of
from extract.extractor import Extractor, Text
from extract.freezing import Findings
from training.linear import chance, fit, folds, save, yes_or_no

SCRIPT = "training/triples.py"


def _readings(text: str, findings: Findings) -> Iterator[Triple]:
    annotations = findings.annotations
    for fact in annotations.facts:
        stored = annotations.sentences[fact.sentence]
        syntax = msgpack.decode(findings.syntax[fact.sentence], type=Syntax)
        tree, _ = restored_tree(annotations, fact.sentence, text[stored.start : stored.end], syntax)
        yield from readings_of(tree, fact)


def fit_triples(extractor: Extractor, folder: Path) -> None:
    gold = openie.read_benchie(folder)
    patterns = list(gold.values())
    found = extractor.findings([Text(sentence) for sentence in gold])
    readings = [list(_readings(*pair)) for pair in zip(gold, found, strict=True)]

    def fitted(numbers: list[int] | range) -> dict[str, float]:
        pairs = ((patterns[n], reading) for n in numbers for reading in readings[n])
        return fit(
            [yes_or_no(r.features, openie.fact_number(p, r[:3]) is not None) for p, r in pairs], 2.0
        )

    held_out = []
    for train, test in folds(len(patterns)):
        model = fitted(train)
        for n in test:
            kept = {r[:3] for r in readings[n] if chance(model, r.features) >= THRESHOLD}
            held_out.append((patterns[n], kept))
    print(f"BenchIE F1, cross-validated: {openie.benchie_f1(held_out):.3f}")
    data = "100 sentences of English BenchIE (Gashteovski et al. 2022), CC BY 4.0"
    save("extract/weights/triples.json", fitted(range(len(patterns))), SCRIPT, data)


if __name__ == "__main__":
    fit_triples(Extractor(), Path(sys.argv[1]))
