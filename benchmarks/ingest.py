"""Whole commands on one corpus: kg with one and two workers, and its peers.

python -m benchmarks.ingest CORPUS.jsonl
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import KG, command_seconds
from extract.models import find_model

PARSE = """
import json, sys, spacy
texts = [json.loads(line)["text"] for line in open(sys.argv[2], encoding="utf-8")]
parses = spacy.load(sys.argv[1]).pipe(texts, batch_size=32)
"""
STOCK = PARSE + "for _ in parses: pass"
BY_HAND = (
    PARSE
    + """
from urllib.parse import quote
import rdflib
from textacy.extract import subject_verb_object_triples
graph = rdflib.Graph()
for parse in parses:
    for triple in subject_verb_object_triples(parse):
        graph.add([rdflib.URIRef("urn:x:" + quote(" ".join(map(str, part)))) for part in triple])
graph.serialize(format="nt")
"""
)


def main(corpus: str) -> None:
    with open(corpus, encoding="utf-8") as lines:
        words = sum(len(json.loads(line)["text"].split()) for line in lines)
    model, cores = find_model().folder, sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder:
        ingest = [*KG, "ingest", corpus, "--store"]
        for name, count, command in (
            ("spaCy", 1, [sys.executable, "-c", STOCK, model, corpus]),
            ("spaCy, textacy and rdflib", 1, [sys.executable, "-c", BY_HAND, model, corpus]),
            ("kg, one core", 1, [*ingest, Path(folder, "1"), "--workers", 1]),
            ("kg, two cores", 2, [*ingest, Path(folder, "2"), "--workers", 2]),
        ):
            os.sched_setaffinity(0, cores[:count])
            print(f"{name}: {words / command_seconds(*command):.0f} words a second", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
