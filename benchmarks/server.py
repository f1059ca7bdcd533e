"""Load a server on loopback: latency with one client, then eight clients while an ingest runs.

    python -m benchmarks.server STORE MORE.jsonl

MORE.jsonl is ingested into STORE during the second part, so give a copy of the store.
"""

import random
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

import httpx

from benchmarks.timing import KG
from kg import Graph

PORT, CLIENTS, SECONDS = 8765, 8, 60
# In a torn read, some document would have no sentences, or some sentence no document.
TORN = """ASK { { ?d a kg:Document FILTER NOT EXISTS { ?s kg:document ?d } }
    UNION { { SELECT ?d { ?s kg:document ?d } LIMIT 500 } FILTER NOT EXISTS { ?d a kg:Document } } }"""


def p95(client: httpx.Client, requests: list[tuple[str, dict[str, str]]]) -> str:
    times = []
    for path, parameters in requests:
        started = time.perf_counter()
        client.get(path, params=parameters).raise_for_status()
        times.append(1000 * (time.perf_counter() - started))
    cuts = quantiles(times, n=20)
    return f"median {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms"


def hammer(seed: int, names: list[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    choose, deadline, documents = random.Random(seed).choice, time.monotonic() + SECONDS, 0
    with httpx.Client(base_url=f"http://127.0.0.1:{PORT}", timeout=60) as client:
        while time.monotonic() < deadline:
            path, parameters = choose(
                [
                    ("/api/summarize", {"query": choose(names)}),
                    ("/api/entity", {"name": choose(names)}),
                    ("/sparql", {"query": TORN}),
                    ("/api/status", {}),
                ]
            )
            response = client.get(path, params=parameters)
            counts["errors" if response.is_error else "answers"] += 1
            answer = {} if response.is_error else response.json()
            counts["torn"] += (
                answer.get("boolean", False) or answer.get("documents", documents) < documents
            )
            counts["commits seen"] += 0 < documents < answer.get("documents", 0)
            documents = answer.get("documents", documents)
    return counts


def main(store: str, more: str) -> None:
    graph = Graph(store)
    names = [label for _, label in graph.prominent_entities(60)]
    terms = [row["label"] for row in graph.query("top-terms").rows[:40]]
    busiest = graph.entity(graph.query("top-entities").rows[0]["label"]).iri.rpartition("/")[2]
    graph.close()
    with subprocess.Popen([*KG, "serve", "--store", store, "--port", str(PORT)]) as server:
        try:
            time.sleep(3)
            with httpx.Client(base_url=f"http://127.0.0.1:{PORT}") as client:
                print(
                    "summary:",
                    p95(client, [("/api/summarize", {"query": q}) for q in names + terms]),
                )
                print(f"page of {busiest}:", p95(client, [(f"/page/entity/{busiest}", {})] * 50))
            with (
                subprocess.Popen([*KG, "ingest", more, "--store", store]),
                ThreadPoolExecutor(CLIENTS) as pool,
            ):
                totals = Counter()
                for counts in pool.map(hammer, range(CLIENTS), [names] * CLIENTS):
                    totals.update(counts)
                print(
                    {name: totals[name] for name in ("answers", "errors", "torn", "commits seen")}
                )
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
