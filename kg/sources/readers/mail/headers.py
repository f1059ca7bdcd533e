"""Who wrote a mail, to whom, when and about what."""

import re
from contextlib import suppress
from datetime import date
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import collapse_rfc2231_value, getaddresses, parsedate_tz
from typing import NamedTuple

from kg.errors import SourceError
from kg.sources.dates import read_date
from kg.sources.options import ReadOptions
from kg.sources.text import decode, tidy

_ENCODED_WORD = r"=\?[\w*.:-]+\?[bBqQ]\?[ ->@-~]*\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s*{_ENCODED_WORD})*")
# As the archives of mailing lists write an address.
_SPELT_ADDRESS = re.compile(r"^(\S+) at (\S+\.\S+)(?= \(|$)")
# A clock that was never set gives 1970, and Outlook writes 1601 or 4501 for no date.
_POSSIBLE_YEARS = range(1971, 2200)


class Party(NamedTuple):
    name: str
    address: str

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if all(self) else self.name or self.address


def header(message: Message, name: str) -> str:
    """The first of this name, as a mail program shows it."""
    return _plain(next(iter(_values(message, name)), ""))


def file_name(part: Message) -> str:
    # The library would replace the bytes of a name that is not encoded.
    described = Message()
    for name, parameter in (("content-disposition", "filename"), ("content-type", "name")):
        described[name] = next(iter(_values(part, name)), "")
        if value := described.get_param(parameter, header=name):
            return _plain(collapse_rfc2231_value(value))
    return ""


def parties(message: Message, name: str) -> list[Party]:
    found = (party for value in _values(message, name) for party in _parties(value))
    return list(dict.fromkeys(party for party in found if any(party)))


def _parties(value: str) -> list[Party]:
    value = _SPELT_ADDRESS.sub(r"\1@\2", value)
    if "@" not in value:  # An export from Exchange may have only names, and an empty group none.
        names = (re.sub(r"<.*|^.*:$", "", name) for name in value.split(";"))
        return [_party(name, "") for name in names]
    found, surname = [], ""
    for name, address in getaddresses([re.sub(r"(?<=>)\s*;", ",", value).rstrip(", ")]):
        if name or "@" in address:
            if surname and not name:
                found.append(_party(surname, ""))
            found.append(_party(f"{surname}, {name}" if surname and name else name, address))
            surname = ""
        else:  # "Marr, Ilse <ilse@example.org>" without its quote marks
            surname = ", ".join(filter(None, (surname, address)))
    return [*found, _party(surname, "")] if found else [_party("", _plain(value))]


def _party(name: str, address: str) -> Party:
    name = _plain(name).strip("\"' ")
    return Party("" if name.lower() == address.lower() else name, address)


def day_sent(message: Message, options: ReadOptions) -> str | None:
    """By the sender's clock, as "yesterday" is. Failing that, by the first server's."""
    stamps = [value.rpartition(";")[2] for value in _values(message, "received")]
    for value in (*_values(message, "date"), *_values(message, "sent"), *reversed(stamps)):
        with suppress(SourceError, ValueError, OverflowError):
            moment = parsedate_tz(value)
            day = read_date(date(*moment[:3]) if moment else value.strip(), options.date_order)
            if day and int(day[:4]) in _POSSIBLE_YEARS:
                return day
    return None


def _values(message: Message, name: str) -> list[str]:
    raw = (value for key, value in message.raw_items() if key.lower() == name)
    return [" ".join(decode(value.encode("utf-8", "surrogateescape")).split()) for value in raw]


def _plain(value: str) -> str:
    return tidy(" ".join(_ENCODED_WORDS.sub(_decoded_words, value).split()))


def _decoded_words(words: re.Match[str]) -> str:
    try:
        pieces = decode_header(words.group())
        return "".join(decode(data, charset=charset) for data, charset in pieces)
    except (HeaderParseError, SourceError):
        return words.group()
