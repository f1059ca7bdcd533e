"""What the user chose and made: the settings that shape a store's graph.

Changing a field's name or meaning here changes the store's format.
"""

import re
from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from extract.annotations import ENTITY_TYPES
from extract.models import DEFAULT_MODEL
from extract.relations.definitions import Definitions, RelationType, types_with
from extract.versions import extractor_version
from kg.files import Checksum

DEFAULT_BASE = "http://localhost:8000/"
# The slug of an entity that one document alone knows ends in that document's key.
_DOCUMENT_IN_SLUG = re.compile(r"(?<=-)[0-9a-f]{15}$")

ReferenceKind = Literal["index", "wikidata", "endpoint", "spotlight"]


class ReferenceSetting(Struct, frozen=True):
    """`location` is a URL, a path, or for the local index a file's name in the store."""

    kind: ReferenceKind
    location: str
    files: tuple[str, ...] = ()
    # Of the local index.
    checksum: Checksum | None = None


class SavedItem(Struct, frozen=True):
    """A cited sentence: its document's key, and the last part of its IRI."""

    rank: int
    document: str
    context: str
    pattern: str | None = None


class SavedSummary(Struct, frozen=True):
    query: str
    method: str
    items: tuple[SavedItem, ...]


class PartMark(Struct, frozen=True, array_like=True):
    """A participant of a fact that the user has checked."""

    # subject, object, speaker or circumstance
    role: str
    # Its start and end in the sentence; None if it is in another one.
    span: tuple[int, int] | None
    # Digests of the words of the name that it stands for, where its own words do not say.
    meaning: tuple[str, ...] = ()


class FactVerdict(Struct, frozen=True, kw_only=True):
    """The user's word on a fact, and how to know that fact again. It holds no text."""

    is_confirmed: bool
    # The sentence's digest and length, and how often the document has those words before it.
    sentence: str
    length: int
    is_in_title: bool
    repeats: int
    verb_start: int
    factuality: str
    negated: bool
    parts: tuple[PartMark, ...]
    word_starts: tuple[int, ...]


class Settings(Struct, kw_only=True):
    """What the user chose and made. Entities are named by slug, and documents by key."""

    base: str = DEFAULT_BASE
    model: str = DEFAULT_MODEL
    accurate: bool = False
    # None keeps an entity apart, whatever its link or the votes say.
    merges: dict[str, str | None] = {}
    # Pairs that the user has reviewed: two that are one, the second to lead; and two, sorted,
    # that are not one.
    together: set[tuple[str, str]] = set()
    apart: set[tuple[str, str]] = set()
    # For a document, its checked facts, by the id that each had then.
    verdicts: dict[str, dict[str, FactVerdict]] = {}
    # For a document, the slug that each of some entity keys has there.
    splits: dict[str, dict[str, str]] = {}
    labels: dict[str, str] = {}
    types: dict[str, str] = {}
    # An empty list keeps an entity unlinked.
    links: dict[str, list[str]] = {}
    # Names from a file of aliases that no document has had yet.
    awaited: set[str] = set()
    references: list[ReferenceSetting] = []
    summaries: dict[str, SavedSummary] = {}
    # The user's own types of relation and entity, by the name of the file that they came in.
    definitions: dict[str, Definitions] = {}

    def own_definitions(self) -> tuple[Definitions, ...]:
        return tuple(self.definitions[name] for name in sorted(self.definitions))

    def relation_types(self) -> dict[str, RelationType]:
        return types_with(self.own_definitions())

    def own_entity_types(self) -> list[str]:
        listed = {kind for own in self.definitions.values() for kind, _ in own.names}
        return sorted(listed.difference(ENTITY_TYPES))

    def may_have_own_types(self) -> bool:
        return bool(self.definitions) or self.model != DEFAULT_MODEL

    def extractor(self) -> str:
        """Differs whenever the same text could give other findings."""
        version = extractor_version(self.model, self.accurate)
        own = msgspec.json.encode(self.own_definitions())
        return (
            f"{version}+{blake2b(own, digest_size=8).hexdigest()}" if self.definitions else version
        )

    def entities_set_otherwise(self, other: "Settings") -> set[str]:
        pairs = (self.together ^ other.together) | (self.apart ^ other.apart)
        return {name for pair in pairs for name in pair} | {
            name
            for ours, theirs in zip(self.by_entity(), other.by_entity(), strict=True)
            for name in ours.keys() | theirs.keys()
            if name not in ours or name not in theirs or ours[name] != theirs[name]
        }

    def by_entity(self) -> list[dict[str, Any]]:
        """The corrections that are keyed by an entity's slug."""
        return [self.merges, self.labels, self.types, self.links]

    def corrected_documents(self) -> set[str]:
        """The keys of the documents that have corrections of their own."""
        slugs = {slug for table in self.by_entity() for slug in table}
        slugs.update(filter(None, self.merges.values()))
        slugs.update(slug for pair in self.together | self.apart for slug in pair)
        in_slugs = (key for slug in slugs for key in _DOCUMENT_IN_SLUG.findall(slug))
        return {*self.splits, *self.verdicts, *in_slugs}

    def move_documents(self, new_keys: Mapping[str, str]) -> None:
        """Let corrections follow their documents. Where two meet, the one that has moved wins."""

        def moved(slug: str) -> str:
            return _DOCUMENT_IN_SLUG.sub(lambda key: new_keys.get(key[0], key[0]), slug)

        _rekey(self.splits, lambda key: new_keys.get(key, key))
        for table in self.by_entity():
            _rekey(table, moved)
        self.merges = {alias: target and moved(target) for alias, target in self.merges.items()}
        self.together = {(moved(one), moved(other)) for one, other in self.together}
        self.apart = {sorted_pair(moved(one), moved(other)) for one, other in self.apart}
        verdicts, self.verdicts = self.verdicts, {}
        for key in sorted(verdicts, key=lambda key: new_keys.get(key, key) != key):
            self.verdicts.setdefault(new_keys.get(key, key), {}).update(verdicts[key])

    def citations(self) -> dict[str, set[str]]:
        """The sentences that saved summaries cite, by their document's key."""
        cited: dict[str, set[str]] = {}
        for item in (item for summary in self.summaries.values() for item in summary.items):
            cited.setdefault(item.document, set()).add(item.context)
        return cited

    def move_citations(self, moved: Mapping[str, tuple[str, str]]) -> None:
        """`moved` has a new document and a new sentence for some sentences."""

        def follow(item: SavedItem) -> SavedItem:
            document, context = moved.get(item.context, (item.document, item.context))
            return replace(item, document=document, context=context)

        self.change_items(follow)

    def change_items(self, change: Callable[[SavedItem], SavedItem | None]) -> None:
        """Replace or drop the items of saved summaries. A summary goes with its last item."""
        self.summaries = {
            name: replace(summary, items=items)
            for name, summary in self.summaries.items()
            if (items := tuple(filter(None, map(change, summary.items))))
        }

    def copy(self) -> "Settings":
        return msgspec.json.decode(msgspec.json.encode(self), type=Settings)


def sorted_pair(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one <= other else (other, one)


def _rekey(table: dict[str, Any], new_key: Callable[[str], str]) -> None:
    moving = {new_key(key): table.pop(key) for key in list(table) if new_key(key) != key}
    table.update(moving)
