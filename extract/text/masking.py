"""The text as the parser should see it. Every change keeps the length, and so the offsets."""

import re
from collections import Counter
from collections.abc import Mapping

from extract.lexicon import words
from extract.lexicon.known import known_name

TICKER = re.compile(r"<([A-Z][A-Z0-9]{0,6}(?:[.\-][A-Za-z]{1,3})?)>")
_BRACKETED_NAME = re.compile(r"<([A-Z][^<>\n]{1,80})>")
TERMINAL_CODE = re.compile(
    r"\x1b(?:\[[0-?]{0,40}[@-~]|\([AB0]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\))"
)
_ODD = re.compile(r"[^\n -~]")
# ASCII's marks, and Unicode's dashes, dots, arrows and box drawing.
_ENDLESS_MARKS = re.compile(r"[!-/:-@\[-`{-~\u2010-\u2bff]{80,}")
_WORD = re.compile(r"[^\W\d_]+")
_INNER_WORD = re.compile(
    r"(?<=[a-z,] )[^\W\d_]+|\b[A-Z][a-z]*[A-Z]\w*|[A-Z]\w{1,80}(?= [A-Z]| said)"
)
_PLAIN = {"‘": "'", "’": "'", "“": '"', "”": '"', "\f": "\f"}
_LEGAL_FORMS = words("legal-forms")
# A substitution holds an object for each match, so a long text is done in slices.
_SLICE = 500_000
# Each word of a title is looked for in the whole body.
_LONGEST_RECASED_TITLE = 2000


def reading_of(text: str) -> str:
    """Straight quotes, no control characters or endless marks, no wire-service brackets or tickers."""
    text = uncoloured(text)
    text = "".join(_ODD.sub(_plain, text[n : n + _SLICE]) for n in range(0, len(text), _SLICE))
    text = _ENDLESS_MARKS.sub(_ends_only, text)
    if "<" in text:
        text = TICKER.sub(lambda ticker: " " * len(ticker.group()), text)
        text = _BRACKETED_NAME.sub(r" \1 ", text)
    return text


def uncoloured(text: str) -> str:
    """With blanks for a terminal's codes for colours, the cursor and links."""
    if "\x1b" not in text:
        return text
    return TERMINAL_CODE.sub(lambda code: " " * len(code.group()), text)


def _plain(match: re.Match[str]) -> str:
    character = match.group()
    return _PLAIN.get(character) or (character if character.isprintable() else " ")


def _ends_only(match: re.Match[str]) -> str:
    """A long blank in a form stays in its sentence, and costs the parser a few tokens."""
    marks = match.group()
    return marks[0] + marks[-2:].rjust(len(marks) - 1)


def title_reading(title: str, body: str) -> str:
    """A title in capitals or in Title Case gets the letter case that its words have in the body."""
    title = reading_of(title)
    if len(title) > _LONGEST_RECASED_TITLE:
        return title
    long_words = [word for word in _WORD.findall(title) if len(word) > 3]
    if len(long_words) < 2 or not all(word[0].isupper() for word in long_words):
        return title
    return recased(title, spellings_in(body[:20_000]), body)


def spellings_in(text: str) -> dict[str, str]:
    """For each word in lower case, how the text most often spells it inside a sentence."""
    spellings: dict[str, str] = {}
    for word, _ in Counter(_INNER_WORD.findall(text)).most_common():
        spellings.setdefault(word.lower(), word)
    return spellings


def recased(title: str, spellings: Mapping[str, str], body: str) -> str:
    shouting = title.isupper()

    def recase(match: re.Match[str]) -> str:
        word = match.group()
        lower = word.lower()
        if len(word) == 1 and "." in (
            title[match.end() : match.end() + 1],
            title[match.start() - 1],
        ):
            return word
        if word == "I":
            return word
        if lower in spellings:
            spelling = spellings[lower]
        elif lower in _LEGAL_FORMS or (len(word) > 3 and known_name(word.title())):
            spelling = word.title()
        else:
            common = shouting or lower in body or lower.endswith(("s", "ed", "ing"))
            spelling = lower if common and not known_name(word) else word
        if match.start() == 0:
            spelling = spelling[0].upper() + spelling[1:]
        return spelling if len(spelling) == len(word) else word

    return _WORD.sub(recase, title)
