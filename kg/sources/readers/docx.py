"""Word documents, as they show with all tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from kg.sources.office.drawings import write_diagram
from kg.sources.office.parts import Element, Package, children, name_of, select, value
from kg.sources.office.prose import Look, Prose, is_shown
from kg.sources.office.styles import lineage
from kg.sources.options import Content, Unread

# Those that turn each other off when a paragraph's style and a run's style both set them.
_TOGGLES = ("w:strike", "w:vanish")
_OFF = ("0", "false", "off")
_LIST_STYLE = re.compile(r"(?i)List ?(?:Bullet|Number) ?([1-9]?)")
_CHARACTERS = {"w:tab": "\t", "w:ptab": "\t", "w:noBreakHyphen": "-"}
_PASSED_OVER = frozenset("w:pPr w:rPr w:sdtPr w:sectPr w:tblPr w:tcPr w:rt m:oMath".split())
_NOTES = {"w:footnoteReference": "footnotes", "w:endnoteReference": "endnotes"}
_UNMERGED = "it is in another format, which Word merges on opening; open and save the file in Word"

# Such as {"w:strike": "true", "w:vertAlign": "superscript"}.
_Settings = dict[str, str]


def word_contents(package: Package, part: str) -> Iterator[Content | Unread]:
    document, prose = package.xml(part), Prose()
    _Writer(package, part, _Styles(package, part), prose).write_all(document, _Place())
    prose.leaves_text_out |= any(package.related(part, kind) for kind in ("header", "footer"))
    has_unmerged = bool(select(document, "//w:altChunk"))
    if not has_unmerged or prose.paragraphs():
        yield from prose.contents(package.author())
    if has_unmerged:
        yield Unread(_UNMERGED, "an inserted part")


class _Styles:
    def __init__(self, package: Package, part: str) -> None:
        listing = package.related(part, "styles")
        styles = select(package.xml(listing), "w:style") if listing else []
        self._styles = {value(style, "@w:styleId"): style for style in styles}
        self._parents = {
            name: parent
            for name, style in self._styles.items()
            if (parent := value(style, "w:basedOn/@w:val"))
        }
        self._settings: dict[str, _Settings] = {}

    def name(self, style: str) -> str:
        """Its id may be in the author's language, but its name is in English."""
        return value(self._styles[style], "w:name/@w:val") if style in self._styles else style

    def look(self, holder: Element, place: "_Place") -> Look:
        """Of a run, or of the mark that ends a paragraph."""
        own = _settings_of(holder)
        of_paragraph, of_run = self._of(place.style), self._of(own.get("w:rStyle", ""))
        twice = [name for name in _TOGGLES if _is_on(of_paragraph, name) and _is_on(of_run, name)]
        inherited = self._of(place.table_style) | of_paragraph | of_run
        settings = inherited | dict.fromkeys(twice, "off") | own
        return {
            "struck": _is_on(settings, "w:strike") or _is_on(settings, "w:dstrike"),
            "hidden": any(_is_on(settings, name) for name in ("w:vanish", "w:del", "w:moveFrom")),
            "raised": settings.get("w:vertAlign") == "superscript"
            or _is_lifted_and_small(settings),
            "symbols": settings.get("w:rFonts") == "Symbol",
        }

    def list_level(self, paragraph: Element, style: str) -> int | None:
        holders = [paragraph, *reversed(self._lineage(style))]

        def nearest(path: str) -> str:
            return next(filter(None, (value(each, f"w:pPr/{path}/@w:val") for each in holders)), "")

        number, list_style = nearest("w:numPr/w:numId"), _LIST_STYLE.fullmatch(self.name(style))
        if number == "0" or not (number or list_style):
            return None
        by_name = int(list_style[1] or 1) - 1 if list_style else 0
        return int(nearest("w:numPr/w:ilvl") or 0) or by_name

    def _of(self, style: str) -> _Settings:
        if style not in self._settings:
            self._settings[style] = {
                name: setting
                for each in self._lineage(style)
                for name, setting in _settings_of(each).items()
            }
        return self._settings[style]

    def _lineage(self, style: str) -> list[Element]:
        return [self._styles[s] for s in lineage(style, self._parents) if s in self._styles]


def _settings_of(holder: Element) -> _Settings:
    return {
        name_of(setting): value(setting, "@w:val | @w:ascii") or "true"
        for setting in select(holder, "w:rPr/*")
    }


def _is_on(settings: _Settings, name: str) -> bool:
    return settings.get(name, "off") not in _OFF


def _is_lifted_and_small(settings: _Settings) -> bool:
    """As converters from PDF write a superscript. Both measures are in half points."""
    lift, size = settings.get("w:position", ""), settings.get("w:sz", "")
    return lift.isdecimal() and size.isdecimal() and 4 * int(lift) >= int(size) > 0


@dataclass(frozen=True)
class _Place:
    """What an element takes from those around it."""

    style: str = ""
    table_style: str = ""
    is_removed: bool = False


class _Writer:
    """Writes one flow of text: the body, a text box or a note."""

    def __init__(self, package: Package, part: str, styles: _Styles, prose: Prose) -> None:
        self._package, self._part, self._styles, self._prose = package, part, styles, prose
        # For each open field, whether its code is being read, and not yet its result.
        self._fields: list[bool] = []
        self._notes: dict[str, dict[str, Element]] = {}

    def write_all(self, parent: Element, place: _Place) -> None:
        for element in children(parent):
            name = name_of(element)
            if name == "w:p":
                self._write_paragraph(element, place)
            elif name == "w:r":
                self._write_run(element, place)
            elif name == "w:tbl":
                style = value(element, "w:tblPr/w:tblStyle/@w:val")
                self.write_all(element, replace(place, table_style=style))
            elif name == "w:tr":
                self._write_row(element, place)
            elif name in ("w:del", "w:moveFrom"):
                self.write_all(element, replace(place, is_removed=True))
            elif name not in _PASSED_OVER and not _is_prompt(element, name):
                self.write_all(element, place)
            if name == "w:tc":
                self._prose.end_cell()

    def _write_paragraph(self, paragraph: Element, place: _Place) -> None:
        style = value(paragraph, "w:pPr/w:pStyle/@w:val")
        place = replace(place, style=style)
        self.write_all(paragraph, place)
        # A field that is never closed must not swallow the rest of the document.
        self._fields.clear()
        # A paragraph whose mark is deleted or hidden runs on into the next, as does a drop cap.
        marks = select(paragraph, "w:pPr[w:rPr]")
        if marks and self._styles.look(marks[0], place)["hidden"]:
            self._prose.write(" ", {})
        elif not select(paragraph, "w:pPr/w:framePr[@w:dropCap != 'none']"):
            level = self._styles.list_level(paragraph, style)
            self._prose.end_paragraph(self._styles.name(style), level)

    def _write_row(self, row: Element, place: _Place) -> None:
        is_removed = place.is_removed or bool(select(row, "w:trPr/w:del"))
        self._prose.begin_row()
        self.write_all(row, replace(place, is_removed=is_removed))
        self._prose.end_row()

    def _write_run(self, run: Element, place: _Place) -> None:
        look: Look = {"hidden": True} if place.is_removed else self._styles.look(run, place)
        for element in children(run):
            name = name_of(element)
            if name == "w:fldChar":
                self._follow_field(value(element, "@w:fldCharType"))
            elif any(self._fields) or name in _PASSED_OVER:
                continue
            elif name in ("w:t", "w:delText"):
                self._prose.write(element.text or "", look)
            elif name in _CHARACTERS:
                self._prose.write(_CHARACTERS[name], look)
            elif name == "w:sym":
                is_symbol = value(element, "@w:font") == "Symbol"
                character = chr(int(value(element, "@w:char") or "20", 16))
                self._prose.write(character, {**look, "symbols": is_symbol})
            elif name in ("w:br", "w:cr"):
                self._prose.break_line(look)
            elif name == "w:ruby":
                self.write_all(element, place)
            elif name in _NOTES and is_shown(look):
                self._write_note(_NOTES[name], value(element, "@w:id"))
            elif not look["hidden"]:
                self._write_drawing(element)

    def _follow_field(self, step: str) -> None:
        if step == "begin":
            self._fields.append(True)
        elif self._fields:
            self._fields[-1:] = [False] if step == "separate" else []

    def _write_note(self, kind: str, number: str) -> None:
        part = self._package.related(self._part, kind)
        if not part:
            return
        if kind not in self._notes:
            self._notes[kind] = {value(note, "@w:id"): note for note in self._package.xml(part)}
        if (note := self._notes[kind].pop(number, None)) is not None:
            _Writer(self._package, part, self._styles, self._prose.note()).write_all(note, _Place())

    def _write_drawing(self, drawing: Element) -> None:
        if select(drawing, "*[local-name() = 'docPr'][@hidden = '1' or @hidden = 'true']"):
            return
        for element in children(drawing):
            name = name_of(element)
            if name == "w:txbxContent":
                box = _Writer(self._package, self._part, self._styles, self._prose.text_box())
                box._notes = self._notes
                box.write_all(element, _Place())
            elif name == "dgm:relIds":
                write_diagram(element, self._package, self._part, self._prose.text_box())
            elif name in ("a:blip", "v:imagedata", "c:chart"):
                self._prose.add_picture()
            else:
                self._write_drawing(element)


def _is_prompt(element: Element, name: str) -> bool:
    """A control that nobody has filled in, with words such as "Click here to enter text"."""
    prompts = select(element, "w:sdtPr/w:showingPlcHdr") if name == "w:sdt" else []
    return bool(prompts) and value(prompts[0], "@w:val") not in _OFF
