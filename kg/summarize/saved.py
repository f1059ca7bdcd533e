"""A summary as RDF, for the graph and for `--format turtle`."""

from kg.errors import NotFoundError
from kg.rdf.terms import literal
from kg.records import digest
from kg.store.writer import Writer
from kg.summarize.summary import Summary


def summary_slug(summary: Summary) -> str:
    """The same query, method and sentences are the same summary, so saving twice adds nothing."""
    return digest(
        summary.query, summary.method, *(s.iri.rpartition("/")[2] for s in summary.sentences)
    )


def summary_turtle(summary: Summary) -> str:
    node = f"summary:{summary_slug(summary)}"
    lines = [
        f"{node} a kg:Summary ; kg:query {literal(summary.query)} ; kg:method {literal(summary.method)} ."
    ]
    for rank, sentence in enumerate(summary.sentences, 1):
        pattern = f" ; kg:pattern {literal(sentence.pattern)}" if sentence.pattern else ""
        lines += [
            f"{node} kg:item {node}-{rank} .",
            f"{node}-{rank} a kg:SummaryItem ; kg:rank {rank} ; kg:context <{sentence.iri}>{pattern} .",
        ]
    return "\n".join(lines) + "\n"


def save(writer: Writer, summary: Summary) -> str:
    cited = [sentence.iri for sentence in summary.sentences]
    if not cited or len(writer.snapshot.select("cite-sentences", iri=cited)) < len(cited):
        raise NotFoundError(
            "Nothing was saved: the summary is empty, or its sentences have changed."
        )
    writer.add_turtle(summary_turtle(summary))
    return writer.snapshot.iri("summary", summary_slug(summary))
