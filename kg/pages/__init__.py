"""The HTML templates and static files of the server and of publications. All text is escaped."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from extract.text.cue_times import without_times
from kg.pages.picture import narrow_layout, shape_of, wide_layout
from kg.pages.wording import for_web, type_name
from kg.rdf.terms import PREFIXES
from kg.read.chains import chain_of
from kg.read.fact_rows import table_row_of
from kg.read.relation_lines import RelationLine

__all__ = ["STATIC", "render", "type_name"]

STATIC = Path(__file__).with_name("static")


def _shortened(iri: str) -> str:
    return next(
        (f"{p}:{iri[len(full) :]}" for p, full in PREFIXES.items() if iri.startswith(full)), iri
    )


def _linked_pieces(line: RelationLine) -> Iterator[tuple[str, str | None]]:
    """A relation's line in pieces, each party's label with its IRI."""
    parties = {part.label: part.entity for part in line.parts if part.entity}
    labels = "|".join(map(re.escape, sorted(parties, key=len, reverse=True)))
    for piece in re.split(f"({labels})", line.text) if parties else [line.text]:
        yield piece, parties.get(piece)


_environment = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals |= {
    "editing": None,
    "here": None,
    "wide_layout": wide_layout,
    "narrow_layout": narrow_layout,
    "shape_of": shape_of,
    "chain_of": chain_of,
    "table_row_of": table_row_of,
    "linked_pieces": _linked_pieces,
}
_environment.filters |= {
    "shortened": _shortened,
    "thousands": "{:,}".format,
    "type_name": type_name,
    "for_web": for_web,
    "without_times": without_times,
}


def render(template: str, *, base: str, root: str, is_static: bool = False, **values: Any) -> str:
    """`root` leads from the page back to the site's top, so that every link is relative."""

    def href(iri: str | None) -> str | None:
        """Where a link to an IRI goes; None if there is no page for it."""
        if iri and iri.startswith(base):
            path = iri[len(base) :]
            if is_static:
                return f"{root}{path}/" if path.startswith("entity/") else None
            return f"{root}page/{path}{'#cited' if path.startswith('context/') else ''}"
        return iri if iri and iri.startswith(("http://", "https://")) else None

    page = _environment.get_template(f"{template}.html")
    return page.render(root=root, is_static=is_static, href=href, **values)
