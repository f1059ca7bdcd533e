"""Ingest a corpus, and compare its store with one a tenth the size.

python -m benchmarks.scale FOLDER CORPUS.jsonl.gz...

It leaves the stores FOLDER/large and FOLDER/small, for `benchmarks.interfaces`.
"""

import gzip
import json
import sys
from pathlib import Path

from benchmarks.timing import KG, PeakMemory, command_seconds, seconds
from kg import Graph

TEXT = "Norvik bought the Halden yard in London on {} May, Tony Blair said."


def ingest_all(graph: Graph, files: list[str]) -> None:
    memory, marks = PeakMemory(), [(0, 0.0)]
    report = graph.ingest(files, progress=lambda r: marks.append((r.words, r.seconds)))
    marks.append((report.words, report.seconds))
    ends = [next(m for m in marks if m[0] >= report.words * n / 10) for n in range(10)] + marks[-1:]
    rates = [round((b[0] - a[0]) / (b[1] - a[1])) for a, b in zip(ends, ends[1:], strict=False)]
    size = sum(file.stat().st_size for file in graph.folder.rglob("*") if file.is_file())
    print(f"{report.added} documents, {report.failed} failed, {report.words} words")
    print(f"{report.seconds:.0f} s, words a second in each tenth: {rates}")
    print(f"peak {memory.megabytes} MB, {size / report.words:.0f} bytes a word")
    print(
        f"again, unchanged: {command_seconds(*KG, 'ingest', *files, '--store', graph.folder):.1f} s"
    )


def one_document(graph: Graph) -> dict[str, float]:
    def put(day: int) -> None:
        graph.ingest({"id": "one", "text": TEXT.format(day)}, collection="one")

    rounds = [
        (
            seconds(lambda: put(3)),
            seconds(lambda: put(4)),
            seconds(lambda: graph.remove("one", collection="one")),
        )
        for _ in range(3)
    ]
    middle = [sorted(times)[1] for times in zip(*rounds, strict=True)]
    return dict(zip(("add", "change", "remove"), middle, strict=True)) | {
        "summary": seconds(lambda: graph.summarize("oil prices"), 5),
        "entity": seconds(lambda: graph.entity("Japan"), 5),
    }


def main(folder: str, *files: str) -> None:
    large, small = Graph(Path(folder, "large")), Graph(Path(folder, "small"))
    ingest_all(large, list(files))
    for file in files:
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            small.ingest([json.loads(row) for row in list(lines)[::10]], collection=Path(file).name)
    for graph in (small, large):
        print(graph.folder.name, {k: f"{1000 * s:.0f} ms" for k, s in one_document(graph).items()})


if __name__ == "__main__":
    main(*sys.argv[1:])
