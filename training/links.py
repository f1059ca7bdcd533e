"""Fit the disambiguator.

python -m training.links STORE GOLD.jsonl...
"""

import sys
from collections import Counter
from pathlib import Path

from benchmarks.links import GoldDocument, describe, read_gold
from kg import Graph
from kg.ingest.work import analysed
from kg.linking.backends.builtin import builtin_link
from kg.linking.disambiguate import choices, names_in, weights
from kg.linking.linker import link_records, open_reference
from kg.records import Document, Record
from training.linear import Choice, fit, folds, save

DATA = (
    "Half of Wiki-Fair v2.0 (University of Freiburg) and of OKE 2016, through ELEVANT "
    "(Apache 2.0; texts CC BY-SA), with candidates from a slice of DBpedia (CC BY-SA)"
)
PENALTY = 0.7


def decisions(graph: Graph, record: Record, gold: GoldDocument) -> list[Choice]:
    source = open_reference(graph.references()[0], graph.folder)
    entities = record.annotations.entities
    names = names_in(record, [builtin_link(entity, entities) for entity in entities], False)
    found = source.candidates({wording for name in names for wording in name.wordings()})
    labelled = []
    for name, options in choices(gold.text, names, found):
        # Where the benchmark marks a whole address, the town's link is still to be learnt.
        spans = [(start, end + len(f", {name.region}")) for start, end in name.spans if name.region]
        spans = [span for span in spans if gold.has_mention(*span)] or name.spans
        verdicts = [
            Counter(gold.judge(*span, [c.thing.iri, *c.thing.same_as]) for span in spans)
            for c, _ in options[1:]
        ]
        labels = [counts["right"] >= max(counts["wrong"], 1) for counts in verdicts]
        if any(labels) or all(counts["wrong"] for counts in verdicts):
            labelled.append(
                [
                    (f, float(label))
                    for (_, f), label in zip(options, [not any(labels), *labels], strict=True)
                ]
            )
    return labelled


def main(graph: Graph, gold: list[GoldDocument]) -> None:
    documents = [Document(collection="", id=str(n), text=d.text) for n, d in enumerate(gold)]
    records = [record for record, _ in analysed(documents, graph.snapshot().settings.model)]
    labelled = [decisions(graph, *pair) for pair in zip(records, gold, strict=True)]
    verdicts: Counter[str | None] = Counter()
    for train, test in folds(len(gold)):
        weights().clear()
        weights().update(fit([choice for n in train for choice in labelled[n]], PENALTY))
        link_records([records[n] for n in test], graph.references(), graph.folder)
        for n in test:
            for m in records[n].annotations.mentions:
                if m.form == "name" and (link := records[n].links[m.entity]) and link.sure:
                    verdicts[gold[n].judge(m.start, m.end, link.iris)] += 1
    print("Cross-validated:", describe(verdicts, sum(document.wanted for document in gold)))
    model = fit([choice for found in labelled for choice in found], PENALTY)
    save("kg/linking/weights.json", model, "training/links.py", DATA)


if __name__ == "__main__":
    main(Graph(sys.argv[1]), read_gold(map(Path, sys.argv[2:])))
