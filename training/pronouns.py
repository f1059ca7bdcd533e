"""Fit the pronoun ranker. GAP's validation file is only tested on; GUM is cross-validated.

python -m training.pronouns GAP-DEVELOPMENT.tsv GAP-VALIDATION.tsv GUM.jsonl
"""

import sys
from collections import Counter
from pathlib import Path

from benchmarks.pronouns import Example, counts_on, read_gap, read_gum, report
from extract.coref.candidates import CLASSES
from extract.extractor import Extractor, Text
from extract.tree import Phrase
from extract.weights import weights
from training.linear import Choice, fit, folds, save

KINDS = sorted(set(CLASSES.values()))
DATA = (
    "GAP development set (Webster et al. 2018), Apache 2.0; "
    "20 documents of GUM (Zeldes 2017), annotations CC BY 4.0"
)
# GAP was built to defeat the usual cues, so ordinary text has to count for more.
GUM_WEIGHT = 4
# Only these features get a weight for each kind of pronoun: more overfit the few "it" and "they".
BY_KIND = ("nothing", "kind=", "human noun", "body noun", "plural", "determiner=")
PENALTY = 4.0


def decisions(extractor: Extractor, examples: list[Example]) -> list[list[Choice]]:
    """Each example's labelled decisions, made in the chains that the current weights build."""
    seen: list[tuple[Phrase, list[tuple[Phrase | None, list[str]]]]] = []
    labelled = []
    analyses = extractor.analyse(
        [Text(e.text) for e in examples], lambda *seen_now: seen.append(seen_now)
    )
    for example, _ in zip(examples, analyses, strict=True):
        choices = []
        for pronoun, options in seen:
            labels = [example.is_right(pronoun, phrase) for phrase, _ in options]
            if any(labels):
                kind = CLASSES[pronoun.head.lower]
                both = [
                    [*found, *(f"{kind}|{f}" for f in found if f.startswith(BY_KIND))]
                    for _, found in options
                ]
                choices.append(list(zip(both, map(float, labels), strict=True)))
        labelled.append(choices)
        seen.clear()
    return labelled


def use(choices: list[list[Choice]]) -> None:
    model = fit([choice for example in choices for choice in example], penalty=PENALTY, least=20)
    for kind in KINDS:
        shared = {name: weight for name, weight in model.items() if "|" not in name}
        own = {
            name: round(weight + model.get(f"{kind}|{name}", 0), 2)
            for name, weight in shared.items()
        }
        table = {name: weight for name, weight in own.items() if abs(weight) >= 0.05}
        save(f"extract/weights/pronouns-{kind}.json", table, "training/pronouns.py", DATA)
    weights.cache_clear()


def main(development: Path, validation: Path, gum_file: Path) -> None:
    extractor, gap, gum = Extractor(), read_gap(development), read_gum(gum_file)
    for _ in range(2):  # The second round sees the chains that the first round's weights build.
        from_gap, from_gum = decisions(extractor, gap), decisions(extractor, gum)
        use(from_gap + from_gum * GUM_WEIGHT)
    counts: Counter[str] = Counter()
    for train, test in folds(len(gum)):
        use(from_gap + [from_gum[n] for n in train] * GUM_WEIGHT)
        counts += counts_on(extractor, [gum[n] for n in test])
    report("GUM, cross-validated", counts)
    use(from_gap + from_gum * GUM_WEIGHT)
    report("GAP validation", counts_on(extractor, read_gap(validation)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
