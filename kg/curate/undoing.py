"""Note what some writes did to a store, and take just that back."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

from kg.curate.removal import take_out
from kg.errors import UsageError
from kg.index.documents import Marks, pack, unpack
from kg.settings import Settings
from kg.sources.formats import is_from_file
from kg.sources.identity import upload_origin
from kg.store.contribution import contribution_of
from kg.store.generations import Generations
from kg.store.snapshot import Snapshot
from kg.store.writer import Writer

_SETS = ("together", "apart", "awaited")
_TABLES = ("merges", "labels", "types", "links", "summaries")
_BY_DOCUMENT = ("verdicts", "splits")
# None is a value of `merges`.
_ABSENT = object()
# A field of the settings, and the keys that lead to one value in it.
_Place = tuple[Any, ...]


class _DocumentChange(NamedTuple):
    packed_before: bytes | None
    before: Marks | None
    after: Marks | None
    origin: str
    corrections_after: list[dict[str, object]]

    @property
    def replaces_text(self) -> bool:
        return bool(self.before and self.after and self.before.extraction != self.after.extraction)


class Change:
    """What some writes did to documents and corrections. It holds the text of removed documents."""

    def __init__(self) -> None:
        self._documents: dict[str, _DocumentChange] = {}
        self._corrections: dict[_Place, tuple[object, object]] = {}

    def __bool__(self) -> bool:
        return bool(self._documents or self._corrections)

    def extend(self, later: "Change") -> None:
        """Make a later change a part of this one."""
        for key, document in later._documents.items():
            first = self._documents.get(key, document)
            self._documents[key] = document._replace(
                packed_before=first.packed_before, before=first.before
            )
        for place, (old, new) in later._corrections.items():
            self._corrections[place] = self._corrections.get(place, (old,))[0], new

    def of_upload(self, name: str) -> Counter[str]:
        """How many documents of an uploaded file were "added", "changed" and "removed"."""
        return Counter(
            "removed" if not after else "changed" if before else "added"
            for _, before, after, origin, _ in self._documents.values()
            if (after or before) and is_from_file(origin, upload_origin(name))
        )


@contextmanager
def noting(change: Change, generations: Generations, writer: Writer) -> Iterator[None]:
    """It runs under the writer's lock, so that no other process's work is taken for ours."""
    with closing(Snapshot(generations)) as before:
        yield
        writer.commit()
        change.extend(_between(before, writer.snapshot))


def _between(before: Snapshot, after: Snapshot) -> Change:
    change = Change()
    old, new = _corrections_in(before.settings), _corrections_in(after.settings)
    for place in old.keys() | new.keys():
        values = old.get(place, _ABSENT), new.get(place, _ABSENT)
        if values[0] != values[1]:
            change._corrections[place] = values
    had, has = before.documents.all_marks(), after.documents.all_marks()
    keys = {key for key in had.keys() | has.keys() if had.get(key) != has.get(key)}
    # A split costs a record its link.
    keys |= {place[1] for place in change._corrections if place[0] == "splits"} & had.keys()
    records = before.documents.records(before.documents.with_keys(keys))
    packed = {record.document.key: pack(record) for record in records}
    for key in keys:
        (document,) = (after if key in has else before).texts.documents([key])
        corrections = _corrections_of(key, after.settings)
        change._documents[key] = _DocumentChange(
            packed.get(key), had.get(key), has.get(key), document.origin, corrections
        )
    return change


def revert(writer: Writer, change: Change) -> None:
    table, corrections = writer.snapshot.documents, _corrections_in(writer.settings)
    if any(_has_changed(writer, key, one) for key, one in change._documents.items()) or any(
        corrections.get(place, _ABSENT) != new for place, (_, new) in change._corrections.items()
    ):
        raise UsageError("The same thing was changed again since. Undo that first.")
    corrections |= {place: old for place, (old, _) in change._corrections.items()}
    _set_corrections(writer.settings, corrections)
    corrected = {place[1] for place in change._corrections if place[0] in _BY_DOCUMENT}
    with writer.transaction():
        for record in list(table.records(table.with_keys(corrected - change._documents.keys()))):
            writer.put(contribution_of(record, writer.settings))
        for one in change._documents.values():
            if one.packed_before:
                writer.put(contribution_of(unpack(one.packed_before), writer.settings))
        take_out(writer, {key for key, one in change._documents.items() if not one.packed_before})


def _has_changed(writer: Writer, key: str, change: _DocumentChange) -> bool:
    """A later correction was meant for the new text, and must not pass to the old one."""
    return writer.snapshot.documents.marks(key) != change.after or (
        change.replaces_text and _corrections_of(key, writer.settings) != change.corrections_after
    )


def _corrections_of(key: str, settings: Settings) -> list[dict[str, object]]:
    return [dict(getattr(settings, name).get(key, {})) for name in _BY_DOCUMENT]


def _corrections_in(settings: Settings) -> dict[_Place, object]:
    found: dict[_Place, object] = {}
    for name in _SETS:
        found |= {(name, member): True for member in getattr(settings, name)}
    for name in _TABLES:
        found |= {(name, key): value for key, value in getattr(settings, name).items()}
    for name in _BY_DOCUMENT:
        for document, table in getattr(settings, name).items():
            found |= {(name, document, key): value for key, value in table.items()}
    return found


def _set_corrections(settings: Settings, corrections: Mapping[_Place, object]) -> None:
    for name in (*_SETS, *_TABLES, *_BY_DOCUMENT):
        getattr(settings, name).clear()
    for (name, *keys), value in corrections.items():
        if value is _ABSENT:
            continue
        held = getattr(settings, name)
        if name in _SETS:
            held.add(keys[0])
        else:
            (held.setdefault(keys[0], {}) if name in _BY_DOCUMENT else held)[keys[-1]] = value
