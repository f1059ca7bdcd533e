"""PowerPoint presentations. A slide is a page."""

from collections.abc import Iterator
from functools import cache

from kg.errors import SourceError
from kg.sources.office.drawings import write_diagram, write_text
from kg.sources.office.parts import Element, Package, children, name_of, select, value
from kg.sources.office.prose import PICTURES_UNREAD, Prose, authored
from kg.sources.options import Content, Unread

_TITLES = ("title", "ctrTitle")
_RUNNING = ("hdr", "ftr", "dt", "sldNum")
_PLACEHOLDER = "*/p:nvPr/p:ph"
_SHAPES = "p:cSld/p:spTree"


def presentation_contents(package: Package, part: str) -> Iterator[Content | Unread]:
    deck, whole = _Deck(package), Prose()
    texts: list[str] = []
    starts, length = [], 0
    hidden, pictured = [], []
    for number, link in enumerate(select(package.xml(part), "p:sldIdLst/p:sldId/@r:id"), 1):
        starts.append(length)
        prose, pictures = Prose(whole), whole.pictures
        if not deck.write_slide(package.target(part, link), prose, is_first=number == 1):
            hidden.append(number)
        elif paragraphs := prose.paragraphs():
            texts += paragraphs
            length += sum(len(text) + 2 for text in paragraphs)
        elif whole.pictures > pictures:
            pictured.append(number)
    if not texts:
        whole.refuse_if_unread()
        if hidden:
            raise SourceError("all of its slides with text are hidden; unhide them")
    fields = authored(package.author())
    yield Content(text="\n\n".join(texts), title=whole.title, page_starts=starts, fields=fields)
    for numbers, reason in ((hidden, "hidden slides are not read"), (pictured, PICTURES_UNREAD)):
        if numbers:
            slides = f"slide{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
            yield Unread(reason, slides, is_loss=False)


class _Deck:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._template = cache(package.xml)

    def write_slide(self, part: str, prose: Prose, *, is_first: bool) -> bool:
        """Its title, its other shapes and the speaker's notes. False if it is hidden."""
        slide = self._package.xml(part)
        if slide.get("show") in ("0", "false"):
            return False
        shapes = [shape for tree in select(slide, _SHAPES) for shape in _shapes(tree)]
        for shape in sorted(shapes, key=lambda shape: _role(shape) not in _TITLES):
            if is_first and _role(shape) == "ctrTitle":
                title = Prose()
                self._write_shape(shape, part, title)
                prose.name_document(" ".join(title.paragraphs()))
            elif _role(shape) not in _RUNNING:
                self._write_shape(shape, part, prose)
        if notes := self._package.related(part, "notesSlide"):
            for tree in select(self._package.xml(notes), _SHAPES):
                for shape in _shapes(tree):
                    if _role(shape) not in _RUNNING:
                        self._write_shape(shape, notes, prose)
        return True

    def _write_shape(self, shape: Element, part: str, prose: Prose) -> None:
        for body in select(shape, "p:txBody"):
            write_text(body, prose, self._inherited_styles(shape, part))
            prose.end_shape()
        for row in select(shape, ".//a:tbl/a:tr"):
            prose.begin_row()
            for body in select(
                row, "a:tc[not((@hMerge | @vMerge)[. = '1' or . = 'true'])]/a:txBody"
            ):
                write_text(body, prose)
                prose.end_cell()
            prose.end_row()
        for links in select(shape, ".//dgm:relIds"):
            write_diagram(links, self._package, part, prose)
        if select(shape, ".//a:blip | self::p:graphicFrame[not(.//a:tbl | .//dgm:relIds)]"):
            prose.add_picture()

    def _inherited_styles(self, shape: Element, part: str) -> list[Element]:
        """A placeholder has its bullets from its like in the layout, and then in the master."""
        layout = self._package.related(part, "slideLayout")
        master = layout and self._package.related(layout, "slideMaster")
        if not (layout and master and select(shape, _PLACEHOLDER)):
            return []
        index = value(shape, f"{_PLACEHOLDER}/@idx")
        role = "title" if _role(shape) in _TITLES else "body"
        placeholders = f"{_SHAPES}/p:sp[{_PLACEHOLDER}]"
        likes = [
            like
            for like in select(self._template(layout), placeholders)
            if value(like, f"{_PLACEHOLDER}/@idx") == index
        ][:1]
        likes += [
            like for like in select(self._template(master), placeholders) if _role(like) == role
        ][:1]
        lists = [styles for like in likes for styles in select(like, "p:txBody/a:lstStyle")]
        return lists + select(self._template(master), f"p:txStyles/p:{role}Style")


def _shapes(group: Element) -> Iterator[Element]:
    """Those that show, in the order that a screen reader takes them."""
    for shape in children(group):
        if value(shape, "*/p:cNvPr/@hidden") in ("1", "true"):
            continue
        if name_of(shape) == "p:grpSp":
            yield from _shapes(shape)
        else:
            yield shape


def _role(shape: Element) -> str:
    return value(shape, f"{_PLACEHOLDER}/@type")
