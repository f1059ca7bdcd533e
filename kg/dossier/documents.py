"""The documents that name an entity."""

from msgspec import Struct

from kg.dossier.material import Material
from kg.read.facts import Citation
from kg.retrieve.sentence import PoolSentence


class NamingDocument(Struct):
    """`sentences` counts those that name the entity, and `source` is the first of them."""

    sentences: int
    source: Citation


def naming_documents(material: Material, limit: int, offset: int) -> list[NamingDocument]:
    """Those that name it most come first."""
    counts = material.documents
    keys = sorted(counts, key=lambda key: (-counts[key], key))[offset : offset + limit]
    wanted = set(keys)
    firsts: dict[str, PoolSentence] = {}
    for sentence in material.sentences_at(sorted(h for h in material.hits if h.document in wanted)):
        key = sentence.document.key
        # The title is cited anyway.
        if key not in firsts or firsts[key].stored.kind == "Title":
            firsts[key] = sentence
    return [NamingDocument(counts[key], material.citation(firsts[key])) for key in keys]
