"""`kg summarize` and `kg evaluate`."""

import sys
from contextlib import nullcontext
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import typer

from kg.cli.app import Collection, RowFormat, Since, Store, Until, app, day_option, open_graph
from kg.cli.output import dim, one_line, print_json, print_rows, say, styled_chain
from kg.errors import KgError, UsageError
from kg.graph import Graph, scratch_graph
from kg.retrieve.request import METHODS, Expand, Method
from kg.summarize.summary import Summary

Format = Literal["text", "markdown", "json", "turtle"]


def _names(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=f"{help} May be repeated.")


def _file(help: str) -> Any:
    return typer.Option(exists=True, dir_okay=False, metavar="FILE", help=help)


@app.command()
def summarize(
    query: Annotated[
        str, typer.Argument(help="A keyword, a name or a question. May be left out.")
    ] = "",
    words: Annotated[
        int | None, typer.Option(metavar="N", help="The length. Default: 150.")
    ] = None,
    ratio: Annotated[float | None, typer.Option(help="The length as a share of the text.")] = None,
    method: Annotated[Method, typer.Option(metavar="M", help=", ".join(METHODS))] = "auto",
    documents: Annotated[list[str] | None, _names("--doc", "ID", "Only this document.")] = None,
    source: Annotated[
        list[str] | None, _names("--from", "URL|FILE", "Summarize this, with no store.")
    ] = None,
    since: Since = None,
    until: Until = None,
    collection: Collection = None,
    entities: Annotated[
        list[str] | None, _names("--entity", "NAME", "Only sentences on it.")
    ] = None,
    speakers: Annotated[list[str] | None, _names("--speaker", "NAME", "Only their words.")] = None,
    expand: Annotated[
        Expand,
        typer.Option(help="Related terms widen the query (or), narrow it (and), or are left out."),
    ] = "or",
    timeline: Annotated[bool, typer.Option("--timeline", help="A dated account.")] = False,
    opinions: Annotated[bool, typer.Option("--opinions", help="Who is for, who against.")] = False,
    known: Annotated[list[str] | None, _names("--known", "ID", "A document already read.")] = None,
    known_until: Annotated[
        date | None, day_option("All was read up to this day.", last=True)
    ] = None,
    profile: Annotated[Path | None, _file("Interests: terms, or a SKOS vocabulary.")] = None,
    narrative: Annotated[str, typer.Option(help="A longer account of what is wanted.")] = "",
    antonyms: Annotated[bool, typer.Option(help="For the method diversity.")] = True,
    batch: Annotated[Path | None, _file('Lines of {"id", "query", "documents", "words"}.')] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show how it was chosen.")] = False,
    chains: Annotated[bool, typer.Option(help="Show each sentence's facts.")] = True,
    save: Annotated[bool, typer.Option("--save", help="Keep it in the graph.")] = False,
    format: Format = "text",
    store: Store = None,
) -> None:
    """Summarize what the documents say about a query, with sources."""
    if source and save:
        raise UsageError("--from leaves no store behind, so there is nowhere to --save.")
    if batch and query:
        raise UsageError("Give either a query or --batch.")
    options = {
        "words": words, "ratio": ratio, "method": method, "documents": documents or (),
        "since": since, "until": until, "collection": collection, "entities": entities or (),
        "speakers": speakers or (), "expand": expand, "timeline": timeline, "opinions": opinions,
        "known": known or (), "known_until": known_until, "profile": profile,
        "narrative": narrative, "antonyms": antonyms, "explain": explain, "save": save,
    }  # fmt: skip
    with scratch_graph(source) if source else nullcontext(open_graph(store)) as graph:
        if source:
            options["documents"] = documents or [view.id for view in graph.documents()]
        if batch:
            _run_batch(graph, batch, options, format, chains)
        else:
            _print(graph, graph.summarize(query, **options), format, chains)  # type: ignore[arg-type]


def _run_batch(
    graph: Graph, path: Path, options: dict[str, Any], format: Format, chains: bool
) -> None:
    from kg.evaluate.batch import read_batch

    graph.snapshot()
    failed = False
    for line in read_batch(path):
        try:
            summary = graph.summarize(line.query, **options | line.options())
        except KgError as error:
            say(f"failed: query {line.id}: {error}")
            failed = True
            continue
        if format == "json":
            print_json({"id": line.id} | msgspec.structs.asdict(summary))
        else:
            _print(graph, summary, format, chains)
    raise typer.Exit(failed)


def _print(graph: Graph, summary: Summary, format: Format, chains: bool) -> None:
    from kg.summarize.output import render

    if format == "json":
        print_json(summary)
    elif format == "markdown":
        sys.stdout.write(render.as_markdown(summary))
    elif format == "turtle":
        sys.stdout.write(render.as_turtle(summary, graph.snapshot().settings.base))
    else:
        # The notes are part of the answer: a partial match must not pass for a whole one.
        for note in summary.notes:
            typer.secho(one_line(note), fg="yellow")
        if summary.added_terms:
            typer.echo(dim(f"Also searched for: {'; '.join(summary.added_terms)}"))
        for number, heading, sentence in render.with_headings(summary):
            if heading:
                typer.secho(heading.capitalize(), bold=True)
            holder = f"{sentence.holder}: " if sentence.holder else ""
            typer.echo(f"{one_line(holder + sentence.display)} [{number}]")
            for chain in sentence.chains if chains else []:
                typer.echo(f"    {styled_chain(chain)}")
        for number, sentence in enumerate(summary.sentences, 1):
            typer.echo("\n" * (number == 1) + dim(f"[{number}] {render.citation(sentence)}"))
        _print_explanation(summary)
    if summary.iri:
        say(f"Saved as {summary.iri}")


def _print_explanation(summary: Summary) -> None:
    if summary.explanation is None:
        return
    reasons = {f"[{n}]": f"{s.score} {s.pattern or ''}" for n, s in enumerate(summary.sentences, 1)}
    print()
    for name, value in (summary.explanation | {"scores": reasons}).items():
        if isinstance(value, dict):
            print(
                f"{name}:",
                *(f"\n  {one_line(key)}  {one_line(item)}" for key, item in value.items()),
                sep="",
            )
        else:
            print(f"{name}: {one_line('; '.join(value) if isinstance(value, list) else value)}")


@app.command()
def evaluate(
    queries: Annotated[
        Path,
        typer.Argument(exists=True, help="queries.jsonl, or a folder with it and documents.jsonl."),
    ],
    methods: Annotated[
        list[str] | None, _names("--method", "M", "Default: auto and lead; or all.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw a PNG, SVG or PDF.")
    ] = None,
    format: RowFormat = "table",
    store: Store = None,
) -> None:
    """Score summary methods against your own reference summaries, by ROUGE."""
    chosen = METHODS if methods == ["all"] else methods or ["auto", "lead"]
    with (
        scratch_graph([queries / "documents.jsonl"])
        if queries.is_dir()
        else nullcontext(open_graph(store)) as graph
    ):
        results = graph.evaluate(
            queries / "queries.jsonl" if queries.is_dir() else queries, chosen, plot=plot
        )
    rows = [
        (result.method, measure, *(round(value, 1) for value in score), round(result.seconds, 3))
        for result in results
        for measure, score in result.scores.items()
    ]
    print_rows(("method", "measure", "precision", "recall", "f1", "seconds"), rows, format)
