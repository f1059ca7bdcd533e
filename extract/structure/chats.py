"""Chat logs, whose speakers go by nicknames and seldom end a sentence with a stop."""

import re

from extract.structure.labels import label_in
from extract.structure.openings import CLOCK, Turn, is_field
from extract.structure.page import LINE, Label, Page
from extract.text.masking import uncoloured

_NICK = r"[^\W\d][\w.|^`-]{0,29}"
_MESSAGE = re.compile(
    rf"(?m)^ {{0,24}}(?:(?P<clock>(?:[A-Z][a-z]{{2}} [ \d]\d )?{CLOCK})[ \t]{{1,24}}(?:- )?)?(?:"
    rf"< {{0,24}}[@+%~&]? {{0,24}}(?P<bracketed>{_NICK}) {{0,8}}>[ \t]"
    r"|<v (?P<subtitled>[^<>\n]{1,40})>"
    r"|From {1,2}(?P<sender>[^\n:]{1,40}?) {1,2}[Tt]o {1,2}(?P<hailed>[^\n:]{1,40}?) ?:\s"
    rf"|(?P<at>@)?(?P<bare>{_NICK}) {{0,8}}(?:: |\t))"
)
# Joins, leaves and gestures, and the times of subtitles.
_NOTICE = re.compile(
    rf"\s{{0,24}}(?:(?:{CLOCK})?\s{{0,24}}(?:\*{{1,3}}|-!-|<?-->?|===?)\s|[\d:.,]+ --> )"
)
_HAILING = re.compile(rf" {{0,24}}@?({_NICK})[:,] ")
_TALK = re.compile(r"(?i)\b(?:i|my|me|we|you|your|yes|yeah|ok|thanks)\b|\?")
# How a log's first lines begin.
_SIGN = re.compile(r"\n\s{0,24}(?:[\[(]?\d[\d/.:-]{3}|\w{3} [ \d]\d \d|<|@?[a-z][\w.-]{0,29}: )")
_SIGN_REACH = 2000


def chat_turns(page: Page) -> list[Turn]:
    """Notices between the messages become furniture."""
    if not _SIGN.search(uncoloured(page.source[:_SIGN_REACH])):
        return []
    text = uncoloured(page.source)  # The reading has lost brackets and tabs.
    messages = [match for match in _MESSAGE.finditer(text) if not is_field(match["bare"] or "")]
    lines = [line for line in LINE.finditer(text) if line.group().strip()] if messages else []
    notices = [line.span() for line in lines if _NOTICE.match(line.group())]
    if not _is_chat(text, messages, len(lines) - len(notices)):
        return []
    labels = [_label(text, match) for match in messages]
    by_nick = {text[label.start : label.end].lower(): label for label in labels}
    page.overwrite((label.start, text[label.start : label.end]) for label in labels)
    for notice in notices:
        page.set_apart(*notice)
    turns = []
    for match, label in zip(messages, labels, strict=True):
        hailing = _HAILING.match(text, match.end())
        hailed = by_nick.get((match["hailed"] or (hailing[1] if hailing else "")).lower())
        words = hailing.end() if hailing and hailed else match.end()
        turns.append(Turn(match.start(), words, label, hailed=hailed))
    return turns


def _span(message: re.Match[str]) -> tuple[int, int]:
    return next(message.span(n) for n in ("bracketed", "subtitled", "sender", "bare") if message[n])


def _label(text: str, message: re.Match[str]) -> Label:
    """A nickname names nobody elsewhere."""
    name = label_in(text, *_span(message)) if message["subtitled"] or message["sender"] else None
    return name or Label(*_span(message), is_name=False)


def _is_chat(text: str, messages: list[re.Match[str]], lines: int) -> bool:
    """A program's log, a list of settings and markup look alike, but nobody talks in them."""
    nicks = {text[slice(*_span(message))] for message in messages}
    if len(nicks) < 2 or 2 * len(messages) < lines or "</" in text.replace("</v>", ""):
        return False
    if not any(message["bare"] for message in messages):
        return True
    if not any(nick[0].islower() for nick in nicks):
        return False  # It is a transcript like any other, or it has "INFO:" and "ERROR:".
    talking = sum(bool(_TALK.search(_rest_of_line(text, message.end()))) for message in messages)
    if all(message["clock"] for message in messages):
        return 3 * talking >= len(messages)
    is_marked = len(nicks) < len(messages) or all(message["at"] for message in messages)
    return is_marked and 2 * talking >= len(messages)


def _rest_of_line(text: str, start: int) -> str:
    return text[start : start + 300].partition("\n")[0]
