"""Time every kind of page, and each piece that a page fetches, over HTTP on loopback.

    python -m benchmarks.pages STORE [--requests 20] [--seed 0] [--only WORD] [--cold]

The names, words and documents are drawn from the store, which is only read. A quarter are its
most prominent, and a quarter come from the rest of its first 40. Each request has others.
"""

import argparse
import random
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from statistics import median
from urllib.parse import urlencode, urlsplit

import httpx
import psutil

from benchmarks.timing import KG
from kg import DocumentFilter, EntityFilter, FactFilter, Graph, RelationFilter

BUDGET_MS = 300
_NEAR_THE_TOP = 40
_QUESTIONS = ("Who is {}?", "What did {} say?", "Who criticised {}?", "Where is {} based?")
_SORTS = {
    "facts": ("newest", "oldest", "confidence"),
    "relations": ("newest", "oldest"),
    "quotes": ("newest", "oldest", "speaker", "documents"),
    "entities": ("name",),
    "documents": ("oldest", "title", "longest", "shortest"),
}


def address(path: str, **parameters: object) -> str:
    return f"{path}?{urlencode(parameters)}"


def path_of(iri: str) -> str:
    return "/".join(iri.split("/")[-2:])


class Draw:
    """Each call gives `count` things of the store."""

    def __init__(self, graph: Graph, count: int, seed: int) -> None:
        self.graph, self.count, self.random = graph, count, random.Random(seed)
        self._named = graph.table(EntityFilter()).rows(2000)
        self._terms = [one.label for one in graph.table(EntityFilter(type=("term",))).rows(500)]

    def some(self, things: list) -> list:
        if len(things) < self.count:
            return self.random.choices(things, k=self.count)
        return self.random.sample(things, self.count)

    def _leading_and_others(self, things: list) -> list:
        quarter = self.count // 4
        near = self.some(things[quarter:_NEAR_THE_TOP] or things)[:quarter]
        return self.some([*things[:quarter], *near, *self.some(things)][: self.count])

    def entities(self) -> list:
        return self._leading_and_others(self._named)

    def names(self) -> list[str]:
        return [one.label for one in self.entities()]

    def words(self) -> list[str]:
        return self._leading_and_others(self._terms)

    def rows(self, wanted: FactFilter | RelationFilter | DocumentFilter) -> list:
        table = self.graph.table(wanted)
        return [table.rows(1, n)[0] for n in self.some(list(range(table.total)))]


def table_pages(draw: Draw) -> dict[str, list[str]]:
    actions = [fact.action for fact in draw.rows(FactFilter())]
    filters = {
        "facts": {"subject": draw.names(), "speaker": draw.names(), "action": actions},
        "relations": {"entity": draw.names()},
        "quotes": {"speaker": draw.names(), "entity": draw.names(), "q": draw.words()},
        "entities": {"q": [name.split()[-1] for name in draw.names()]},
        "documents": {"entity": draw.names(), "q": draw.words()},
    }
    pages = {}
    for table, sorts in _SORTS.items():
        path = f"/{table}"
        pages[table] = [path] * draw.count
        for field, values in filters[table].items():
            pages[f"{table} by {field}"] = [address(path, **{field: value}) for value in values]
        numbers = draw.some(list(range(2, 42)))
        pages[f"{table}, sorted"] = [
            address(path, sort=sorts[n % len(sorts)], page=1 + n // len(sorts))
            for n in range(draw.count)
        ]
        pages[f"{table}, later page"] = [address(path, page=number) for number in numbers]
    return pages


def all_pages(draw: Draw) -> dict[str, list[str]]:
    """By kind. An entity's pieces are those of the pages before them, as in a browser."""
    entities = [path_of(one.iri) for one in draw.entities()]
    facts = draw.rows(FactFilter())
    pages = {
        "start": ["/"] * draw.count,
        "suggestions": [
            address("/suggest", q=name[: draw.random.randint(2, 6)]) for name in draw.names()
        ],
        "box: name": [address("/", q=name) for name in draw.names()],
        "box: words": [address("/", q=word) for word in draw.words()],
        "box: question": [
            address("/", q=draw.random.choice(_QUESTIONS).format(name)) for name in draw.names()
        ],
    }
    for view in ("summary", "timeline", "opinions", "sentences"):
        pairs = zip(draw.names(), draw.words(), strict=True)
        pages[view] = [address("/", q=f"{name} {word}", view=view) for name, word in pairs]
    pages |= table_pages(draw)
    return pages | {
        "entity": [f"/page/{path}" for path in entities],
        "entity's events": [f"/events-of/{path}" for path in entities],
        "entity's quotes": [f"/quotes-of/{path}" for path in entities],
        "mentions": [address("/mentions", entity=name) for name in draw.names()],
        "paths": [
            address("/paths", start=start, end=end)
            for start, end in zip(draw.names(), draw.names(), strict=True)
        ],
        "document": [f"/page/{path_of(one.iri)}" for one in draw.rows(DocumentFilter())],
        "sentence": [f"/page/{path_of(fact.source.iri)}" for fact in facts],
        "fact": [f"/page/{path_of(fact.iri)}" for fact in facts],
        "relation": [f"/page/{path_of(one.iri)}" for one in draw.rows(RelationFilter())],
        "review": [address("/review", page=1 + n) for n in range(draw.count)],
        "corrections": [address("/correct", entity=name) for name in draw.names()],
        "changes": ["/changes"] * draw.count,
        "add": ["/add"] * draw.count,
        "VoID": ["/.well-known/void"] * draw.count,
        "ontology": ["/ontology"] * draw.count,
        "API docs": ["/api/docs"] * draw.count,
        "SPARQL editor": ["/editor"] * draw.count,
        "SPARQL results": [
            address("/editor", query=f"SELECT * {{ ?s ?p <{one.iri}> }} LIMIT 100")
            for one in draw.entities()
        ],
    }


@contextmanager
def serving(store: str) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    """With an editor's session, as the review pages need one."""
    command = [*KG, "serve", "--store", store, "--port", "0", "--edit"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            link = next(line for line in server.stderr if "token=" in line).split()[-1]
            with httpx.Client(
                base_url=f"http://{urlsplit(link).netloc}",
                headers={"Accept": "text/html"},
                timeout=120,
                trust_env=False,
            ) as client:
                client.base_url = client.get(link, follow_redirects=True).url
                yield client, psutil.Process(server.pid)
        finally:
            server.terminate()


def cpu_seconds(server: psutil.Process) -> float:
    return sum(server.cpu_times()[:2])


def wait_until_idle(server: psutil.Process) -> None:
    started = time.perf_counter()
    while server.cpu_percent(0.5) > 5:
        pass
    print(
        f"Idle after {time.perf_counter() - started:.1f} s ({cpu_seconds(server):.1f} s of CPU), "
        f"in {server.memory_info().rss // 10**6} MB"
    )


def p95(times: list[float]) -> float:
    """By the nearest rank."""
    return sorted(times)[ceil(0.95 * len(times)) - 1]


def measure(kind: str, paths: list[str], client: httpx.Client, server: psutil.Process) -> bool:
    """Prints a line, and says whether the kind is within the budget."""
    wall, cpu = [], []
    for path in paths:
        used, started = cpu_seconds(server), time.perf_counter()
        client.get(path).raise_for_status()
        wall.append(1000 * (time.perf_counter() - started))
        cpu.append(1000 * (cpu_seconds(server) - used))
    figures = wall[0], median(wall), p95(wall), max(wall), median(cpu), p95(cpu)
    is_quick = p95(wall) <= BUDGET_MS
    slowest = "" if is_quick else f"  slowest: {paths[wall.index(max(wall))]}"
    print(f"{kind:24}{''.join(f'{figure:8.0f}' for figure in figures)}{slowest}", flush=True)
    return is_quick


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("store")
    parser.add_argument("--requests", type=int, default=20, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", action="append", help="the kinds with this word")
    parser.add_argument("--cold", action="store_true", help="do not let the server warm up")
    asked = parser.parse_args()
    with Graph(asked.store) as graph:
        pages = all_pages(Draw(graph, asked.requests, asked.seed))
    kinds = [kind for kind in pages if any(word in kind for word in asked.only or [""])]
    with serving(asked.store) as (client, server):
        if not asked.cold:
            wait_until_idle(server)
        headings = "first", "median", "p95", "worst", "CPU med", "CPU p95"
        print(f"{'ms':24}{''.join(f'{heading:>8}' for heading in headings)}")
        slow = [kind for kind in kinds if not measure(kind, pages[kind], client, server)]
        print(f"The server ends in {server.memory_info().rss // 10**6} MB")
    print(f"{len(kinds) - len(slow)} of {len(kinds)} kinds are within {BUDGET_MS} ms at p95")


if __name__ == "__main__":
    main()
