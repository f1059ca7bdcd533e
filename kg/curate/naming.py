"""Find the documents that a user means."""

import re

from kg.errors import NotFoundError, UsageError
from kg.index.documents import scope_filters
from kg.index.table import all_of
from kg.sources.formats import is_from_file
from kg.sources.identity import has_default_collection, upload_origin
from kg.store.snapshot import Snapshot

_KEY = re.compile("[0-9a-f]{15}")


def keys_named(snapshot: Snapshot, name: str, collection: str | None) -> list[str]:
    """By a document's id or IRI, or all that an uploaded file gave by its name."""
    table = snapshot.documents
    try:
        return [table.named(name, collection)]
    except NotFoundError:
        key = name.removeprefix(snapshot.iri("document", ""))
        if key != name and _KEY.fullmatch(key) and table.marks(key):
            return [key]
        # Uploads without a name share one origin, but they are no table.
        if name and (rows := _rows_uploaded(snapshot, name, collection)):
            return rows
        raise


def _rows_uploaded(snapshot: Snapshot, name: str, collection: str | None) -> list[str]:
    table, origin = snapshot.documents, upload_origin(name)
    keys = table.keys(all_of([table.read_from([origin]), *scope_filters(table, collection)]))
    rows = [row for row in snapshot.texts.documents(keys) if is_from_file(row.origin, origin)]
    # By default, each folder of an archive is a collection.
    collections = sorted({row.collection for row in rows if not has_default_collection(row)})
    collections += sorted({row.collection for row in rows}.difference(collections))[:1]
    if len(collections) > 1:
        raise UsageError(
            f"{name!r} was uploaded to the collections {' and '.join(collections)}. "
            "Choose one with --collection."
        )
    return [row.key for row in rows]
