"""Find the messages in a mail: its own, and those that it quotes or forwards."""

import re
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from extract.lexicon import words
from extract.structure.items import MARKER
from extract.structure.labels import day_in, is_personal, label_in
from extract.structure.page import LINE, Label, Page, Voice

_SIGNS = ("From:", "FROM:", "\n>", "wrote:", "writes:", " wrote on ", "Dear ")
_OPENING = re.compile(r">|(?:Hi|Hello|Hey) [\w .]{1,40}[,!]\s")
_QUOTE_MARKS = re.compile(r" {0,3}>(?: ?>){0,20}(?![=\d])")
_HEADER = re.compile(rf"(?i)\s*({'|'.join(sorted(words('mail-headers')))}|x-[\w-]+):[ \t]*")
_DIVIDER = re.compile(
    r"(?i)\s*(?:-{2,} ?(?:original|forwarded)\b.{0,80}|begin forwarded message:)\s*"
)
_WROTE = re.compile(
    r"(?s)\s*(?P<lead>.{1,200}?),?\s(?:wrote|writes|said)(?: on [\w ,./:-]{6,40})?:\s*"
)
_WHEN = re.compile(r"(?s)(?:On|At|In)\s.*(?:\d(?:\s?[AaPp][Mm])?(?: [A-Z]{3,4})?|>)\)?,?\s(?=\D)")
_ADDRESS = re.compile(r"\s?[<(\[]\s?(?:mailto:)?[^\s<>()\[\]@]{1,64}@[^\s<>()\[\]]{1,200}[>)\]]")
_GREETING = re.compile(
    r"\s*(?:(?:Dear|Hi|Hello|Hey) (?P<name>[^,:!\n]{1,40})[,:!]?|[A-Z][a-z]+,)\s*"
)
_CLOSINGS = words("mail-closings")
_ANYBODY = words("unnamed-addressees")
_SHORTEST_WRAPPED_LINE = 20
_LONGEST_SIGNATURE = 6


class _Line(NamedTuple):
    """A line without its quote marks, of which it had `depth` from `margin` on."""

    margin: int
    start: int
    end: int
    depth: int
    text: str


def find_messages(page: Page) -> None:
    if not _OPENING.match(page.reading) and not any(sign in page.reading for sign in _SIGNS):
        return
    lines = [_line(match) for match in LINE.finditer(page.reading)]
    _Thread(page, lines).read()
    page.hide((line.margin, line.start) for line in lines if line.depth)
    page.overwrite(
        (a.end, " ") for a, b in zip(lines, lines[1:], strict=False) if _is_wrapped(a, b)
    )


def _line(match: re.Match[str]) -> _Line:
    marks = _QUOTE_MARKS.match(match.group())
    skipped = marks.group() if marks else ""
    text = match.group()[len(skipped) :]
    return _Line(match.start(), match.start() + len(skipped), match.end(), skipped.count(">"), text)


def _is_wrapped(line: _Line, following: _Line) -> bool:
    """Quoting breaks lines anywhere, so their lengths tell nothing."""
    words = line.text.strip()
    if not 0 < line.depth == following.depth or len(words) < _SHORTEST_WRAPPED_LINE:
        return False
    is_new = (
        not following.text.strip() or MARKER.match(following.text) or _HEADER.match(following.text)
    )
    return not is_new and words[-1] not in ".!?:"


class _Thread:
    """Goes down the lines, and keeps the message that is open at each depth of quoting."""

    def __init__(self, page: Page, lines: list[_Line]) -> None:
        self._page, self._lines = page, lines
        self._open: dict[int, Voice] = {0: Voice(0, 0, page.published)}
        # Each line of text, with its message.
        self._told: list[tuple[_Line, Voice]] = []

    def read(self) -> None:
        number = 0
        while number < len(self._lines):
            taken = self._headers(number) or self._attribution(number) or self._signature(number)
            if taken:
                self._page.set_apart(self._lines[number].start, self._lines[number + taken - 1].end)
            else:
                self._body(self._lines[number])
            number += taken or 1
        for _, group in groupby(self._told, lambda pair: id(pair[1])):
            told = list(group)
            start, end, message = told[0][0].start, told[-1][0].end, told[0][1]
            self._page.cuts += (start, end)
            if message != Voice(0, 0, self._page.published):
                self._page.voices.append(replace(message, start=start, end=end))

    def _message(self, depth: int) -> Voice:
        return self._open.setdefault(depth, Voice(0, 0, None, doubt="quoted"))

    def _begin(self, depth: int, message: Voice) -> None:
        self._open = {d: voice for d, voice in self._open.items() if d < depth} | {depth: message}

    def _body(self, line: _Line) -> None:
        if not line.text.strip():
            return
        message = self._message(line.depth)
        is_first = not self._told or self._told[-1][1] is not message
        greeting = _GREETING.fullmatch(line.text) if is_first else None
        if _DIVIDER.fullmatch(line.text) or greeting:
            self._page.set_apart(line.start, line.end)
        if greeting and greeting["name"] and _ANYBODY.isdisjoint(greeting["name"].lower().split()):
            start, end = greeting.span("name")
            if not message.addressee or not message.addressee.is_name:
                message.addressee = self._person(line.start + start, line.start + end)
        self._told.append((line, message))

    def _headers(self, first: int) -> int:
        """How many lines from here are a block of headers."""
        depth = self._lines[first].depth
        fields: dict[str, tuple[int, int]] = {}
        last = first
        for number in range(first, min(first + 100, len(self._lines))):
            line = self._lines[number]
            header = _HEADER.match(line.text)
            if line.depth != depth or (not fields and not header):
                break
            if header and header[1].lower() not in fields.keys() & {"from", "subject"}:
                fields[header[1].lower()] = (line.start + header.end(), line.end)
                last = number
            elif number == last + 1 and line.text.startswith(("\t", "  ")) and line.text.strip():
                last = number
            elif line.text.strip():
                break
        if "from" not in fields or len(fields) < 2:
            return 0
        when = fields.get("date") or fields.get("sent")
        is_own = not depth and not self._told
        day = (when and day_in(self._page.reading, *when)) or (
            self._page.published if is_own else None
        )
        addressee = self._person(*fields["to"]) if "to" in fields else None
        self._begin(depth, Voice(0, 0, day, self._person(*fields["from"]), addressee))
        return last + 1 - first

    def _attribution(self, first: int) -> int:
        """How many lines from here say "On 2 May, Ilse Marr wrote:"."""
        line = self._lines[first]
        for count in (1, 2) if line.text.lstrip().startswith("On ") else (1,):
            last = self._lines[min(first + count, len(self._lines)) - 1]
            wrote = (
                _WROTE.fullmatch(self._page.reading, line.start, last.end)
                if ":" in last.text[-3:]
                else None
            )
            below = self._lines[first + count : first + count + 3]
            following = next((other for other in below if other.text.strip()), None)
            if not wrote or not following:
                continue
            start, end = wrote.span("lead")
            address = _ADDRESS.search(self._page.reading, start, end)
            when = _WHEN.match(self._page.reading, start, address.start() if address else end)
            author = self._person(when.end() if when else start, end)
            is_quoted = following.depth > line.depth
            if author and (is_quoted or (when and wrote.group().rstrip().endswith("wrote:"))):
                self._begin(
                    line.depth + is_quoted,
                    Voice(0, 0, day_in(self._page.reading, start, wrote.end()), author),
                )
                return count
        return 0

    def _signature(self, first: int) -> int:
        """How many lines from here are "Regards," and a name, with what stands under that."""
        line = self._lines[first]
        if line.text.strip(" ,.!").lower() not in _CLOSINGS:
            return 0
        below = self._lines[first + 1 : first + 1 + _LONGEST_SIGNATURE]
        name = next((other for other in below if other.text.strip()), None)
        signer = name and name.depth == line.depth and self._person(name.start, name.end)
        if not name or not signer:
            return 0
        message = self._message(line.depth)
        is_named = message.speaker and message.speaker.is_name
        if not is_named and (message.addressee or is_personal(self._page.reading, signer)):
            message.speaker, message.doubt = signer, None
        count = below.index(name) + 1
        while count < len(below) and below[count].depth == line.depth and _is_short(below[count]):
            count += 1
        return count + 1

    def _person(self, start: int, end: int) -> Label | None:
        """The one person in "Ilse Marr <ilse@example.org>". None if there are several."""
        reading = self._page.reading
        text = reading[start:end]
        if text.count("@") > 1 or ";" in text.rstrip("; ") or " and " in text:
            return None
        address = _ADDRESS.search(reading, start, end)
        if address and reading[start : address.start()].strip():
            end = address.start()
        before, comma, _ = reading[start:end].partition(",")
        return None if comma and " " in before.strip() else label_in(reading, start, end)


def _is_short(line: _Line) -> bool:
    return (
        0 < len(line.text.split()) <= 8
        and not _HEADER.match(line.text)
        and ":" not in line.text[-2:]
    )
