"""The most that the one writer can take, however many workers there are.

python -m benchmarks.writer SOURCE TARGET [--documents N]

The records of the store SOURCE are written to the store TARGET, which may hold other documents
already. Only the writer's part is timed: receiving what workers send, and committing it.
"""

import argparse
import pickle
import time
from itertools import islice
from pathlib import Path

from kg import Graph
from kg.index.table import all_of
from kg.store.contribution import contribution_of
from kg.store.generations import Generations
from kg.store.writer import open_writer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("--documents", type=int)
    args = parser.parse_args()
    source = Graph(args.source).snapshot()
    records = islice(source.documents.records(all_of([])), args.documents)
    sent = [pickle.dumps(contribution_of(record, source.settings)) for record in records]
    words, started, used = 0, time.perf_counter(), time.process_time()
    with open_writer(Generations(args.target)) as writer:
        for contribution in map(pickle.loads, sent):
            writer.put(contribution)
            words += contribution.words
    passed, used = time.perf_counter() - started, time.process_time() - used
    print(f"{words:,} words: {words / passed:,.0f} a second, {words / used:,.0f} a CPU second")


if __name__ == "__main__":
    main()
