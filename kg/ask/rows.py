"""The typed relations that a question is about. They know what many documents tell, and how it ended."""

from functools import cached_property
from itertools import islice

from extract.lexicon import words
from extract.relations.definitions import CALLED_OFF, COMPLETED
from kg.ask.clues import Asked
from kg.ask.spans import Span
from kg.ask.verbs import types_told_by
from kg.index.sentences import Hit
from kg.index.table import all_of
from kg.relations.course import DENIED, POSSIBLE
from kg.relations.row import Row, Telling
from kg.stemming import stems
from kg.store.snapshot import Snapshot

_OFFICES = words("offices")
_ROWS_READ, _MOST_ROWS = 60, 12
_LEADING_ROWS = 2
_BY_STATUS = {COMPLETED: 1.0, CALLED_OFF: -2.0, DENIED: -2.0, POSSIBLE: -1.0}
_MOST_DOCUMENTS = 8


class AskedRows:
    """Those of a type that the question's words tell, in which all of its names have a part."""

    def __init__(self, snapshot: Snapshot, asked: Asked) -> None:
        self._snapshot, self._asked = snapshot, asked

    @cached_property
    def rows(self) -> list[Row]:
        """The most told first."""
        asked, table = self._asked, self._snapshot.relations
        plain = {phrase for clue in asked.clues if not clue.is_name for phrase in clue.phrases}
        types = types_told_by(plain, self._snapshot.settings.relation_types())
        if not types or not asked.entities:
            return []
        parties = [table.any_of("party", term.slugs) for term in asked.entities]
        rows = table.ranked(all_of([table.any_of("shown", types), *parties]))
        # Its chairman is none of its other people.
        offices = {s for word in asked.words if word.plain in _OFFICES for s in stems(word.text)}
        fitting = (
            row for row in islice(rows, _ROWS_READ) if offices.issubset(stems(row.statement))
        )
        return list(islice(fitting, _MOST_ROWS))

    def sentences(self) -> list[Hit]:
        """Where the leading rows' last steps are told."""
        last = (last_step(row) for row in self.rows[:_LEADING_ROWS])
        return [Hit(telling.story.key, telling.sentence) for telling in last]

    def row_of(self, span: Span) -> Row | None:
        """The one in which the words have a part."""
        if not self.rows:
            return None
        record = span.sentence.document.record
        slug = None if span.entity is None else record.slugs[span.entity]
        slugs = record.mention_slugs()
        own = {slugs[number] for number in span.numbers}
        for row in self.rows:
            parts = (part for telling in row.tellings for part in telling.parts)
            if any(part.mention in own or (slug and part.slug == slug) for part in parts):
                return row
        return None


def last_step(row: Row) -> Telling:
    return row.tellings[row.history[-1] if row.history else -1]


def weight_of(row: Row) -> float:
    """About 1 for a deal that was done or that many documents tell of; below 0 if it is off."""
    return (
        min(row.documents, _MOST_DOCUMENTS) / _MOST_DOCUMENTS
        + _BY_STATUS.get(row.status or "", 0) / 2
    )
