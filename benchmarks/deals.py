"""Draw two samples of acquisitions from a store, for another model to label.

python -m benchmarks.deals STORE CORPUS.jsonl.gz --seed 1 > sample.jsonl

The store holds the corpus. A line of the sample "rows" has a row with its sources. Whoever labels it
adds "label": "right" if the sources give those parties in those roles and that status, else "wrong".

A line of the sample "articles" has an article with a word of deals in its title, and the rows that
cite it. Its "label" is "no deal" if the title announces no purchase of, bid for or merger with a firm,
a unit or a stake; "found" if a row has that deal's parties; "unnamed" if the article does not name
what is bought, or neither buyer nor seller; and else "missed".
"""

import argparse
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.sample import read_rows
from kg import Graph, Relation

_DEAL_WORD = re.compile(
    r"\b(?:buys?|buyout|acquires?|acquired|acquisition|purchases?|merges?|merger|takeover|bids?"
    r"|sells? (?:\w+ ){0,3}(?:units?|stake|division|subsidiary|business))\b",
    re.IGNORECASE,
)
_OPENING_CHARACTERS = 900


def _shown(row: Relation) -> dict[str, Any]:
    parts = [f"{part.role}: {part.label}" for part in row.parts]
    return {"parts": parts, "status": row.status, "partial": row.partial, "mutual": row.mutual}


def draw_rows(rows: list[Relation], count: int, chance: random.Random) -> Iterator[dict[str, Any]]:
    for row in chance.sample(rows, min(count, len(rows))):
        sources = dict.fromkeys(f"{s.document}, {s.date}: {s.text}" for s in row.sources)
        yield {"sample": "rows", **_shown(row), "sources": list(sources)}


def draw_articles(
    rows: list[Relation], corpus: list[dict[str, Any]], count: int, chance: random.Random
) -> Iterator[dict[str, Any]]:
    citing = defaultdict(list)
    for row in rows:
        for document in {source.document for source in row.sources}:
            citing[document].append(_shown(row))
    titled = [article for article in corpus if _DEAL_WORD.search(article.get("title", ""))]
    for article in chance.sample(titled, min(count, len(titled))):
        yield {
            "sample": "articles",
            "document": article["id"],
            "title": article["title"],
            "opening": article["text"][:_OPENING_CHARACTERS],
            "rows": citing[article["id"]],
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--rows", type=int, default=50)
    parser.add_argument("--articles", type=int, default=60, help="about two in three tell a deal")
    args = parser.parse_args()
    chance = random.Random(args.seed)
    rows = sorted(Graph(args.store).relations(type=["acquisition"]), key=lambda row: row.iri)
    articles = draw_articles(rows, read_rows(args.corpus), args.articles, chance)
    for line in (*draw_rows(rows, args.rows, chance), *articles):
        print(json.dumps(line, ensure_ascii=False))


if __name__ == "__main__":
    main()
