"""A summary as Markdown or Turtle, and the numbering of its sources."""

import re

from pyoxigraph import RdfFormat, parse, serialize

from kg.rdf.summaries import summary_turtle
from kg.rdf.terms import literal, prefixes_under, turtle_header
from kg.summarize.output.saved import as_saved, summary_slug
from kg.summarize.summary import Summary, SummarySentence

_MARKUP = re.compile(r"[\\`*_\[\]<>#|!~&]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def citation(sentence: SummarySentence) -> str:
    title = f"{sentence.title}: " if sentence.title else ""
    return f"{title}{sentence.source()}, characters {sentence.start}–{sentence.end}"


def with_headings(summary: Summary) -> list[tuple[int, str | None, SummarySentence]]:
    """Each sentence with its number, and its section's heading if it is the first there."""
    sections = [None, *(sentence.section for sentence in summary.sentences)]
    return [
        (n, s.section if s.section != sections[n - 1] else None, s)
        for n, s in enumerate(summary.sentences, 1)
    ]


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def as_markdown(summary: Summary) -> str:
    blocks = [
        f"# {_plain(summary.query) or 'Summary'}",
        *(f"> {_plain(note)}" for note in summary.notes),
    ]
    if summary.added_terms:
        blocks.append(f"Also searched for: {_plain(', '.join(summary.added_terms))}")
    for number, heading, sentence in with_headings(summary):
        holder = f"**{_plain(sentence.holder)}:** " if sentence.holder else ""
        if heading:
            blocks.append(f"## {heading}")
        blocks.append(f"{holder}{_plain(sentence.display)} [^{number}]")
        steps = [
            [f"*{_plain(str(s))}*" if s.kind == "action" else _plain(str(s)) for s in c]
            for c in sentence.chains
        ]
        if steps:
            blocks.append("\n".join(f"- {' → '.join(chain)}" for chain in steps))
    blocks += [
        f"[^{n}]: {_plain(citation(sentence))}" for n, sentence in enumerate(summary.sentences, 1)
    ]
    return "\n\n".join(blocks) + "\n"


def as_turtle(summary: Summary, base: str) -> str:
    """What `--save` would store, with each cited sentence."""
    turtle = turtle_header(base) + summary_turtle(summary_slug(summary), as_saved(summary))
    for s in summary.sentences:
        page = f"kg:page {s.page} ; " if s.page else ""
        turtle += (
            f"<{s.iri}> a kg:Context ; kg:text {literal(s.text)} ; nif:beginIndex {s.start} ; "
            f"nif:endIndex {s.end} ; {page}kg:document <{s.document_iri}> .\n"
            f"<{s.document_iri}> dcterms:identifier {literal(s.document)} .\n"
        )
    triples = dict.fromkeys(parse(turtle, RdfFormat.TURTLE))
    return (
        serialize(triples, format=RdfFormat.TURTLE, prefixes=prefixes_under(base)) or b""
    ).decode()
