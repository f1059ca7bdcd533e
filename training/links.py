"""Fit the disambiguator, and print its scores as cross-validated by document.

    python -m training.links STORE GOLD.jsonl... [--gum GUM.jsonl...] [--judged JUDGED.jsonl...]

STORE has one reference. `benchmarks.links` gives the formats of these files. Fit only on labels
whose licence allows any use: OKE 2016 states none, and serves for scoring alone.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.links import GoldDocument, GumDocument, JudgedDocument, describe, read_rows
from kg import Graph
from kg.ingest.work import records_of
from kg.linking.disambiguate import Option, choices, names_with_candidates, weights
from kg.linking.linker import link_records, open_reference, with_builtin_links
from kg.records import Document, Record
from training.linear import Choice, fit, folds, save

DATA = (
    "Half of Wiki-Fair v2.0 (University of Freiburg), through ELEVANT (Apache 2.0; texts "
    "CC BY-SA); 20 documents of GUM (Georgetown University; annotations CC BY 4.0, texts CC BY and "
    "CC BY-SA); model-labelled links in BBC News, Reuters-21578 and Timeline17 "
    "(for research); candidates from a slice of DBpedia (CC BY-SA)"
)
PENALTY = 1.0

Labelled = GoldDocument | JudgedDocument


def decisions(graph: Graph, record: Record, labelled: Labelled) -> list[Choice]:
    source = open_reference(graph.references()[0], graph.folder)
    [(usage, _)] = documents = with_builtin_links([record])
    [names] = names_with_candidates(documents, source)
    found: list[Choice] = []
    for name, options in choices(usage, names):
        if name.builtin:
            continue  # The table decides these.
        spans = usage.spans[name.number]
        if region := name.entity.region:
            # Where the benchmark marks a whole address, the town's link is still to be learnt.
            addresses = [(start, end + len(f", {region}")) for start, end in spans]
            spans = [span for span in addresses if labelled.has_mention(*span)] or spans
        if labels := _labels(options, spans, labelled):
            found.append([(f, float(label)) for (_, f), label in zip(options, labels, strict=True)])
    return found


def _labels(options: list[Option], spans: list[tuple[int, int]], labelled: Labelled) -> list[bool]:
    """Which options may be right, the first being no link. Empty if nothing is known of any."""
    verdicts = [
        Counter(labelled.judge(*span, [c.thing.iri, *c.thing.same_as]) for span in spans)
        for c, _ in options
        if c
    ]
    right = [counts["right"] >= max(counts["wrong"], 1) for counts in verdicts]
    if any(right):
        return [False, *right]
    open_to_doubt = [not counts["wrong"] for counts in verdicts]
    return [] if all(open_to_doubt) else [True, *open_to_doubt]


def verdicts_on(record: Record, labelled: Labelled) -> Counter[str | None]:
    annotations = record.annotations
    return Counter(
        labelled.judge(mention.start, mention.end, link.iris)
        for mention in annotations.mentions
        if mention.form == "name" and annotations.sentences[mention.sentence].kind != "Title"
        if mention.entity is not None and (link := record.links[mention.entity]) and link.sure
    )


def main(graph: Graph, labelled: Sequence[Labelled]) -> None:
    documents = [
        Document(collection="", id=str(n), text=d.text, title=d.title, date=d.date)
        for n, d in enumerate(labelled)
    ]
    records = records_of(documents, graph.snapshot().settings)
    found = [decisions(graph, *pair) for pair in zip(records, labelled, strict=True)]
    verdicts = {type(document): Counter[str | None]() for document in labelled}
    for train, test in folds(len(labelled)):
        weights().clear()
        weights().update(fit([choice for n in train for choice in found[n]], PENALTY))
        link_records([records[n] for n in test], graph.references(), graph.folder)
        for n in test:
            verdicts[type(labelled[n])] += verdicts_on(records[n], labelled[n])
    for kind, counts in verdicts.items():
        wanted = sum(d.wanted for d in labelled if type(d) is kind)
        print(f"{kind.__name__}, cross-validated:", describe(counts, wanted))
    model = fit([choice for of_document in found for choice in of_document], PENALTY)
    save("kg/linking/weights.json", model, "training/links.py", DATA)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("gold", nargs="+", type=Path)
    parser.add_argument("--gum", nargs="+", type=Path, default=[])
    parser.add_argument("--judged", nargs="+", type=Path, default=[])
    args = parser.parse_args()
    gold, gum, judged = map(read_rows, (args.gold, args.gum, args.judged))
    main(
        Graph(args.store),
        [*map(GoldDocument, gold), *map(GumDocument, gum), *map(JudgedDocument, judged)],
    )
