"""How a folder is published."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from pyoxigraph import NamedNode

from kg.errors import UsageError
from kg.rdf.terms import checked_base

DEFAULT_TITLE = "A knowledge graph"


class Publication(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`text=False` leaves the sentences out. `pages` makes each entity's IRI resolve.

    Of the user's own columns, only `columns` go out, and saved summaries only with `summaries`.
    """

    base: str
    license: str
    title: str = DEFAULT_TITLE
    publisher: str | None = None
    collection: str | None = None
    text: bool = True
    pages: bool = False
    columns: tuple[str, ...] = ()
    summaries: bool = False


def next_options(last: Publication | None, given: Mapping[str, Any]) -> Publication:
    """The last edition's options, except for those that are given."""
    values = (msgspec.structs.asdict(last) if last else {}) | dict(given)
    if missing := [f"--{name}" for name in ("base", "license") if not values.get(name)]:
        raise UsageError(f"A folder's first edition needs {' and '.join(missing)}.")
    columns = values.get("columns") or ()
    values |= {
        "base": checked_base(values["base"]),
        "license": _checked_iri(str(values["license"])),
        "title": values.get("title") or DEFAULT_TITLE,
        "publisher": str(values.get("publisher") or "") or None,
        "columns": [columns] if isinstance(columns, str) else list(columns),
    }
    if (values["publisher"] or "").startswith(("http://", "https://")):
        _checked_iri(values["publisher"])
    try:
        return msgspec.convert(values, Publication, strict=False)
    except msgspec.ValidationError as error:
        raise UsageError(f"An option of the publication is wrong: {error}.") from None


def _checked_iri(iri: str) -> str:
    try:
        return NamedNode(iri).value
    except ValueError:
        raise UsageError(
            f"{iri!r} must be an IRI, such as https://creativecommons.org/licenses/by/4.0/."
        ) from None
