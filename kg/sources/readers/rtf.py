"""Rich Text Format, as it shows with all tracked changes accepted."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from kg.errors import SourceError
from kg.sources.office.prose import Look, Prose, is_shown
from kg.sources.office.rtf_syntax import CODE_PAGES, decoded, tokens
from kg.sources.office.styles import lineage
from kg.sources.options import Content, Unread

_MAX_DEPTH, _DEEPEST_TABLE = 1000, 16
_LEAST_HALF_POINTS_UP = 4
_CHARACTERS = {
    "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘", "rquote": "’",
    "ldblquote": "“", "rdblquote": "”", "emspace": " ", "enspace": " ", "qmspace": " ",
    "~": " ", "_": "-",
}  # fmt: skip
_DOCUMENT_CODE_PAGES = {"mac": 10000, "pc": 437, "pca": 850}
_RUNNING = frozenset("header headerl headerr headerf footer footerl footerr footerf".split())
# Groups with no text of the document. So is any that begins with \* and is not named below.
_PASSED_OVER = _RUNNING | frozenset(
    "colortbl listtable revtbl "
    "listoverridetable fldinst annotation atnid atnauthor xe tc txe rxe sp shprslt nonshppict "
    "nonesttables objdata ftnsep ftnsepc ftncn aftnsep aftnsepc aftncn pn mmath "
    "pict NeXTGraphic".split()
)
_PICTURES = frozenset({"pict", "NeXTGraphic"})
_TABLES = frozenset({"fonttbl", "stylesheet", "info"})
_READ_THOUGH_STARRED = frozenset(
    "footnote shpinst shptxt shppict do dptxbxtext ud cs nesttableprops listtext pntext".split()
)
_LOOKS: dict[str, tuple[Look, Look]] = {
    # What each sets, and what it sets with a 0 after it.
    "strike": ({"struck": True}, {"struck": False}),
    "striked": ({"struck": True}, {"struck": False}),
    "v": ({"hidden": True}, {"hidden": False}),
    "super": ({"raised": True}, {"raised": False}),
    "sub": ({"raised": False}, {"raised": False}),
    "nosupersub": ({"raised": False}, {"raised": False}),
}


def rtf_contents(data: bytes) -> Iterator[Content | Unread]:
    reader = _Reader()
    damage = reader.read(data)
    yield from reader.prose.contents(reader.author)
    if damage:
        yield Unread(damage, "its end")


@dataclass
class _State:
    """What holds until the group closes."""

    prose: Prose
    # "text", "nothing", "author", "upr" or one of the tables.
    destination: str = "text"
    look: Look = field(default_factory=dict)
    is_deleted: bool = False
    # Raised by \up, which \up0 undoes, though it does not undo \super.
    is_lifted: bool = False
    font: int | None = None
    # How many characters follow each \u for programs that know no Unicode.
    stand_ins: int = 1
    style: int = 0
    is_item: bool = False
    level: int = 0
    tables: int = 0


@dataclass
class _Entry:
    """A font or a style."""

    name: str = ""
    code_page: int | None = None
    look: Look = field(default_factory=dict)


class _Reader:
    def __init__(self) -> None:
        self.prose, self.author = Prose(), ""
        self._state = _State(self.prose)
        self._outer: list[_State] = []
        self._code_page, self._default_font = 1252, 0
        self._fonts: dict[int, _Entry] = {}
        self._styles: dict[int, _Entry] = {}
        self._parents: dict[int, int] = {}
        self._entry, self._entry_number = _Entry(), 0
        # A character may take several tokens, so both wait for the next control word.
        self._bytes, self._utf16 = bytearray(), bytearray()
        self._to_skip = 0
        self._is_starred = self._has_marker = False

    def read(self, data: bytes) -> str | None:
        """Returns why its end could not be read, if so."""
        for token in tokens(data):
            if isinstance(token, bytes):
                self._take_bytes(token)
            elif token[0] == "{":
                self._open_group()
            elif token[0] == "}":
                self._close_group()
            elif token[0] == "par" and not self._outer:
                return "a stray brace closes the document early"
            elif self._to_skip:
                self._to_skip -= 1
            elif self._state.destination != "nothing":
                self._obey(*token)
        self._flush()
        return "the file is cut short" if self._outer else None

    def _take_bytes(self, text: bytes) -> None:
        text, self._to_skip = text[self._to_skip :], max(self._to_skip - len(text), 0)
        if text and self._outer and self._state.destination != "nothing":
            if self._utf16:
                self._flush()
            self._bytes += text

    def _open_group(self) -> None:
        self._flush()
        if len(self._outer) == _MAX_DEPTH:
            raise SourceError(f"it is damaged: its groups are nested over {_MAX_DEPTH:,} deep")
        self._outer.append(self._state)
        self._state, self._to_skip = replace(self._state), 0
        if self._outer[-1].destination == "stylesheet":
            self._entry = _Entry()

    def _close_group(self) -> None:
        self._flush()
        self._to_skip, self._is_starred = 0, False
        if self._outer:
            closed, self._state = self._state, self._outer.pop()
            if closed.prose is not self._state.prose:
                self._end_paragraph(closed)

    def _obey(self, word: str, number: int | None) -> None:
        if word == "u" and number is not None:
            self._flush_bytes()
            self._utf16 += (number % 0x10000).to_bytes(2, "little")
            self._to_skip = self._state.stand_ins
        elif word == "uc":
            self._state.stand_ins = max(number or 0, 0)
        elif word == "*":
            self._is_starred = True
        else:
            self._flush()
            is_starred, self._is_starred = self._is_starred, False
            self.prose.leaves_text_out |= word in _RUNNING
            if word in _PICTURES and self._state.destination == "text":
                self._state.prose.add_picture()
            if word in _PASSED_OVER or (is_starred and word not in _READ_THOUGH_STARRED):
                self._state.destination = "nothing"
            elif self._state.destination == "text":
                self._obey_in_text(word, number)
            else:
                self._obey_in_table(word, number)

    def _obey_in_table(self, word: str, number: int | None) -> None:
        state = self._state
        match state.destination, word:
            case "fonttbl", "f":
                self._entry = self._fonts[number or 0] = _Entry()
            case "fonttbl", "fcharset":
                self._entry.code_page = CODE_PAGES.get(number or 0)
            case "fonttbl", "cpg":
                self._entry.code_page = self._entry.code_page or number
            case "stylesheet", "s" | "cs":
                self._entry_number = number or 0
                self._styles[self._entry_number] = self._entry
            case "stylesheet", "sbasedon" if self._styles.get(self._entry_number) is self._entry:
                self._parents[self._entry_number] = number or 0
            case "stylesheet", _ if word in _LOOKS:
                self._entry.look = {**self._entry.look, **_LOOKS[word][number == 0]}
            case "info", "author":
                state.destination = "author"
            case "upr", "ud":  # The same text again, this time in Unicode.
                state.destination = "text"

    def _obey_in_text(self, word: str, number: int | None) -> None:
        state = self._state
        if word in _CHARACTERS:
            state.prose.write(_CHARACTERS[word], {**self._look(), "symbols": False})
        elif word in _LOOKS:
            state.look = {**state.look, **_LOOKS[word][number == 0]}
        elif word in _TABLES or word == "upr":
            state.destination = word
        elif word in _DOCUMENT_CODE_PAGES or word == "ansicpg":
            self._code_page = _DOCUMENT_CODE_PAGES.get(word, number or 0)
        else:
            self._set_format(word, number)
            self._follow_structure(word)

    def _set_format(self, word: str, number: int | None) -> None:
        state = self._state
        match word:
            case "deff":
                self._default_font = number or 0
            case "f":
                state.font = number
            case "plain":
                state.look, state.font, state.is_deleted = {}, None, False
            case "up" if number is None or number >= _LEAST_HALF_POINTS_UP:
                state.look = {**state.look, "raised": True}
                state.is_lifted = True
            case "up" if state.is_lifted:
                state.look, state.is_lifted = {**state.look, "raised": False}, False
            case "deleted" | "mvf":
                state.is_deleted = number != 0
            case "pard":
                state.style, state.is_item, state.level, state.tables = 0, False, 0, 0
            case "s" | "cs":
                state.style = (number or 0) if word == "s" else state.style
                for style in lineage(number or 0, self._parents):
                    state.look = {**state.look, **self._styles.get(style, _Entry()).look}
            case "ls":
                state.is_item = bool(number)
            case "ilvl":
                state.level = max(number or 0, 0)
            case "intbl":
                state.tables = state.tables or 1
            case "itap":
                state.tables = min(number or 0, _DEEPEST_TABLE)

    def _follow_structure(self, word: str) -> None:
        state, look = self._state, self._look()
        match word:
            case "par" | "sect" if look.get("hidden"):  # It runs on into the next.
                state.prose.write(" ", {})
                self._has_marker = False
            case "par" | "sect":
                self._end_paragraph(state)
            case "line" | "page" | "column":
                state.prose.break_line(look)
            case "cell" | "nestcell":
                state.tables = max(state.tables, 1 if word == "cell" else 2)
                self._end_paragraph(state)
                state.prose.end_cell()
            case "row" | "nestrow":
                depth = 1 if word == "row" else max(state.prose.open_rows, 2)
                while state.prose.open_rows >= depth:
                    state.prose.end_row()
            case "listtext" | "pntext":
                state.destination, self._has_marker = "nothing", True
            case "footnote" if is_shown(look):
                self._state = _State(state.prose.note(), stand_ins=state.stand_ins)
            case "shptxt" | "dptxbxtext" if not look.get("hidden"):
                self._state = _State(state.prose.text_box(), stand_ins=state.stand_ins)
            case "footnote" | "shptxt" | "dptxbxtext":
                state.destination = "nothing"

    def _end_paragraph(self, state: _State) -> None:
        while state.prose.open_rows < state.tables:
            state.prose.begin_row()
        is_item = state.is_item
        if state.prose is self.prose:
            is_item, self._has_marker = is_item or self._has_marker, False
        name = self._styles.get(state.style, _Entry()).name
        state.prose.end_paragraph(name, state.level if is_item else None)

    def _font(self) -> _Entry:
        number = self._default_font if self._state.font is None else self._state.font
        return self._fonts.get(number) or _Entry()

    def _look(self) -> Look:
        return {"hidden": True} if self._state.is_deleted else self._state.look

    def _flush(self) -> None:
        self._flush_bytes()
        if self._utf16:
            text = self._utf16.decode("utf-16-le", "replace")
            self._write(text, is_symbol=self._font().name == "Symbol" and text >= "\uf000")
            self._utf16.clear()

    def _flush_bytes(self) -> None:
        if self._bytes:
            font = self._font()
            if font.name == "Symbol" and self._state.destination == "text":
                self._write(self._bytes.decode("latin-1"), is_symbol=True)
            else:
                self._write(decoded(bytes(self._bytes), font.code_page or self._code_page))
            self._bytes.clear()

    def _write(self, text: str, *, is_symbol: bool = False) -> None:
        match self._state.destination:
            case "text":
                self._state.prose.write(text, {**self._look(), "symbols": is_symbol})
            case "author":
                self.author += text
            case "fonttbl" | "stylesheet":
                self._entry.name = (self._entry.name + text).strip(" ;")
