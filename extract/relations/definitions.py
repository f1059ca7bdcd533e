"""The types of relation, as their data files define them. docs/relations.md describes the format."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from extract.lexicon import words
from extract.relations.listed_names import ListedNames

# Any type may have these roles, and its wordings need not say where they are.
TIME, PLACE = "time", "place"
# The kind of a role that is filled by plain words, such as an office.
WORDS = "Words"
# The stages that mean the same in every type that has them.
# What is sold may have no name. It is then known by its words and its owner.
DESCRIBED, OWNER = "target", "seller"
COMPLETED, CALLED_OFF, RAISED, FORMER = "completed", "called off", "raised", "former"
# The table of a user's file that lists names.
NAMES = "names"


class DefinitionError(ValueError):
    pass


class Role(Struct, frozen=True, forbid_unknown_fields=True):
    """`kinds` are types of entity. `through` are nouns that stand for what they are of: "shares"."""

    kinds: tuple[str, ...]
    through: tuple[str, ...] = ()
    # Nouns that stand for the name before them: "its Halden unit".
    called: tuple[str, ...] = ()
    # Words that rule a party out when they head its name: "Court".
    never: tuple[str, ...] = ()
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
    # What it needs besides what its type needs.
    needs: tuple[str, ...] = ()
    # Slots that must hold something, or several with spaces, of which one must.
    where: tuple[str, ...] = ()
    # Slots that must be empty.
    without: tuple[str, ...] = ()
    # Its parties could change places, as in a merger.
    mutual: bool = False
    # Parties that it leaves out are those of an earlier telling: "withdrew its offer".
    refers_back: bool = False
    # It tells only of what an earlier telling has named: "the deal".
    only_back: bool = False


class RelationType(Struct, frozen=True, forbid_unknown_fields=True):
    """Each entry of `needs` is a role that must be filled, or several with spaces, of which one must."""

    about: str
    roles: dict[str, Role]
    needs: tuple[str, ...]
    wordings: tuple[Wording, ...]
    # For each stage, the verbs and adjectives that tell of it.
    stages: dict[str, tuple[str, ...]] = {}
    # The roles that tell one row from another. By default, those of `needs` and those of plain words.
    identity: tuple[str, ...] = ()
    # The stages that follow each other, in order. Any other stage holds until something new is told.
    course: tuple[str, ...] = ()
    # Whether it is a state, such as an office, and no event.
    lasting: bool = False
    schema: str | None = None
    wikidata: str | None = None

    def role(self, name: str) -> Role:
        return self.roles.get(name) or _CIRCUMSTANCES[name]


_CIRCUMSTANCES = {TIME: Role(("Date",)), PLACE: Role(("Location",))}


@cache
def expanded(entries: tuple[str, ...]) -> frozenset[str]:
    """In lower case. "@roles" stands for that list of the lexicon."""
    own = {" ".join(entry.lower().split()) for entry in entries if not entry.startswith("@")}
    return words(*(entry[1:] for entry in entries if entry.startswith("@"))) | own


class Definitions(Struct, frozen=True):
    """A user's file: its TOML, and the names that it lists for each type of entity."""

    toml: str
    names: tuple[tuple[str, tuple[str, ...]], ...] = ()


class _MoreWordings(Struct, forbid_unknown_fields=True):
    wordings: tuple[Wording, ...]


def tables_of(toml: str) -> dict[str, Any]:
    try:
        return tomllib.loads(toml)
    except tomllib.TOMLDecodeError as error:
        raise DefinitionError(f"it is not TOML: {error}") from error


def _with_types(known: dict[str, RelationType], toml: str) -> dict[str, RelationType]:
    """A table that is named like a known type adds wordings to it."""
    types = dict(known)
    for name, table in tables_of(toml).items():
        if name == NAMES:
            continue
        try:
            if name in known:
                more = msgspec.convert(table, _MoreWordings).wordings
                types[name] = replace(known[name], wordings=known[name].wordings + more)
            else:
                types[name] = msgspec.convert(table, RelationType)
        except msgspec.ValidationError as error:
            exists = (
                "exists already, and can only be given more wordings: " if name in known else ""
            )
            raise DefinitionError(f"[{name}] {exists}{error}") from error
    return types


@cache
def built_in_types() -> dict[str, RelationType]:
    types: dict[str, RelationType] = {}
    for source in sorted(files(__package__).joinpath("types").iterdir(), key=lambda f: f.name):
        types = _with_types(types, source.read_text("utf-8"))
    return types


@lru_cache(maxsize=8)
def types_with(own: tuple[Definitions, ...]) -> dict[str, RelationType]:
    return reduce(_with_types, (definitions.toml for definitions in own), built_in_types())


class Catalogue:
    """What is looked for: the types, their wordings under each verb and noun, and listed names."""

    def __init__(self, own: tuple[Definitions, ...]) -> None:
        self.types = types_with(own)
        self.verbs = self._under("verbs")
        self.nouns = self._under("nouns")
        self.names = ListedNames(names for definitions in own for names in definitions.names)

    def _under(self, field: str) -> dict[str, list[tuple[str, Wording]]]:
        index = defaultdict(list)
        for name, wording in self._wordings():
            for word in expanded(getattr(wording, field)):
                index[word].append((name, wording))
        return dict(index)

    def _wordings(self) -> Iterable[tuple[str, Wording]]:
        return ((name, w) for name, kind in self.types.items() for w in kind.wordings)


@lru_cache(maxsize=2)
def catalogue_of(own: tuple[Definitions, ...] = ()) -> Catalogue:
    return Catalogue(own)
