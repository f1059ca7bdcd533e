"""Show how an ingest is going, and how it went."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from kg.cli.output import say

if TYPE_CHECKING:
    from kg.ingest.pipeline import IngestReport, Progress

_LOG_SECONDS = 20
_SKIPPED_NAMED = 20


def _pace(report: IngestReport) -> str:
    return (
        f"{report.documents:,} documents, {report.words / max(report.seconds, 1e-3):,.0f} words/s"
    )


@contextmanager
def progress_display() -> Iterator[Progress]:
    """A bar on a terminal; in a log, a line now and then."""
    if not sys.stderr.isatty():
        due = float(_LOG_SECONDS)

        def log(report: IngestReport) -> None:
            nonlocal due
            if report.seconds >= due:
                due = report.seconds + _LOG_SECONDS
                share = report.share_done
                say(
                    _pace(report)
                    + (f", {report.seconds * (1 / share - 1):.0f} s left" if share else "")
                )

        yield log
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.TextColumn("{task.description}"),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:
        task = bar.add_task("starting", total=None)
        yield lambda report: bar.update(
            task,
            description=_pace(report),
            completed=report.share_done,
            total=1 if report.share_done else None,
        )


def close_with(report: IngestReport) -> None:
    for failure in report.failures:
        say(f"failed: {failure}")
    if skipped := report.skipped:
        names = ", ".join(item.place for item in skipped[:_SKIPPED_NAMED])
        more = ", ..." if len(skipped) > _SKIPPED_NAMED else ""
        say(f"Passed over {len(skipped)} unsupported files: {names}{more}")
    for reason, count in report.unlinked.items():
        say(f"{count} documents were stored unlinked, as {reason}. Run `kg link` later.")
    removed = f", {report.removed} removed" if report.removed else ""
    say(
        f"{report.added} added, {report.changed} changed, {report.unchanged} unchanged, "
        f"{report.failed} failed{removed} ({report.words:,} words in {report.seconds:.1f} s)"
    )
    if report.failures or report.unlinked:
        raise typer.Exit(1)
