"""Commands that read sources or change the store."""

from typing import Annotated, Any

import typer

from kg import ReadOptions, fetch_models
from kg.cli.app import Collection, Store, TextFormat, app, open_graph
from kg.cli.options import pairs, with_options
from kg.cli.output import dim, one_line, print_json, say
from kg.cli.progress import close_with, progress_display, say_skipped

SourceList = Annotated[
    list[str],
    typer.Argument(metavar="SOURCE...", help="Files, folders, URLs, or - for standard input."),
]
Model = Annotated[
    str | None, typer.Option(metavar="NAME", help="An English spaCy pipeline, by name or path.")
]
Accurate = Annotated[
    bool | None,
    typer.Option(
        "--accurate/--no-accurate",
        help="Send doubtful sentences to a large model: slower, and a download of 451 MB. "
        "Default: as the store was last told.",
        show_default=False,
    ),
]
Workers = Annotated[int | None, typer.Option(min=1, metavar="N", help="Default: all cores.")]


@app.command()
@with_options(ReadOptions)
def ingest(
    sources: SourceList,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove what these sources no longer hold.")
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="Prune even if a source is empty, or most of it would go.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Let a text overwrite another file's unrelated one.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List what would change, and change nothing.")
    ] = False,
    workers: Workers = None,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Extract on this Dask scheduler's workers."),
    ] = None,
    model: Model = None,
    accurate: Accurate = None,
    base: Annotated[str | None, typer.Option(metavar="URL", help="A new store's base IRI.")] = None,
    store: Store = None,
    **options: Any,
) -> None:
    """Add documents to the graph, and update those that have changed."""
    options["metadata"] = pairs(options["metadata"], "--set")
    graph = open_graph(store)
    with progress_display() as progress:
        report = graph.ingest(
            sources,
            workers=workers,
            cluster=cluster,
            prune=prune,
            replace=replace,
            confirm=yes or (not dry_run and progress.confirm),
            dry_run=dry_run,
            model=model,
            accurate=accurate,
            base=base,
            progress=progress,
            **options,
        )
    for verb, identifier in report.planned:
        print(f"{verb}\t{one_line(identifier)}")
    close_with(report, is_dry_run=dry_run)


@app.command()
def remove(
    ids: Annotated[list[str], typer.Argument(metavar="ID...")],
    collection: Collection = None,
    store: Store = None,
) -> None:
    """Remove documents, with all that came from them."""
    say(f"{open_graph(store).remove(*ids, collection=collection)} removed")


@app.command()
def rebuild(
    model: Model = None, accurate: Accurate = None, workers: Workers = None, store: Store = None
) -> None:
    """Extract everything again from the stored text. Corrections and saved summaries stay."""
    with progress_display() as progress:
        report = open_graph(store, migrate=False).rebuild(
            model=model, accurate=accurate, workers=workers, progress=progress
        )
    close_with(report)


@app.command()
@with_options(ReadOptions)
def extract(
    sources: SourceList,
    format: TextFormat = "text",
    model: Model = None,
    accurate: Accurate = None,
    store: Store = None,
    **options: Any,
) -> None:
    """Show the entities and facts in documents, and store nothing."""
    from kg import Failure, Skipped

    options["metadata"] = pairs(options["metadata"], "--set")
    failed = False
    skipped: list[Skipped] = []
    options |= {"model": model, "accurate": accurate, "on_skip": skipped.append}
    for found in open_graph(store).extract(sources, **options):
        if isinstance(found, Failure):
            say(f"failed: {found}")
            failed = True
        elif format == "json":
            print_json(found)
        else:
            typer.secho(f"{one_line(found.id)}: {len(found.facts)} facts", bold=True)
            for fact in found.facts:
                parts = (fact.subject or "?", fact.predicate, fact.object, *fact.arguments)
                speaker = f", according to {fact.speaker}" if fact.speaker else ""
                speaker += " (a guess)" if fact.speaker_is_guess else ""
                note = dim(f"[{fact.factuality.lower()}{speaker}]")
                typer.echo(f"  {one_line(' | '.join(filter(None, parts)))}  {note}")
    say_skipped(skipped)
    raise typer.Exit(failed)


models = typer.Typer(help="The downloads that kg needs.", no_args_is_help=True)
app.add_typer(models, name="models")


@models.command()
def fetch(
    accurate: Annotated[
        bool, typer.Option("--accurate", help="Also the large model, of 451 MB.")
    ] = False,
) -> None:
    """Download the models now, for later use offline."""
    for folder in fetch_models(accurate=accurate):
        print(folder)
