"""Score `kg ask` with and without its models, and BM25 beside them.

python -m benchmarks.answers FOLDER... [--no-titles]

A folder has documents.jsonl.gz, and questions.jsonl with `question`, `answers` and `evidence`: the
ids of the documents that it needs. "found" is the share of questions that have all of those among
the first eight documents cited; "first" the share whose first sentence holds an answer; "f1" the
overlap of words with the nearest answer; "sure f1" the same for the answers that are given as sure.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from statistics import fmean

from tantivy import Document, Index, Query, SchemaBuilder

from benchmarks.sample import read_rows
from kg import Graph, scratch_graph
from kg.index.table import some_of
from kg.stemming import ANALYZER, content_stems

_DOCUMENTS, _SENTENCES = 8, 20


def words_of(text: str) -> Counter[str]:
    return Counter(
        w for w in re.sub(r"[^\w\s]", "", text.lower()).split() if w not in ("a", "an", "the")
    )


def f1(given: str, right: str) -> float:
    ours, theirs = words_of(given), words_of(right)
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total() or 1)


def bm25_found(documents: list[dict], questions: list[dict]) -> float:
    builder = SchemaBuilder().add_text_field("text", tokenizer_name="english")
    schema = builder.add_text_field("id", stored=True).build()
    index = Index(schema)
    index.register_tokenizer("english", ANALYZER)
    writer = index.writer(num_threads=1)
    for row in documents:
        writer.add_document(Document(id=row["id"], text=f"{row.get('title', '')} {row['text']}"))
    writer.commit()
    index.reload()
    searcher, found = index.searcher(), []
    for question in questions:
        terms = [Query.term_query(schema, "text", s) for s in content_stems(question["question"])]
        hits = searcher.search(some_of(terms), _DOCUMENTS).hits
        found.append(set(question["evidence"]) <= {searcher.doc(at)["id"][0] for _, at in hits})
    return round(fmean(found), 2)


def scores(graph: Graph, questions: list[dict], *, models: bool) -> dict[str, float]:
    found: dict[str, list[float]] = {
        name: [] for name in ("found", "first", "f1", "sure", "sure f1")
    }
    for question in questions:
        answer = graph.ask(question["question"], limit=_SENTENCES, models=models)
        cited = list(dict.fromkeys(source.document for source in answer.evidence))
        first = "".join(source.text for source in answer.evidence[:1])
        overlap = max(f1(answer.answer or "", right) for right in question["answers"])
        found["found"].append(set(question["evidence"]) <= set(cited[:_DOCUMENTS]))
        found["first"].append(any(right in first for right in question["answers"]))
        found["f1"].append(overlap)
        found["sure"].append(answer.is_sure)
        found["sure f1"] += [overlap] * answer.is_sure
    return {name: round(fmean(values or [0]), 2) for name, values in found.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--no-titles", action="store_true")
    args = parser.parse_args()
    for folder in args.folders:
        fields = ("id", "text") if args.no_titles else ("id", "title", "text")
        documents = [
            {k: row[k] for k in fields} for row in read_rows(folder / "documents.jsonl.gz")
        ]
        questions = list(map(json.loads, (folder / "questions.jsonl").read_text().splitlines()))
        print(folder.name, "BM25", {"found": bm25_found(documents, questions)})
        with scratch_graph(documents) as graph:
            for name, models in (("models", True), ("graph alone", False)):
                print(folder.name, name, scores(graph, questions, models=models), flush=True)


if __name__ == "__main__":
    main()
