"""Find the messages in a mail: its own, and those that it quotes or forwards."""

import re
from dataclasses import replace
from itertools import groupby, takewhile

from extract.lexicon import words
from extract.structure.correspondents import ADDRESS, author_in, person_in, sender_in
from extract.structure.items import MARKER
from extract.structure.labels import day_in, is_personal
from extract.structure.page import Doubt, Page, Voice
from extract.structure.quoting import Line, lines_of

_SIGNS = ("From:", "FROM:", "\n>", "wrote:", "writes:", " wrote on ", "Dear ", "Original Message")
_OPENING = re.compile(r">|(?:Hi|Hello|Hey) [\w .]{1,40}[,!]\s")
_HEADER = re.compile(rf"(?i)\s*+({'|'.join(sorted(words('mail-headers')))}|x-[\w-]+):[ \t]*")
# The program of whoever answers writes the headers of the earlier mail in its own language.
_MEANINGS = {
    word: name for name in ("from", "to", "sent", "subject") for word in words(f"foreign-{name}")
}
_ANY_HEADER = re.compile(rf"{_HEADER.pattern}|\s*+({'|'.join(sorted(_MEANINGS))}) ?[:：][ \t]*")
_RUN_ON_HEADER = re.compile(r"\s(?:Sent|Date): ")
_DIVIDER = re.compile(
    r"(?i)\s*(?:-{2,} ?(?:original|forwarded|reply message)\b.{0,120}|begin forwarded message:)\s*"
)
_OF_MESSAGE = re.compile(r"(?i)\b(?:message|e?-?mail|appointment|forwarded by)\b")
_FORWARD_END = re.compile(r"(?i)\s*-{2,} ?end (?:of )?(?:forwarded|original) message ?-*\s*")
_WROTE = re.compile(
    r"(?s)[\s-]*+(?:(?:And|But|As|Then|Earlier|Later),? )?(?P<lead>.{1,200}?),?\s(?P<verb>wrote|writes|said)"
    r"(?: on [\w ,./:-]{6,40})?(?::| ?-{2,})\s*"
)
_FOREIGN_VERB = rf"(?:{'|'.join(sorted(words('foreign-wrote')))})"
_TIME = r"\d\d?[:.h]\d\d(?::\d\d)?(?: Uhr| [AaPp]\.? ?[Mm]\.?)?(?: ?(?:GMT|UTC|CES?T)?[+-]\d\d:?\d\d| [A-Z]{3,4})?"
# As "Am 2. Mai um 10:00 schrieb Karl Moe:", "Le 2 mai à 10:00, Karl Moe a écrit :" and, with no
# verb, "2024-05-02 10:00 GMT+02:00 Karl Moe <karl@example.org>:".
_FOREIGN_ATTRIBUTIONS = tuple(
    re.compile(rf"(?s)\s*+{pattern}\s?:\s*")
    for pattern in (
        rf"(?P<author>\D{{1,100}}?) {_FOREIGN_VERB} \w{{2,3}} .{{1,40}}{_TIME}",
        rf".{{0,60}}\d(?: Uhr)?,? {_FOREIGN_VERB}\s(?P<author>.{{1,200}}?)",
        rf".{{0,60}} {_TIME},?\s(?:heeft )?(?P<author>.{{1,200}}?)\s(?:a |ha |het volgende )?{_FOREIGN_VERB}",
        rf"(?P<author>\D{{1,100}}?{ADDRESS.pattern})\s(?:a |ha )?{_FOREIGN_VERB}",
        rf"\d{{4}}[-/]\d\d?[-/]\d\d? (?:{_TIME} )?(?P<author>\D{{1,100}}?{ADDRESS.pattern})",
    )
)
_SENT_FROM = re.compile(r"Sent from my [\w ]{1,40}\.?|Get Outlook for \w+")
_WHEN = re.compile(r"(?s)(?:On|At|In)\s.*(?:\d(?:\s?[AaPp][Mm])?(?: [A-Z]{3,4})?|>)\)?,?\s(?=\D)")
_ROUGHLY_WHEN = re.compile(
    r"(?:On (?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Yesterday|Today)(?: morning| evening)?,?\s"
)
_MONTH = re.compile(rf"(?i)(?:{'|'.join(sorted(words('months')))})\.?,\s")
# Lotus Notes has no "From:", but the author and the time above the other headers.
_NOTES_AUTHOR = re.compile(
    r"\s*+(?:From:)?(?P<author>[^\n]{1,100}?)(?: on |\s*\n[\s>]*| {2,})"
    r"\d\d/\d\d/\d{2,4} \d\d:\d\d(?::\d\d)?(?: [AP]M)?(?: [A-Z]{3})?"
    r"(?:\s*Please respond to [^\n]*)?(?=[\s>]*\n[\s>]*To:)"
)
_GREETING = re.compile(
    r"\s*(?:(?:Dear|Hi|Hello|Hey) (?P<name>[^,:!\n]{1,40})[,:!]?|[A-Z][a-z]+,)\s*"
)
_CLOSINGS = words("mail-closings")
_ANYBODY = words("unnamed-addressees")
_SHORTEST_WRAPPED_LINE = 20
_LONGEST_SIGNATURE = 6
_LONGEST_WRAPPED_HEADER = 3
_LONGEST_NOTES_HEADING = 300


def find_messages(page: Page) -> None:
    if not _OPENING.match(page.reading) and not any(sign in page.reading for sign in _SIGNS):
        return
    lines = lines_of(page.reading)
    _Thread(page, lines).read()
    page.hide((line.margin, line.start) for line in lines if line.depth)
    page.overwrite(
        (a.end, " ") for a, b in zip(lines, lines[1:], strict=False) if _is_wrapped(a, b)
    )


def _is_wrapped(line: Line, following: Line) -> bool:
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

    def __init__(self, page: Page, lines: list[Line]) -> None:
        self._page, self._lines = page, lines
        self._open: dict[int, Voice] = {0: Voice(0, 0, page.published)}
        # Each line of text, with its message.
        self._told: list[tuple[Line, Voice]] = []
        # Whether it has had headers, and so is surely a mail.
        self._is_mail = False
        # The messages that a forwarded one has interrupted.
        self._forwarders: list[Voice] = []

    def read(self) -> None:
        number = 0
        while number < len(self._lines):
            taken = (
                self._divider(number)
                or self._notes_headers(number)
                or self._headers(number)
                or self._attribution(number)
                or self._foreign_attribution(number)
                or self._signature(number)
                or self._sign_off(number)
            )
            if taken:
                self._page.set_apart(self._lines[number].start, self._lines[number + taken - 1].end)
            else:
                self._body(self._lines[number])
                self._announcement(number)
            number += taken or 1
        for _, group in groupby(self._told, lambda pair: id(pair[1])):
            told = list(group)
            start, end, message = told[0][0].start, told[-1][0].end, told[0][1]
            self._page.cuts += (start, end)
            if message != Voice(0, 0, self._page.published):
                self._page.voices.append(replace(message, start=start, end=end))

    def _message(self, depth: int) -> Voice:
        return self._open.setdefault(depth, _unsigned())

    def _begin(self, depth: int, message: Voice) -> None:
        self._open = {d: voice for d, voice in self._open.items() if d < depth} | {depth: message}

    def _body(self, line: Line) -> None:
        if not line.text.strip():
            return
        message = self._message(line.depth)
        is_first = not self._told or self._told[-1][1] is not message
        greeting = _GREETING.fullmatch(line.text) if is_first else None
        if greeting:
            self._page.set_apart(line.start, line.end)
        if greeting and greeting["name"] and _ANYBODY.isdisjoint(greeting["name"].lower().split()):
            start, end = greeting.span("name")
            if not message.addressee or not message.addressee.is_name:
                message.addressee = person_in(
                    self._page.reading, line.start + start, line.start + end
                )
        self._told.append((line, message))

    def _following(self, number: int) -> Line | None:
        return next((line for line in self._lines[number : number + 3] if line.text.strip()), None)

    def _divider(self, number: int) -> int:
        """1 for a line such as "-----Original Message-----"."""
        line = self._lines[number]
        if _FORWARD_END.fullmatch(line.text):
            self._begin(line.depth, self._forwarders.pop() if self._forwarders else _unsigned())
            return 1
        if not _DIVIDER.fullmatch(line.text):
            return 0
        following = self._following(number + 1)
        if _OF_MESSAGE.search(line.text) and not (following and following.depth > line.depth):
            self._forwarders.append(self._message(line.depth))
            self._begin(line.depth, _unsigned())
        return 1

    def _fields(self, first: int) -> tuple[dict[str, tuple[int, int]], int]:
        """Where the value of each header from here on stands, and how many lines they take."""
        depth = self._lines[first].depth
        fields: dict[str, tuple[int, int]] = {}
        last, is_spaced = first, False
        for number in range(first, min(first + 100, len(self._lines))):
            line = self._lines[number]
            header = (_ANY_HEADER if self._is_mail else _HEADER).match(line.text)
            if line.depth != depth or (not fields and not header):
                break
            name = header[header.lastindex or 0].lower() if header else ""
            name = _MEANINGS.get(name, name)
            if header and name not in fields.keys() & {"from", "subject"}:
                fields[name] = (line.start + header.end(), line.end)
                last = number
            elif not line.text.strip():
                if "subject" in fields and len(fields) > 1 and not is_spaced:
                    break
                is_spaced = True
            elif number == last + 1 and not header and self._continues_header(number):
                last = number
            else:
                break
        return fields, last + 1 - first

    def _continues_header(self, number: int) -> bool:
        if self._lines[number].text.startswith(("\t", "  ")):
            return True
        below = self._lines[number + 1 : number + 1 + _LONGEST_WRAPPED_HEADER]
        block = takewhile(lambda line: line.text.strip(), below)
        has_party = any(mark in self._lines[number].text for mark in "@;")
        return has_party and any(_HEADER.match(line.text) for line in block)

    def _headers(self, first: int) -> int:
        """How many lines from here are a block of headers."""
        fields, count = self._fields(first)
        reading, depth = self._page.reading, self._lines[first].depth
        if "from" in fields and (run_on := _RUN_ON_HEADER.search(reading, *fields["from"])):
            fields.setdefault("sent", (run_on.end(), fields["from"][1]))
            fields["from"] = (fields["from"][0], run_on.start())
        has_no_sender = self._is_mail and fields.keys() >= {"to", "subject"}
        if len(fields) < 2 or not ("from" in fields or has_no_sender):
            return 0
        when = fields.get("date") or fields.get("sent")
        is_own = not depth and not self._told and not self._is_mail
        day = (when and day_in(reading, *when)) or (self._page.published if is_own else None)
        sender = sender_in(reading, *fields["from"]) if "from" in fields else None
        addressee = person_in(reading, *fields["to"]) if "to" in fields else None
        doubt: Doubt | None = None if sender or is_own else "quoted"
        self._begin(depth, Voice(0, 0, day, sender, addressee, doubt))
        self._is_mail = True
        return count

    def _notes_headers(self, first: int) -> int:
        line, reading = self._lines[first], self._page.reading
        reach = (line.start, line.start + _LONGEST_NOTES_HEADING)
        if not self._is_mail or not line.text.strip() or reading.find("To:", *reach) < 0:
            return 0
        heading = _NOTES_AUTHOR.match(reading, *reach)
        author = heading and author_in(reading, *heading.span("author"))
        if not heading or not author:
            return 0
        to = first + reading.count("\n", line.start, reading.index("To:", heading.end()))
        if not (count := self._headers(to)):
            return 0
        message = self._message(self._lines[to].depth)
        message.speaker, message.doubt = author, None
        message.published = day_in(reading, heading.end("author"), heading.end())
        return to - first + count

    def _wrote(self, first: int, count: int) -> re.Match[str] | None:
        last = self._lines[min(first + count, len(self._lines)) - 1]
        if not last.text.rstrip().endswith((":", "--")):
            return None
        return _WROTE.fullmatch(self._page.reading, self._lines[first].start, last.end)

    def _attribution(self, first: int) -> int:
        """How many lines from here say "On 2 May, Ilse Marr wrote:"."""
        line, reading = self._lines[first], self._page.reading
        may_wrap = line.text.lstrip().startswith("On ") and not line.text.rstrip().endswith(".")
        for count in (1, 2) if may_wrap else (1,):
            wrote = self._wrote(first, count)
            following = wrote and self._following(first + count)
            if not wrote or not following:
                continue
            start, end = wrote.span("lead")
            address = ADDRESS.search(reading, start, end)
            when = _WHEN.match(reading, start, address.start() if address else end)
            roughly = _ROUGHLY_WHEN.match(reading, start, end)
            lead_in = (when and _MONTH.match(reading, when.end(), end)) or when or roughly
            # After a date and time, whatever stands there is the author, though it be no name.
            read_author = sender_in if when and ":" in when.group() else author_in
            author = read_author(reading, lead_in.end() if lead_in else start, end)
            is_quoted = following.depth > line.depth
            is_sure = when or (self._is_mail and (address or roughly))
            if author and (is_quoted or (is_sure and wrote["verb"] == "wrote")):
                day = day_in(reading, start, wrote.end())
                self._begin(line.depth + is_quoted, Voice(0, 0, day, author))
                return count
        return 0

    def _foreign_attribution(self, first: int) -> int:
        """The same as a program in another language writes it. Its date is not read."""
        line, reading = self._lines[first], self._page.reading
        if not self._is_mail or not line.text.strip():
            return 0
        for count, last in enumerate(self._lines[first : first + 2], 1):
            following = self._following(first + count)
            if following and last.text.rstrip().endswith(":"):
                for pattern in _FOREIGN_ATTRIBUTIONS:
                    if wrote := pattern.fullmatch(reading, line.start, last.end):
                        author = sender_in(reading, *wrote.span("author"))
                        message = Voice(0, 0, None, author) if author else _unsigned()
                        self._begin(line.depth + (following.depth > line.depth), message)
                        return count
            if not re.search(_TIME, line.text) or line.text.rstrip().endswith((".", "?", "!")):
                break  # It is no first half of such a line.
        return 0

    def _announcement(self, number: int) -> None:
        """After "Here is what the auditor wrote:" come the words of someone whom we cannot name."""
        wrote, line = self._wrote(number, 1), self._lines[number]
        following = wrote and self._following(number + 1)
        if not wrote or not following:
            return
        is_quoted = following.depth > line.depth
        is_own = wrote["lead"].split()[-1:] in (["I"], ["we"], ["We"])
        if is_quoted or (self._is_mail and wrote["verb"] != "said" and not is_own):
            self._begin(line.depth + is_quoted, _unsigned())

    def _signature(self, first: int) -> int:
        """How many lines from here are "Regards," and a name, with what stands under that."""
        line = self._lines[first]
        if line.text.strip(" ,.!").lower() not in _CLOSINGS:
            return 0
        below = self._lines[first + 1 : first + 1 + _LONGEST_SIGNATURE]
        name = next((other for other in below if other.text.strip()), None)
        signer = (
            name
            and name.depth == line.depth
            and person_in(self._page.reading, name.start, name.end)
        )
        if not name or not signer:
            return 0
        message = self._message(line.depth)
        is_named = message.speaker and message.speaker.is_name
        if not is_named and (message.addressee or is_personal(self._page.reading, signer)):
            message.speaker, message.doubt = signer, None
        count = below.index(name) + 1
        while count < len(below) and self._is_under_name(first + 1 + count, line.depth):
            count += 1
        return count + 1

    def _sign_off(self, number: int) -> int:
        """1 for a paragraph that is only the sender's name, or "Sent from my iPhone"."""
        text, around = self._lines[number].text.strip(), self._lines[number - 1 : number + 2]
        if not self._is_mail or not text or sum(bool(one.text.strip()) for one in around) > 1:
            return 0
        message = self._open.get(self._lines[number].depth)
        speaker = message.speaker if message else None
        name = self._page.reading[speaker.start : speaker.end] if speaker else ""
        is_name = set(text.split()) <= set(name.replace(",", " ").split())
        return int(is_name or bool(_SENT_FROM.fullmatch(text)))

    def _is_under_name(self, number: int, depth: int) -> bool:
        """Whether a line may be a signer's office or address, and begins no other message."""
        line = self._lines[number]
        return (
            line.depth == depth
            and 0 < len(line.text.split()) <= 8
            and not _ANY_HEADER.match(line.text)
            and not line.text.lstrip().startswith(("--", "On "))
            and ":" not in line.text[-2:]
        )


def _unsigned() -> Voice:
    return Voice(0, 0, None, doubt="quoted")
