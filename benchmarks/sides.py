"""Draw the sides that `kg summarize --opinions` names, to be labelled as right or wrong.

python -m benchmarks.sides STORE SUBJECT... --seed 1 > sample.jsonl

Each line has a subject, a side and its holder, with the sentence and the text around it. Whoever
labels it adds "label": "right" only if that holder plainly takes that side on that very subject.
The subjects take turns, so that none fills the sample.
"""

import argparse
import json
import random
import sys
from itertools import chain, zip_longest
from pathlib import Path

from kg import Graph
from kg.rdf.terms import local_name

_CHARACTERS_BEFORE, _CHARACTERS_AFTER = 900, 300


def named_sides(graph: Graph, subject: str) -> list[dict]:
    rows = []
    for sentence in graph.summarize(subject, opinions=True).sentences:
        if sentence.holder and sentence.section in ("for", "against"):
            (document,) = graph.snapshot().texts.documents([local_name(sentence.document_iri)])
            text = document.text
            rows.append(
                {
                    "subject": subject,
                    "side": sentence.section,
                    "holder": sentence.holder,
                    "sentence": sentence.text,
                    "before": text[max(sentence.start - _CHARACTERS_BEFORE, 0) : sentence.start],
                    "after": text[sentence.end : sentence.end + _CHARACTERS_AFTER],
                    "title": sentence.title,
                    "document": sentence.document,
                }
            )
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("subjects", nargs="+")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--sides", type=int, default=40)
    args = parser.parse_args()
    chance, graph = random.Random(args.seed), Graph(args.store)
    shuffled = []
    for subject in args.subjects:
        rows = named_sides(graph, subject)
        print(f"{subject}: {len(rows)} sides are named", file=sys.stderr)
        shuffled.append(chance.sample(rows, len(rows)))
    drawn = [row for row in chain.from_iterable(zip_longest(*shuffled)) if row]
    for number, row in enumerate(drawn[: args.sides]):
        print(json.dumps({"number": number} | row, ensure_ascii=False))


if __name__ == "__main__":
    main()
