"""Add and remove the user's own types of relation and entity."""

import re
from collections.abc import Sequence
from pathlib import Path

from extract.annotations import ENTITY_TYPES, OWN_TYPE, VALUE_TYPES
from extract.relations.checking import check_type
from extract.relations.definitions import NAMES, WORDS, DefinitionError, Definitions, tables_of
from kg.errors import NotFoundError, SourceError, UsageError
from kg.ingest.opening import StoreAccess
from kg.ingest.operations import extract_under
from kg.ingest.report import IngestReport, Progress
from kg.settings import Settings
from kg.sources.text import decode, read_whole, tidy

MOST_NAMES = 100_000
_QUOTED = re.compile(r'"(?:[^"]|"")+"')


def add_types(
    store: StoreAccess, paths: Sequence[Path], workers: int | None, progress: Progress | None
) -> IngestReport:
    """A file replaces an earlier one of its name."""
    added = {path.stem: _read(path) for path in paths}

    def change(settings: Settings) -> None:
        settings.definitions |= added
        _check(settings, ", ".join(path.name for path in paths))

    change(store.settings())  # A mistake must not leave a new store behind.
    if not store.exists():
        with store.writing(create=Settings()):
            pass
    return extract_under(store, change, workers, progress)


def remove_types(
    store: StoreAccess, name: str, workers: int | None, progress: Progress | None
) -> IngestReport:
    def change(settings: Settings) -> None:
        if not settings.definitions.pop(Path(name).name.removesuffix(".toml"), None):
            held = ", ".join(sorted(settings.definitions)) or "none"
            raise NotFoundError(f"No file of types is named {name!r}. The store has: {held}.")
        _check(settings, f"Without {name}")
        known = {*ENTITY_TYPES, *settings.own_entity_types()}
        settings.types = {slug: kind for slug, kind in settings.types.items() if kind in known}

    return extract_under(store, change, workers, progress)


def _read(path: Path) -> Definitions:
    try:
        toml = _text_of(path)
        tables = tables_of(toml)
        if not tables:
            raise DefinitionError("it defines nothing")
        lists = tables.get(NAMES, {})
        if not isinstance(lists, dict):
            raise DefinitionError(f"[{NAMES}] must be a table of types")
        names = tuple((kind, _names(kind, given, path.parent)) for kind, given in lists.items())
    except DefinitionError as error:
        raise UsageError(f"{path.name}: {error}.") from error
    if sum(len(listed) for _, listed in names) > MOST_NAMES:
        raise UsageError(f"{path.name}: it lists more than {MOST_NAMES:,} names.")
    return Definitions(toml, names)


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return tidy(decode(read_whole(file)))
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from error
    except SourceError as error:
        raise UsageError(f"Cannot read {path}: {error}.") from error


def _names(kind: str, given: object, folder: Path) -> tuple[str, ...]:
    """`given` is a list, or the path of a text with a name on each line."""
    if not OWN_TYPE.fullmatch(kind) or kind in (*VALUE_TYPES, WORDS):
        raise DefinitionError(f"{kind!r} cannot be a type of entity; write one word such as Vessel")
    names = _lines_of(folder / given) if isinstance(given, str) else given
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise DefinitionError(f"{kind} must be a list of names, or the name of a file")
    return tuple(dict.fromkeys(" ".join(name.split()) for name in names if name.strip()))


def _lines_of(path: Path) -> list[str]:
    """A spreadsheet puts quotation marks around a name that has a comma."""
    lines = [line.strip() for line in _text_of(path).splitlines()]
    if not any(lines):
        raise DefinitionError(f"{path.name} lists no names")
    return [line[1:-1].replace('""', '"') if _QUOTED.fullmatch(line) else line for line in lines]


def _check(settings: Settings, source: str) -> None:
    kinds = {*ENTITY_TYPES, *VALUE_TYPES, WORDS, *settings.own_entity_types()}
    try:
        for name, kind in settings.relation_types().items():
            check_type(name, kind, kinds)
    except DefinitionError as error:
        raise UsageError(f"{source}: {error}.") from error
