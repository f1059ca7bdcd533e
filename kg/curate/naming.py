"""Find the documents that a user means."""

import re
from collections.abc import Iterable

from kg.errors import NotFoundError, UsageError
from kg.index.documents import scope_filters
from kg.index.table import all_of
from kg.records import Document
from kg.sources.formats import MAIL_SUFFIXES, is_from_file, suffix_of
from kg.sources.identity import has_default_collection, is_whole_file, upload_origin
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


def keys_within(snapshot: Snapshot, name: str, collection: str | None) -> list[str]:
    """As `keys_named`, with all that the mail, mailbox or archive of that id holds."""
    table = snapshot.documents
    try:
        keys = keys_named(snapshot, name, collection)
    except NotFoundError:
        files = _files_called(name, table.documents(all_of(scope_filters(table, collection))))
        if not files:
            raise
    else:
        if suffix_of(name) not in MAIL_SUFFIXES or len(keys) > 1:
            return keys
        (mail,) = table.documents(table.with_keys(keys))
        if not is_whole_file(mail):
            return keys
        files, collection = {mail.origin}, mail.collection
    if len(files) > 1:
        raise UsageError(
            f"{name!r} names {len(files)} files: {' and '.join(sorted(files))}. "
            "Give the ids of their documents, or choose one with --collection."
        )
    # By default a mail's attachments are in other collections than the mail.
    (file,) = files
    inside = table.documents(table.read_from([file]))
    return [
        one.key
        for one in inside
        if is_from_file(one.origin, file)
        and (not collection or one.collection == collection or has_default_collection(one))
    ]


def _files_called(name: str, documents: Iterable[Document]) -> set[str]:
    """The origins of the files that these documents' ids lead into."""
    return {
        one.origin.removesuffix(one.id.removeprefix(name))
        for one in documents
        if is_whole_file(one) and is_from_file(one.id, name)
    }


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
