"""`kg ask`: a short answer, with the sentences that it rests on."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import typer

from kg import Answer, AskOptions, Citation, Graph, KgError, UsageError
from kg.cli.app import Store, app, open_graph, run_long
from kg.cli.options import with_options
from kg.cli.output import dim, one_line, print_json, say, say_names
from kg.display import sources_of

Format = Literal["text", "json"]


@app.command()
@with_options(AskOptions)
def ask(
    question: Annotated[str, typer.Argument(help="In plain English.")] = "",
    batch: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, metavar="FILE", help='Lines of {"id", "question"}.'
        ),
    ] = None,
    format: Format = "text",
    store: Store = None,
    **options: Any,
) -> None:
    """Answer a question from the documents, and cite each step.

    The first use downloads two small models. Without them it answers from the graph alone.
    """
    if bool(batch) == bool(question):
        raise UsageError("Give either a question or --batch.")
    graph = open_graph(store)
    if batch:
        _run_batch(graph, batch, options, format)
    else:
        _print(graph.ask(question, **options), format)


def _run_batch(graph: Graph, path: Path, options: dict[str, Any], format: Format) -> None:
    from kg import read_questions

    graph.base()  # With no store, fail once and not for each line.
    run_long()
    failed = False
    for line in read_questions(path):
        try:
            answer = graph.ask(line.question, **options)
        except KgError as error:
            say(f"failed: question {line.id}: {error}")
            answer, failed = Answer(question=line.question, answer=None, notes=[str(error)]), True
        if format == "json":
            print_json({"id": line.id, **msgspec.to_builtins(answer)})
        else:
            typer.secho(one_line(line.question), underline=True)
            _print(answer, format)
            typer.echo()
    if failed:
        raise typer.Exit(1)


def _print(answer: Answer, format: Format) -> None:
    say_names(m for m in answer.names if m.name.casefold() != m.taken.label.casefold())
    for note in answer.notes:
        say(note)
    if format == "json":
        return print_json(answer)
    sources, supporting = sources_of(answer)

    def mark(source: Citation) -> str:
        return f"[{sources.index(source) + 1}]"

    typer.secho(one_line(answer.headline), bold=True)
    if (row := answer.relation) and (row.status != "asserted" or row.disputed):
        told = (
            f"{row.documents:,} document{'s' * (row.documents != 1)}{', disputed' * row.disputed}"
        )
        typer.echo(one_line(f"{row.type.capitalize()}: {row.status} ({told}). {row.statement}"))
    for step in answer.steps:
        typer.echo(
            f"  {one_line(step.question or 'By way of')} {one_line(step.answer)} {mark(step.source)}"
        )
    for step in answer.earlier:
        typer.echo(f"  Earlier: {one_line(step.answer)}, on {step.source.date} {mark(step.source)}")
    for n, source in enumerate(sources):
        if n in (0, supporting):
            typer.echo("\nNear the question:" if n == supporting else "")
        title = f"{source.title}: " if source.title else ""
        typer.echo(f"{mark(source)} {one_line(source.text)}")
        typer.echo(
            f"    {dim(f'{title}{source.source()}, characters {source.start}–{source.end}')}"
        )
