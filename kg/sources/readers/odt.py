"""OpenDocument texts, as they show with all tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from kg.errors import SourceError
from kg.sources.office.parts import Element, Package, name_of, select, value
from kg.sources.office.prose import LEAST_RAISE, Look, Prose, is_shown
from kg.sources.office.styles import lineage
from kg.sources.options import Content, Unread

_PASSED_OVER = frozenset(
    "office:annotation office:forms office:binary-data svg:title svg:desc draw:object "
    "table:covered-table-cell text:tracked-changes text:table-of-content text:note-citation "
    "text:number text:ruby-text text:script text:index-title-template".split()
)
_CHARACTERS = {"text:s": " ", "text:tab": "\t"}
_HIDING = (
    "self::text:section[@text:display = 'none' or @text:is-hidden = 'true']"
    " | self::text:hidden-text[@text:is-hidden = 'true']"
    " | self::*[text:hidden-paragraph/@text:is-hidden = 'true']"
    " | self::*[text:span/text:hidden-paragraph/@text:is-hidden = 'true']"
)
_MANIFEST = "META-INF/manifest.xml"


def open_document_contents(package: Package) -> Iterator[Content | Unread]:
    if _MANIFEST in package and package.xml(_MANIFEST).find(".//{*}encryption-data") is not None:
        raise SourceError("it is locked; save a copy without its password")
    content, prose = package.xml("content.xml"), Prose()
    bodies = select(content, "office:body/office:text")
    if not bodies:
        raise SourceError("it is an OpenDocument file, but no text; save it as .xlsx or .pptx")
    _Writer(package, content).write_all(bodies[0], _Place(prose))
    if "styles.xml" in package and select(package.xml("styles.xml"), "//style:master-page//text:p"):
        prose.leaves_text_out = True
    author = ""
    if "meta.xml" in package:
        about = package.xml("meta.xml")
        author = value(about, "//meta:initial-creator") or value(about, "//dc:creator")
    yield from prose.contents(author)


class _Styles:
    def __init__(self, package: Package, content: Element) -> None:
        named = (
            select(package.xml("styles.xml"), "office:styles/*") if "styles.xml" in package else []
        )
        automatic = select(content, "office:automatic-styles/*")
        self._automatic = {_key(style) for style in automatic}
        self._styles = {_key(style): style for style in named + automatic}
        self._parents = {
            key: (key[0], parent)
            for key, style in self._styles.items()
            if (parent := value(style, "@style:parent-style-name"))
        }
        self._looks: dict[tuple[str, str], Look] = {}

    def name(self, style: str) -> str:
        """The one that the author chose. Formatting by hand makes a style that is based on it."""
        key = ("paragraph", style)
        _, name = self._parents.get(key, key) if key in self._automatic else key
        return name.replace("_20_", " ")

    def look(self, family: str, style: str) -> Look:
        key = (family, style)
        if key not in self._looks:
            styles = [self._styles[s] for s in lineage(key, self._parents) if s in self._styles]
            self._looks[key] = {name: on for each in styles for name, on in _look_of(each).items()}
        return self._looks[key]


def _key(style: Element) -> tuple[str, str]:
    return value(style, "@style:family"), value(style, "@style:name")


def _look_of(style: Element) -> Look:
    def setting(name: str) -> str:
        return value(style, f"style:text-properties/@{name}")

    look: Look = {}
    if line := setting("style:text-line-through-style") or setting("style:text-line-through-type"):
        look = {**look, "struck": line != "none"}
    if display := setting("text:display"):
        look = {**look, "hidden": display == "none"}
    if position := setting("style:text-position"):
        lift = re.match(r"\d+", position)
        is_raised = int(lift[0]) >= LEAST_RAISE if lift else position.startswith("super")
        look = {**look, "raised": is_raised}
    if font := setting("style:font-name"):
        look = {**look, "symbols": font.rstrip("0123456789") == "Symbol"}
    return look


@dataclass(frozen=True)
class _Place:
    """What an element takes from those around it."""

    prose: Prose
    look: Look = field(default_factory=dict)
    is_hidden: bool = False
    is_in_paragraph: bool = False
    lists: int = 0


class _Writer:
    def __init__(self, package: Package, content: Element) -> None:
        self._styles = _Styles(package, content)
        # Deleted text is kept apart as a rule, but may be left in its place between two marks.
        regions = select(content, "//text:changed-region[text:deletion]")
        self._deletions = {value(region, "@text:id | @xml:id") for region in regions}
        self._open_deletions: set[str] = set()

    def write_all(self, parent: Element, place: _Place) -> None:
        self._write_text(parent.text, place)
        for element in parent:
            if (name := name_of(element)) not in _PASSED_OVER:
                is_hidden = bool(select(element, _HIDING))
                self._write(element, name, replace(place, is_hidden=True) if is_hidden else place)
            self._write_text(element.tail, place)

    def _write(self, element: Element, name: str, place: _Place) -> None:
        prose, look = place.prose, self._look_at(place)
        if name in ("text:p", "text:h"):
            self._write_paragraph(element, place)
        elif name in ("text:span", "text:a"):
            own = self._styles.look("text", value(element, "@text:style-name"))
            self.write_all(element, replace(place, look={**place.look, **own}))
        elif name in _CHARACTERS:
            prose.write(_CHARACTERS[name], look)
        elif name == "text:line-break":
            prose.break_line(look)
        elif name == "text:list":
            self.write_all(element, replace(place, lists=place.lists + 1))
        elif name == "table:table-row":
            prose.begin_row()
            self.write_all(element, replace(place, lists=0))
            prose.end_row()
        elif name == "table:table-cell":
            self.write_all(element, place)
            prose.end_cell()
        elif name in ("text:change-start", "text:change-end"):
            self._open_deletions ^= {value(element, "@text:change-id")} & self._deletions
        elif name == "text:note":
            self.write_all(element, _Place(prose.note(), is_hidden=not is_shown(look)))
        elif name == "draw:image":
            prose.add_picture()
        elif name.startswith("draw:") and name != "draw:a":
            self.write_all(element, _Place(prose.text_box(), is_hidden=look.get("hidden", False)))
        else:
            self.write_all(element, place)

    def _write_paragraph(self, paragraph: Element, place: _Place) -> None:
        style = value(paragraph, "@text:style-name")
        look = self._styles.look("paragraph", style)
        self.write_all(paragraph, replace(place, look=look, is_in_paragraph=True))
        if self._open_deletions:
            place.prose.write(" ", {})
        else:
            is_item = select(paragraph, "self::text:p[parent::text:list-item]")
            level = place.lists - 1 if is_item else None
            place.prose.end_paragraph(self._styles.name(style), level)

    def _write_text(self, text: str | None, place: _Place) -> None:
        if text and place.is_in_paragraph:
            place.prose.write(text.replace("\t", " "), self._look_at(place))

    def _look_at(self, place: _Place) -> Look:
        return {"hidden": True} if place.is_hidden or self._open_deletions else place.look
