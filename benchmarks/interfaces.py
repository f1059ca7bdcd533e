"""Time the reading commands, summary methods and shipped queries on stores of the news corpora.

python -m benchmarks.interfaces STORE...
"""

import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.timing import KG, command_seconds, seconds
from kg import BUILT_IN_METHODS, Graph, shipped_queries
from kg.index.table import all_of

QUERY, NAME, OTHER = "coffee export quotas", "Brazil", "Colombia"
COMMANDS = (
    ["ask", "How much coffee did Colombia export?"],
    ["ask", "Who is the finance minister of the country that suspended interest payments?"],
    ["search", QUERY],
    ["summarize", QUERY],
    ["entity", NAME],
    ["query", "did", "--param", "name=Nestle"],
    ["facts", "--subject", NAME, "--limit", "20"],
    ["path", NAME, OTHER],
    ["status"],
    ["documents"],
)


def lexrank_seconds(graph: Graph) -> float:
    """sumy on the documents that have all the query's words. Its sentences come already split."""
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.summarizers.lex_rank import LexRankSummarizer

    class Words:
        to_words = staticmethod(str.split)

    table = graph.snapshot().documents
    paragraphs = [
        Paragraph([Sentence(r.document.words(s), Words) for s in r.annotations.sentences])
        for r in table.records(all_of([]))
        if all(word in r.document.text.lower() for word in QUERY.split())
    ]
    return seconds(lambda: LexRankSummarizer()(ObjectDocumentModel(paragraphs), 10))


def timings(store: str) -> Iterator[tuple[str, float]]:
    yield "import spacy", command_seconds(sys.executable, "-c", "import spacy", repeats=3)
    for command in COMMANDS:
        yield f"kg {command[0]}", command_seconds(*KG, *command, "--store", store, repeats=3)
    graph = Graph(store)
    for method in BUILT_IN_METHODS:
        graph.summarize("interest rates", method=method)  # Some methods fit a model at first use.
        yield f"method {method}", seconds(partial(graph.summarize, QUERY, method=method), 3)
    yield "sumy LexRank", lexrank_seconds(graph)
    values = {"name": NAME, "verb": "buy"}
    for query in shipped_queries():
        given = {p.name: values[p.name] for p in query.parameters if not p.optional}
        yield f"query {query.name}", seconds(partial(graph.query, query.name, given))


if __name__ == "__main__":
    for store in sys.argv[1:]:
        for name, time in timings(store):
            print(f"{store}\t{name}\t{1000 * time:.0f} ms", flush=True)
