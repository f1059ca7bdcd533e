"""Show how an ingest is going, and how it went."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from kg.cli.output import one_line, say

if TYPE_CHECKING:
    from kg import IngestReport, Skipped

_LOG_SECONDS = 20
_SKIPPED_NAMED = 20


def _pace(report: IngestReport) -> str:
    return (
        f"{report.documents:,} documents, {report.words / max(report.seconds, 1e-3):,.0f} words/s"
    )


class Log:
    """A line now and then, where there is no terminal and so nobody to ask."""

    def __init__(self) -> None:
        self._due = float(_LOG_SECONDS)

    def __call__(self, report: IngestReport) -> None:
        if report.seconds >= self._due:
            self._due, share = report.seconds + _LOG_SECONDS, report.share_done
            left = f", {report.seconds * (1 / share - 1):.0f} s left" if share else ""
            say(_pace(report) + left)

    def confirm(self, question: str) -> bool:
        return False


class Bar:
    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        self.display = progress.Progress(
            progress.BarColumn(),
            progress.TextColumn("{task.description}"),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            refresh_per_second=4,
        )
        self._task = self.display.add_task("starting", total=None)

    def __call__(self, report: IngestReport) -> None:
        share = report.share_done
        self.display.update(
            self._task, description=_pace(report), completed=share, total=1 if share else None
        )

    def confirm(self, question: str) -> bool:
        self.display.stop()
        agreed = sys.stdin.isatty() and typer.confirm(one_line(question), err=True)
        self.display.start()
        return agreed


@contextmanager
def progress_display() -> Iterator[Log | Bar]:
    if sys.stderr.isatty():
        bar = Bar()
        with bar.display:
            yield bar
    else:
        yield Log()


def say_remarks(report: IngestReport) -> None:
    for failure in report.failures:
        say(f"failed: {failure}")
    say_skipped(report.skipped)
    for reason, count in report.unlinked.items():
        say(f"{count} documents were stored unlinked, as {reason}. Run `kg link` later.")
    for note in report.notes:
        say(note)


def say_skipped(skipped: list[Skipped]) -> None:
    by_reason: dict[str, list[Skipped]] = {}
    for item in skipped:
        by_reason.setdefault(item.reason, []).append(item)
    if unsupported := by_reason.pop("", []):
        say(f"Passed over {len(unsupported)} unsupported files: {_some_of(unsupported)}")
    for reason, items in by_reason.items():
        say(f"Passed over {_some_of(items)}: {reason}")


def _some_of(skipped: list[Skipped]) -> str:
    more = len(skipped) - _SKIPPED_NAMED
    names = ", ".join(map(_named, skipped[:_SKIPPED_NAMED]))
    return f"{names} and {more:,} more" if more > 0 else names


def _named(item: Skipped) -> str:
    """The part comes first, so that nobody takes the whole file for lost."""
    file = item.place.removesuffix(f", {item.part}")
    return f"{item.part} of {file}" if item.part else item.place


def close_with(report: IngestReport, *, is_dry_run: bool = False) -> None:
    say_remarks(report)
    counts = (
        f"{report.added} added, {report.changed} changed, {report.unchanged} unchanged, "
        f"{report.failed} failed"
    )
    counts += f", {report.removed} removed" if report.removed else ""
    counts += f", {report.moved} recognised in a new place" if report.moved else ""
    cost = f"{report.words:,} words in {report.seconds:.1f} s"
    say(f"{counts} ({'a dry run: nothing was changed' if is_dry_run else cost})")
    if report.failures or report.unlinked:
        raise typer.Exit(1)
