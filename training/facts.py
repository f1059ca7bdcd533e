"""Fit the confidence of facts on CaRB, and of triples on BenchIE.

python -m training.facts FOLDER
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec import msgpack

from benchmarks import openie
from extract.annotations import Syntax
from extract.derived.trees import restored_tree
from extract.derived.triples import THRESHOLD, Triple, readings_of
from extract.derived.wording import wording_of
from extract.extractor import Extractor, Text
from extract.facts.confidence import features_of
from extract.facts.spans import spans_of
from extract.freezing import Findings
from extract.weights import weights
from training.linear import chance, fit, folds, save, yes_or_no

SCRIPT = "training/facts.py"


def fit_facts(extractor: Extractor, folder: Path) -> None:
    weights("facts").clear()  # With no weights, no statement is dropped as doubtful.
    gold = openie.read_carb(folder)
    sentences = []
    for tuples, analysis in zip(
        gold.values(), extractor.analyse([Text(s) for s in gold]), strict=True
    ):
        found = []
        for statement in analysis.statements:
            if statement.clause.rule == "event":  # CaRB's annotators did not write these down.
                continue
            tree = statement.clause.tree
            w = wording_of(tree.source[tree.start : tree.end], spans_of(statement))
            slots = (w.subject, w.predicate, " ".join([w.object, *w.arguments]).strip())
            is_right = max(min(1.0, sum(openie.shared_words(g, slots)) / 2) for g in tuples) >= 0.5
            found.append((slots, features_of(statement), is_right))
        sentences.append((tuples, found))

    def fitted(numbers: list[int] | range) -> dict[str, float]:
        return fit([yes_or_no(f, label) for n in numbers for _, f, label in sentences[n][1]], 1.5)

    held_out = []
    for train, test in folds(len(sentences)):
        model = fitted(train)
        for tuples, found in (sentences[n] for n in test):
            held_out.append((tuples, [(slots, chance(model, f)) for slots, f, _ in found]))
    print(f"CaRB F1, cross-validated: {openie.carb_f1(held_out):.3f}")
    data = "CaRB development set (Bhardwaj et al. 2019), MIT licence"
    save("extract/weights/facts.json", fitted(range(len(sentences))), SCRIPT, data)
    weights.cache_clear()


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
    shared_extractor = Extractor()
    fit_facts(shared_extractor, Path(sys.argv[1]))
    fit_triples(shared_extractor, Path(sys.argv[1]))
