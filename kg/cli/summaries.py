"""`kg summarize` and `kg evaluate`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import typer

from kg import (
    BUILT_IN_METHODS,
    Graph,
    KgError,
    Summary,
    SummaryOptions,
    UsageError,
    display,
    scratch_graph,
    summary_method,
)
from kg.cli.app import RowFormat, Store, app, open_graph, run_long, run_short
from kg.cli.options import with_options
from kg.cli.output import dim, one_line, print_json, print_rows, say, say_names, styled_chain

Format = Literal["text", "markdown", "json", "turtle"]


def _names(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=f"{help} May be repeated.")


def _file(help: str) -> Any:
    return typer.Option(exists=True, dir_okay=False, metavar="FILE", help=help)


@app.command()
@with_options(SummaryOptions)
def summarize(
    query: Annotated[
        str, typer.Argument(help="A keyword, a name or a question. May be left out.")
    ] = "",
    source: Annotated[
        list[str] | None, _names("--from", "URL|FILE", "Summarize this, with no store.")
    ] = None,
    batch: Annotated[Path | None, _file('Lines of {"id", "query", "documents", "words"}.')] = None,
    chains: Annotated[bool, typer.Option(help="Show each sentence's facts.")] = True,
    save: Annotated[bool, typer.Option("--save", help="Keep it in the graph.")] = False,
    format: Format = "text",
    store: Store = None,
    **options: Any,
) -> None:
    """Summarize what the documents say about a query, with sources."""
    if source and save:
        raise UsageError("--from leaves no store behind, so there is nowhere to --save.")
    if batch and query:
        raise UsageError("Give either a query or --batch.")
    summary_method(options["method"])  # A wrong name fails here, before any work is done.
    options["save"] = save
    with scratch_graph(source) if source else nullcontext(open_graph(store)) as graph:
        if source:
            options["documents"] = options["documents"] or [view.id for view in graph.documents()]
        if batch:
            _run_batch(graph, batch, options, format, chains)
        else:
            run_short()
            _print(graph, graph.summarize(query, **options), format, chains)


def _run_batch(
    graph: Graph, path: Path, options: dict[str, Any], format: Format, chains: bool
) -> None:
    from kg import read_batch

    graph.base()  # With no store, fail once and not for each line.
    run_long()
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
    say_names(summary.names)
    if format == "json":
        print_json(summary)
    elif format == "markdown":
        sys.stdout.write(display.as_markdown(summary))
    elif format == "turtle":
        sys.stdout.write(display.as_turtle(summary, graph.base()))
    else:
        # The notes are part of the answer: a partial match must not pass for a whole one.
        for note in summary.notes:
            typer.secho(one_line(note), fg="yellow")
        if summary.added_terms:
            typer.echo(dim(f"Also searched for: {'; '.join(summary.added_terms)}"))
        for number, heading, sentence in display.with_headings(summary):
            if heading:
                typer.secho(heading.capitalize(), bold=True)
            holder = f"{sentence.holder}: " if sentence.holder else ""
            typer.echo(f"{one_line(holder + sentence.display)} [{number}]")
            if chains:
                for chain in sentence.chains:
                    typer.echo(f"    {styled_chain(chain)}")
        if summary.sentences:
            typer.echo()
        for number, sentence in enumerate(summary.sentences, 1):
            typer.echo(dim(f"[{number}] {display.citation(sentence)}"))
        _print_explanation(summary)
        for note in display.doubtful_notes(summary.doubtful if chains else 0):
            say(note)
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
        elif name == "sparql":
            print(f"{name}:", value, sep="\n")
        else:
            print(f"{name}: {one_line('; '.join(value) if isinstance(value, list) else value)}")


@app.command()
def evaluate(
    queries: Annotated[
        Path,
        typer.Argument(exists=True, help="queries.jsonl, or a folder with it and documents.jsonl."),
    ],
    methods: Annotated[
        list[str] | None,
        _names("--method", "M", "Default: auto and lead; or all that are built in."),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw a PNG, SVG or PDF.")
    ] = None,
    format: RowFormat = "table",
    store: Store = None,
) -> None:
    """Score summary methods against your own reference summaries, by ROUGE."""
    chosen = BUILT_IN_METHODS if methods == ["all"] else methods or ["auto", "lead"]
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
