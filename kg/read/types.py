"""The types of relation that a store looks for, and the user's types of entity."""

from msgspec import Struct

from extract.relations.definitions import tables_of
from kg.settings import Settings


class TypeView(Struct, frozen=True):
    """`kind` is "relation" or "entity". `files` are the user's files that define or add to it."""

    name: str
    kind: str
    roles: list[str]
    about: str
    files: list[str]


def types_in(settings: Settings) -> list[TypeView]:
    own = sorted(settings.definitions.items())
    relations = [
        TypeView(
            name,
            "relation",
            list(kind.roles),
            kind.about,
            [file for file, definitions in own if name in tables_of(definitions.toml)],
        )
        for name, kind in sorted(settings.relation_types().items())
    ]
    return relations + [
        TypeView(kind, "entity", [], f"Listed names: {len(names):,}.", [file])
        for file, definitions in own
        for kind, names in definitions.names
    ]
