"""Time every reading command and shipped query on a store of the news, and on a tenth of it.

python -m benchmarks.interfaces LARGE SMALL [--only WORD] [--repeats 3] [--seed 0] [--cpu]

`benchmarks.scale` leaves the two stores. Each command runs with the commonest name or word and with
others that are drawn from the small store, and the slowest of them counts. A command that keeps
its result in the store has a second row, for the first call, before which that file is deleted.
"""

import argparse
import random
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from benchmarks.timing import KG, command_cpu_seconds, command_seconds
from kg import DocumentFilter, EntityFilter, Graph, shipped_queries
from kg.read.cache import CACHE_FOLDER

COMMANDS = """
status
documents
facts --limit 20
facts --subject {name} --limit 20
facts --object {name} --limit 20
facts --factuality asserted --limit 20
facts --action {verb} --limit 20
facts --speaker {name} --limit 20
facts --since {day} --limit 20
facts --until {day} --limit 20
entity {name}
path {name} {other}
relations --limit 20
relations --entity {name} --limit 20
relations --disputed --limit 20
quotes --speaker {name}
quotes {word}
search {word}
summarize {name}
summarize {word}
summarize {word} --timeline
summarize {word} --opinions
topics
review list
ask {question}
"""
_DRAWN, _COMMONEST = 2, 200
_CACHED = {"topics": "topics-*", "review list": "pairs-*"}


def values(graph: Graph, seed: int) -> Iterator[dict[str, str]]:
    chance = random.Random(seed)
    names = [one.label for one in graph.table(EntityFilter()).rows(_COMMONEST)]
    words = [one.label for one in graph.table(EntityFilter(type=("term",))).rows(_COMMONEST)]
    days = sorted(one.date for one in graph.table(DocumentFilter()).rows(5000) if one.date)
    for turn, verb in enumerate(["buy", *chance.sample(["join", "raise", "kill", "sign"], _DRAWN)]):
        name, other = chance.sample(names, 2) if turn else names[:2]
        yield {
            "name": name,
            "other": other,
            "word": chance.choice(words) if turn else words[0],
            "verb": verb,
            "day": chance.choice(days) if turn else days[0],
            "question": f"Who criticised {name}?",
        }


def commands() -> Iterator[str]:
    yield from COMMANDS.strip().splitlines()
    for query in shipped_queries():
        needed = (p.name for p in query.parameters if not p.optional)
        yield " ".join(["query", query.name, *(f"--param {name}={{{name}}}" for name in needed)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", nargs=2)
    parser.add_argument("--only", default="")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cpu", action="store_true", help="User and system time, not the clock's.")
    args = parser.parse_args()
    timed = command_cpu_seconds if args.cpu else command_seconds
    drawn = list(values(Graph(args.stores[1]), args.seed))

    def report(name: str, calls: Iterable[Sequence[str]], repeats: int) -> None:
        large, small, slowest = max(
            (*(timed(*KG, *words, "--store", s, repeats=repeats) for s in args.stores), words)
            for words in calls
        )
        # Beside each row, since a machine's speed drifts.
        peer = timed(sys.executable, "-c", "import spacy", repeats=args.repeats)
        figures = f"{1000 * large:.0f} | {large / peer:.2f} | {large / small:.1f}"
        print(f"| {name} | {figures} | {shlex.join(slowest)} |", flush=True)

    print("| Command | ms | Against `import spacy` | Against a tenth of the store | Slowest with |")
    for command in filter(lambda command: args.only in command, commands()):
        calls = dict.fromkeys(tuple(w.format(**one) for w in command.split()) for one in drawn)
        if command in _CACHED:
            for store in args.stores:
                for file in Path(store, CACHE_FOLDER).glob(_CACHED[command]):
                    file.unlink()
            report(f"`{command}`, the first call", calls, 1)
        report(f"`{command}`", calls, args.repeats)


if __name__ == "__main__":
    main()
