"""A folder's editions, and the options that each was published with."""

import gzip
import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from kg.errors import KgError
from kg.publish.description import Edition
from kg.publish.disclosure import is_attribution
from kg.publish.dumps import MAIN
from kg.publish.options import Publication
from kg.rdf.terms import KG, PREFIXES, prefixes_under

# It is uploaded with the folder, so it must name nothing that stays in the store.
HISTORY = ".editions.json"
_NO_COLUMNS = frozenset({"identifier", "title", "issued", "isPartOf"})
_DEFAULT_COLLECTION = re.compile(r"[0-9a-f]{10}")


@dataclass
class Contents:
    """What an edition's dump shows of the documents and summaries that went into it."""

    identifiers: set[str] = field(default_factory=set)
    collections: set[str] = field(default_factory=set)
    own_properties: set[str] = field(default_factory=set)
    summaries: int = 0


def edition_folder(folder: Path, edition: Edition) -> Path:
    return folder / "editions" / edition.name


def read_history(folder: Path) -> list[Edition]:
    """The newest edition comes first, and each has its `options`."""
    try:
        history = msgspec.json.decode((folder / HISTORY).read_bytes(), type=list[Edition])
    except FileNotFoundError:
        return []
    except msgspec.DecodeError:
        raise KgError(
            f"{folder / HISTORY} is damaged. Restore it, or publish to a new folder."
        ) from None
    for edition in history:
        if edition.options is None:
            _recover_options(folder, edition)
    return history


def _recover_options(folder: Path, edition: Edition) -> None:
    """Version 0.1.0 kept no options, but its files show them. It let no column be named."""
    contents = contents_of(folder, edition) or Contents()
    only = min(contents.collections) if len(contents.collections) == 1 else None
    edition.own_properties, edition.summaries = sorted(contents.own_properties), contents.summaries
    edition.options = Publication(
        base=edition.base,
        license=edition.license,
        title=edition.title,
        publisher=edition.publisher,
        # It may have been the store's only collection, but to assume so could let others out.
        collection=None if _DEFAULT_COLLECTION.fullmatch(only or "") else only,
        text=edition.has_text,
        pages=any(folder.glob("entity/*/index.html")),
    )


def contents_of(folder: Path, edition: Edition) -> Contents | None:
    """None if no copy of its dump can be read."""
    for place in (edition_folder(folder, edition), folder):
        try:
            return _read_dump(place / f"{MAIN}.nt.gz", edition.base)
        except (OSError, EOFError, ValueError, zlib.error):
            continue
    return None


def _read_dump(path: Path, base: str) -> Contents:
    prefixes, contents = prefixes_under(base), Contents()
    starts = tuple(f"<{prefixes[kind]}" for kind in ("document", "collection", "summary"))
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        for line in lines:
            if not line.startswith(starts):
                continue
            _, predicate, value = line.removesuffix(" .\n").split(" ", 2)
            namespace, _, name = predicate[1:-1].rpartition("/")
            prefix = next((p for p in ("dcterms", "field") if prefixes[p] == f"{namespace}/"), None)
            if value == f"<{KG}Summary>":
                contents.summaries += 1
            elif predicate == f"<{PREFIXES['rdfs']}label>":
                contents.collections.add(_string(value))
            elif prefix == "dcterms" and name in _NO_COLUMNS:
                if name == "identifier":
                    contents.identifiers.add(_string(value))
            elif prefix and not is_attribution(f"{prefix}:{name}", value):
                contents.own_properties.add(f"{prefix}:{name}")
    return contents


def _string(literal: str) -> str:
    """Oxigraph writes a plain literal with the escapes of JSON."""
    return msgspec.json.decode(literal, type=str)
