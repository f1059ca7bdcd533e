"""What a document's collection and id owe to the place where it was read."""

from msgspec.structs import replace

from kg.records import Document, digest

# The origin of what comes from standard input, or from a program's own rows.
STREAM = "-"
UPLOAD = "upload:"


def upload_origin(name: str) -> str:
    return f"{UPLOAD}{name}" if name else STREAM


def default_collection(origin: str, *, is_row: bool) -> str:
    """For a row its file, and for a whole file its folder: hashed, so that no path is published."""
    return digest(origin if is_row else origin.rpartition("/")[0] or origin)[:10]


def has_default_collection(document: Document) -> bool:
    defaults = (default_collection(document.origin, is_row=is_row) for is_row in (True, False))
    return document.collection in defaults


def _names_file(name: str, origin: str) -> bool:
    return origin in (name, f"{UPLOAD}{name}") or origin.endswith(f"/{name}")


def is_whole_file(document: Document) -> bool:
    return _names_file(document.id, document.origin)


def row_number(document: Document) -> int | None:
    """Its row's number, if it has no id but that. Such an id names a place, and not a text."""
    name, _, number = document.id.rpartition(":")
    return int(number) if number.isdecimal() and _names_file(name, document.origin) else None


def relocated(document: Document, origin: str) -> Document:
    """The document as it would have been read, had its file been at `origin`."""
    collection, identifier, row = document.collection, document.id, row_number(document)
    if has_default_collection(document):
        is_row = collection == default_collection(document.origin, is_row=True)
        collection = default_collection(origin, is_row=is_row)
    if row or is_whole_file(document):
        name = "/".join(origin.split("/")[-1 - identifier.count("/") :])
        identifier = f"{name}:{row}" if row else name
    return replace(document, collection=collection, id=identifier, origin=origin)
