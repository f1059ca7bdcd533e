"""The types of relation, as their data files define them. docs/relations.md describes the format."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from extract.lexicon import words

# Any type may have these roles, and its wordings need not say where they are.
TIME, PLACE = "time", "place"
# The kind of a role that is filled by plain words, such as an office.
WORDS = "Words"


class DefinitionError(ValueError):
    pass


class Role(Struct, frozen=True, forbid_unknown_fields=True):
    """`kinds` are types of entity. `through` are nouns that stand for what they are of: "shares"."""

    kinds: tuple[str, ...]
    through: tuple[str, ...] = ()
    schema: str | None = None
    wikidata: str | None = None


class Wording(Struct, frozen=True, forbid_unknown_fields=True):
    """One way to tell a relation. `parts` says where each role stands, or each of its two parties."""

    parts: dict[str, str | tuple[str, ...]]
    verbs: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()
    # The stage that it tells of when it is plainly so.
    stage: str | None = None
    # Narrower or wider kinds than the roles' own.
    kinds: dict[str, tuple[str, ...]] = {}
    # Words, one of which a party's name must hold: "University".
    named: dict[str, tuple[str, ...]] = {}
    # Words, any of which beside the verb or noun make it something else.
    unless: tuple[str, ...] = ()


class RelationType(Struct, frozen=True, forbid_unknown_fields=True):
    """Each entry of `needs` is a role that must be filled, or several with spaces, of which one must."""

    about: str
    roles: dict[str, Role]
    needs: tuple[str, ...]
    wordings: tuple[Wording, ...]
    # For each stage, the verbs and adjectives that tell of it.
    stages: dict[str, tuple[str, ...]] = {}
    schema: str | None = None
    wikidata: str | None = None

    def role(self, name: str) -> Role:
        return self.roles.get(name) or _CIRCUMSTANCES[name]


_CIRCUMSTANCES = {TIME: Role(("Date",)), PLACE: Role(("Location",))}


@cache
def expanded(entries: tuple[str, ...]) -> frozenset[str]:
    """In lower case. "@roles" stands for that list of the lexicon."""
    own = {entry.lower() for entry in entries if not entry.startswith("@")}
    return words(*(entry[1:] for entry in entries if entry.startswith("@"))) | own


def read_types(toml: str) -> dict[str, RelationType]:
    try:
        types = msgspec.convert(tomllib.loads(toml), dict[str, RelationType])
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise DefinitionError(str(error)) from error
    for name, kind in types.items():
        used = {role for wording in kind.wordings for role in wording.parts}
        used.update(role for need in kind.needs for role in need.split())
        if unknown := sorted(used - {*kind.roles, *_CIRCUMSTANCES}):
            raise DefinitionError(f"{name} has no role {unknown[0]!r}")
    return types


@cache
def built_in_types() -> dict[str, RelationType]:
    sources = sorted(files(__package__).joinpath("types").iterdir(), key=lambda file: file.name)
    return {
        name: kind
        for source in sources
        for name, kind in read_types(source.read_text("utf-8")).items()
    }


class Catalogue:
    """The types that are looked for, with their wordings under each verb and noun."""

    def __init__(self, types: dict[str, RelationType]) -> None:
        self.types = types
        self.verbs = self._under("verbs")
        self.nouns = self._under("nouns")

    def _under(self, field: str) -> dict[str, list[tuple[str, Wording]]]:
        index = defaultdict(list)
        for name, wording in self._wordings():
            for word in expanded(getattr(wording, field)):
                index[word].append((name, wording))
        return dict(index)

    def _wordings(self) -> Iterable[tuple[str, Wording]]:
        return ((name, w) for name, kind in self.types.items() for w in kind.wordings)


@cache
def built_in_catalogue() -> Catalogue:
    return Catalogue(built_in_types())
