"""The documents that name an entity."""

from collections import defaultdict

from msgspec import Struct

from kg.dossier.material import Material
from kg.index.sentences import Hit
from kg.options import check_slice
from kg.read.facts import Citation
from kg.read.names import ranked
from kg.read.reader import Reader
from kg.store.snapshot import Snapshot

# More sentences than this tell only that a document is long.
_OFTEN = 10


class NamingDocument(Struct):
    """`sentences` counts those that name the entity, and `source` is the first of them."""

    sentences: int
    source: Citation


def documents_naming(
    snapshot: Snapshot, name: str, limit: int, offset: int
) -> list[NamingDocument]:
    check_slice(limit, offset)
    material = Material(snapshot, Reader(snapshot), ranked(snapshot, name)[0])
    return naming_documents(material, limit, offset)


def naming_documents(material: Material, limit: int, offset: int) -> list[NamingDocument]:
    """Those that name it often and early come first."""
    numbers: dict[str, list[int]] = defaultdict(list)
    for key, number in material.hits:
        numbers[key].append(number)
    keys = sorted(
        numbers, key=lambda key: (-min(len(numbers[key]), _OFTEN), min(numbers[key]), key)
    )
    page = keys[offset : offset + limit]
    records = material.reader.records(Hit(key, 0) for key in page)
    found = []
    for key in page:
        sentences = records[key].annotations.sentences
        # The title is cited anyway.
        first = min(numbers[key], key=lambda n: (sentences[n].kind == "Title", n))
        found.append(
            NamingDocument(len(numbers[key]), material.reader.citation(records[key], first))
        )
    return found
