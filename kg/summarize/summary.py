"""A summary, built by SPARQL from the sentences that a method chose."""

from collections import defaultdict

from msgspec import Struct

from kg.store.snapshot import Snapshot
from kg.views.chains import Chain, chains_of
from kg.views.facts import Citation, Fact, Reader


class SummarySentence(Citation, kw_only=True):
    """`text` is exactly the document's slice. `chain` is `chains` as one list of strings."""

    chain: list[str]
    chains: list[Chain]


class Summary(Struct, kw_only=True):
    query: str
    summary: str
    sentences: list[SummarySentence]
    notes: list[str] = []


def build(snapshot: Snapshot, query: str, contexts: list[str]) -> Summary:
    reader = Reader(snapshot)
    facts: dict[str, list[Fact]] = defaultdict(list)
    for fact in reader.facts_in(contexts):
        facts[fact.source.iri].append(fact)
    sentences = []
    for iri, citation in reader.citations(contexts).items():
        chains = chains_of(facts[iri])
        cited = {name: getattr(citation, name) for name in citation.__struct_fields__}
        chain = [str(step) for steps in chains for step in steps]
        sentences.append(SummarySentence(**cited, chain=chain, chains=chains))
    text = "\n".join(" ".join(sentence.text.split()) for sentence in sentences)
    notes = [] if sentences else ["No sentence matches the query."]
    return Summary(query=query, summary=text, sentences=sentences, notes=notes)
