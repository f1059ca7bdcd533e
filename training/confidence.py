"""Fit the confidence of facts on labelled samples, as `benchmarks.sample` draws them.

python -m training.confidence LABELLED.jsonl... --corpora CORPUS.jsonl.gz... [--model NAME]

A parser that gives no chances, such as one named by --model, gets weights of its own.
"""

import argparse
import json
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from statistics import fmean

from msgspec import to_builtins

from benchmarks.sample import read_rows
from extract.derived.wording import wording_of
from extract.extractor import Extractor, Text
from extract.facts.confidence import Evidence, evidence_of
from extract.weights import weights
from training.linear import chance, fit, folds, save, yes_or_no

_PENALTY = 1.0
_BANDS = (0.0, 0.5, 0.7, 0.85, 0.95, 1.01)

Example = tuple[Evidence, bool]


def _key(document: str, sentence: str, wording: object) -> str:
    return json.dumps([document, sentence, wording])


def examples(extractor: Extractor, labelled: list[dict], corpora: list[Path]) -> Iterator[Example]:
    """Those of the labelled facts that this extractor gives too."""
    for name in ("confidence", "confidence-plain"):
        weights(name).clear()  # With no weights, no statement is dropped as doubtful.
    labels = {_key(r["document"], r["sentence"], r["wording"]): r["label"] for r in labelled}
    wanted = {row["document"] for row in labelled}
    for row in (row for corpus in corpora for row in read_rows(corpus) if row["id"] in wanted):
        published = date.fromisoformat(row["date"][:10]) if row.get("date") else None
        (analysis,) = extractor.analyse(
            [Text(row["text"], row.get("title", "").strip(), published)]
        )
        for statement in analysis.statements:
            tree = statement.clause.tree
            sentence = tree.source[tree.start : tree.end]
            wording = to_builtins(wording_of(sentence, statement.spans))
            if label := labels.pop(_key(row["id"], sentence, wording), None):
                yield evidence_of(statement), label != "wrong"


def fitted(found: list[Example]) -> dict[str, float]:
    return fit([yes_or_no(*example) for example in found], _PENALTY, least=10)


def print_calibration(found: list[Example]) -> None:
    held_out = []
    for train, test in folds(len(found)):
        model = fitted([found[n] for n in train])
        held_out += [(chance(model, found[n][0]), found[n][1]) for n in test]
    print(f"{len(found)} facts, {fmean(right for _, right in found):.2f} right. Cross-validated:")
    for low, high in zip(_BANDS, _BANDS[1:], strict=False):
        if band := [right for level, right in held_out if low <= level < high]:
            print(f"  from {low}: {len(band)} facts, {fmean(band):.2f} right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", nargs="+", type=Path)
    parser.add_argument("--corpora", nargs="+", type=Path, required=True)
    parser.add_argument("--model")
    args = parser.parse_args()
    labelled = [json.loads(line) for path in args.labelled for line in path.open(encoding="utf-8")]
    extractor = Extractor(args.model) if args.model else Extractor()
    found = list(examples(extractor, labelled, args.corpora))
    print_calibration(found)
    name = "confidence" if "tags" in found[0][0] else "confidence-plain"
    data = (
        f"{len(found)} model-labelled facts from BBC News, Reuters-21578, Timeline17 and Wikipedia"
    )
    save(f"extract/weights/{name}.json", fitted(found), "training/confidence.py", data)


if __name__ == "__main__":
    main()
