"""Draw the glosses and speakers that summaries show, to be labelled as right or wrong.

python -m benchmarks.glosses CORPUS.jsonl.gz... --seed 1 > sample.jsonl

The queries are names, nouns and headlines of the drawn documents. Each line has one gloss, with the
sentence as it is shown and the text before that. Whoever labels it adds "label".
"""

import argparse
import json
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.sample import read_rows
from kg import Graph, SummarySentence

_CHARACTERS_BEFORE = 700
_GLOSS = re.compile(r" \[([^\[\]]+)\]")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}")
_NOUN = re.compile(r"(?<=\bthe )[a-z]{5,}")
_METHODS = ("auto", "auto", "mmr", "tfidf", "entities")
_HEADLINE_WORDS = 8
# Or one long transcript would fill the sample.
_MOST_A_DOCUMENT = 3


def queries_of(row: dict, chance: random.Random) -> Iterator[str]:
    for pattern in (_NAME, _NOUN):
        if found := pattern.findall(row["text"]):
            yield chance.choice(found)
    yield row.get("title") or " ".join(row["text"].split()[:_HEADLINE_WORDS])


def glosses_in(sentence: SummarySentence) -> list[re.Match[str]]:
    """Brackets that the document itself has are none."""
    own = " ".join(sentence.text.split())
    return [gloss for gloss in _GLOSS.finditer(sentence.display) if gloss[0] not in own]


def _sort_of(gloss: str) -> str:
    if gloss.startswith("probably said by "):
        return "guessed speakers"
    return "sure speakers" if gloss.startswith("said by ") else "antecedents"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--glosses", type=int, default=100)
    parser.add_argument("--documents", type=int, default=50, help="from each corpus")
    parser.add_argument("--unseen", type=Path, nargs="*", default=[], help="skip their documents")
    args = parser.parse_args()
    chance = random.Random(args.seed)
    trained_on = {row["document"] for path in args.unseen for row in read_rows(path)}
    documents = {}
    for corpus in args.corpora:
        unseen = [row for row in read_rows(corpus) if row["id"] not in trained_on]
        documents |= {row["id"]: row for row in chance.sample(unseen, args.documents)}
    queries = [query for row in documents.values() for query in queries_of(row, chance)]
    chance.shuffle(queries)
    drawn: dict[tuple[str, int, int], dict] = {}
    with tempfile.TemporaryDirectory() as folder:
        graph = Graph(Path(folder, "store"))
        graph.ingest(documents.values(), workers=1)
        shown, sorts = 0, Counter[str]()
        for query in queries:
            for sentence in graph.summarize(query, method=chance.choice(_METHODS)).sentences:
                text, start = documents[sentence.document]["text"], sentence.start
                shown += 1
                sorts.update(_sort_of(gloss[1]) for gloss in glosses_in(sentence))
                own = sum(document == sentence.document for document, _, _ in drawn)
                for gloss in glosses_in(sentence) if own < _MOST_A_DOCUMENT else ():
                    drawn[sentence.document, start, gloss.start()] = {
                        "gloss": gloss[1],
                        "shown": sentence.display,
                        "before": text[max(start - _CHARACTERS_BEFORE, 0) : start],
                        "document": sentence.document,
                        "query": query,
                    }
            if len(drawn) >= args.glosses:
                break
    print(f"{shown:,} sentences were shown", file=sys.stderr)
    for sort, count in sorted(sorts.items()):
        print(f"{100 * count / shown:.1f} {sort} in 100 sentences", file=sys.stderr)
    for number, row in enumerate(list(drawn.values())[: args.glosses]):
        print(json.dumps({"number": number} | row, ensure_ascii=False))


if __name__ == "__main__":
    main()
