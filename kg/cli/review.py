"""`kg review`: judge doubtful entities and single facts."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from kg import Decision, Graph, ReviewItem, ReviewKind, ReviewQueue, ReviewSide, UsageError
from kg.cli.app import RowFormat, Store, app, open_graph
from kg.cli.output import dim, one_line, print_items, say, say_names
from kg.display import DECISION_COLUMNS, REVIEW_COLUMNS, decision_row, review_row

_DEFAULT_LIMIT = 20
_TABLE_COLUMNS = ("id", "kind", "entity", "other", "reason", "entity_examples", "other_examples")
_STATES = {"merge": "Now one entity.", "duplicate": "Now two entities."}
_MOST_ECHOED = 20


class _ListByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_listing = not args or (args[0].startswith("-") and args[0] != "--help")
        return super().parse_args(ctx, ["list", *args] if is_listing else args)


review = typer.Typer(
    cls=_ListByDefault,
    help="Judge doubtful merges, likely duplicates and single facts. Alone, it is kg review list.",
)
app.add_typer(review, name="review")

Limit = Annotated[int, typer.Option(min=1, metavar="N", help="The most pairs.")]
Kind = Annotated[ReviewKind | None, typer.Option(help="Only merges, or only duplicates.")]
Entity = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only its pairs, also the sure merges.")
]
Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="From kg review or kg facts.")]


@review.command("list")
def list_queue(
    limit: Limit = _DEFAULT_LIMIT,
    kind: Kind = None,
    entity: Entity = None,
    format: Annotated[Literal["text", "table", "json", "csv"], typer.Option("--format")] = "text",
    store: Store = None,
) -> None:
    """List the pairs to judge, the most consequential first. This is the default."""
    queue = _queue(open_graph(store), kind, entity, limit)
    print_items(
        queue, format, review_row, csv=REVIEW_COLUMNS, table=_TABLE_COLUMNS, text=_print_item
    )
    if not queue:
        return say("There is nothing to review.")
    advice = (
        "Write yes or no under `accept`, then run `kg review apply FILE`."
        if format == "csv"
        else "Answer with `kg review ask`, or with `kg review accept ID` and `reject ID`."
    )
    say(f"{len(queue):,} of {queue.total:,} pairs. {advice}")


def _queue(graph: Graph, kind: ReviewKind | None, entity: str | None, limit: int) -> ReviewQueue:
    if entity is not None:
        say_names([graph.lookup(entity)])
    return graph.review(kind=kind, entity=entity, limit=limit)


def _print_item(item: ReviewItem) -> None:
    question = one_line(f'Is "{item.entity.label}" the same as "{item.other.label}"?')
    typer.secho(f"{item.id}  {question}", bold=True)
    typer.echo(f"  {_STATES[item.kind]} {one_line(item.reason)}")
    _print_side(item.entity)
    _print_side(item.other)
    typer.echo()


def _print_side(side: ReviewSide) -> None:
    kind = "" if side.type == "iMisc" else f"{side.type}, "
    documents = f"{side.documents:,} document{'s' * (side.documents != 1)}"
    typer.echo(f"  {typer.style(one_line(side.label), fg='blue')} ({kind}{documents})")
    for example in side.examples:
        typer.echo(f"    {one_line(example.text)} {dim(f'({example.source()})')}")


@review.command()
def ask(
    limit: Limit = _DEFAULT_LIMIT, kind: Kind = None, entity: Entity = None, store: Store = None
) -> None:
    """Go through the pairs at a prompt. Each answer is stored at once."""
    graph = open_graph(store)
    queue = _queue(graph, kind, entity, limit)
    if not queue:
        return say("There is nothing to review.")
    # For each pair so far, whether it was decided.
    answered: list[bool] = []
    while len(answered) < len(queue):
        item = queue[len(answered)]
        _print_item(item)
        key = _read_key(f"{len(answered) + 1}/{len(queue)}")
        if key == "q":
            break
        if key != "b":
            answered.append(key != "s" and _answer(graph, item, is_yes=key == "y"))
        elif answered and answered.pop():
            graph.undo(queue[len(answered)].id)
    say(f"{sum(answered):,} decided. `kg review decisions` lists them.")


def _read_key(progress: str) -> str:
    """The end of the input quits."""
    while True:
        prompt = f"{progress} The same? [y]es, [n]o, [s]kip, [b]ack, [q]uit: "
        print(prompt, end="", file=sys.stderr, flush=True)
        reply = (sys.stdin.readline() or "q").strip().lower()
        for word in ("yes", "no", "skip", "back", "quit"):
            if reply in (word, word[0]):
                print(file=sys.stderr)
                return word[0]


def _answer(graph: Graph, item: ReviewItem, *, is_yes: bool) -> bool:
    """An answer that contradicts earlier ones is refused, and the prompt goes on."""
    try:
        (graph.accept if is_yes else graph.reject)(item)
    except UsageError as error:
        say(str(error))
        return False
    return True


@review.command()
def accept(ids: Ids, store: Store = None) -> None:
    """Say that a pair is one entity, or confirm a fact."""
    _report(open_graph(store).accept(*ids))


@review.command()
def confirm(ids: Ids, store: Store = None) -> None:
    """The same as accept."""
    accept(ids, store)


@review.command()
def reject(ids: Ids, store: Store = None) -> None:
    """Say that a pair is two entities, or take a wrong fact out of every answer and export."""
    _report(open_graph(store).reject(*ids))


@review.command()
def apply(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, allow_dash=True)],
    store: Store = None,
) -> None:
    """Take the answers in a CSV of kg review or kg facts. One bad row changes nothing."""
    from kg import Upload

    source = Upload("standard input", sys.stdin.buffer.read()) if str(file) == "-" else file
    decisions = open_graph(store).decide_from(source)
    _report(decisions)
    if not decisions:
        say("No row has an answer. Write yes or no under `accept` or `confirm`.")


@review.command()
def decisions(format: RowFormat = "table", store: Store = None) -> None:
    """List what was decided."""
    found = open_graph(store).decisions()
    print_items(found, format, decision_row, csv=DECISION_COLUMNS, table=DECISION_COLUMNS[:-1])


@review.command()
def undo(ids: Ids, store: Store = None) -> None:
    """Take decisions back."""
    _report(open_graph(store).undo(*ids), "no longer ")


def _report(decided: list[Decision], lead: str = "") -> None:
    if len(decided) <= _MOST_ECHOED:
        for one in decided:
            say(f"{one.id} {lead}{one.verdict}: {one.about}")
    else:
        counts = Counter(one.verdict for one in decided)
        say(", ".join(f"{count:,} {lead}{verdict}" for verdict, count in counts.items()))
