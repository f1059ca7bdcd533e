"""Summaries."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from kg.api.base import Base
from kg.summarize.summary import Summary

if TYPE_CHECKING:
    pass


class Summarizing(Base):
    def summarize(
        self,
        query: str = "",
        *,
        words: int = 150,
        documents: Sequence[str] = (),
        since: date | None = None,
        until: date | None = None,
    ) -> Summary:
        from kg.summarize.run import summarize

        return summarize(self.snapshot(), query, words, list(documents), since, until)
