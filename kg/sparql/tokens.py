"""Cut a query into tokens, even a malformed one, and ask Oxigraph how far it can read them."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from string import ascii_lowercase
from typing import NamedTuple

from pyoxigraph import Store

from kg.errors import QueryError

SERVICE_REFUSED = "The query uses SERVICE, which is refused."
_LOCAL = r"(?:[\w:%\-]|\\\S)"
_TOKEN = re.compile(
    rf"""(?P<skipped>[ \t\r\n]+|\#[^\r\n]*)
    |(?P<string>(?:\"{{3}}(?:\\.|[^\\])*?\"{{3}}|'{{3}}(?:\\.|[^\\])*?'{{3}}
        |"(?!"")(?:\\.|[^"\\\r\n])*"|'(?!'')(?:\\.|[^'\\\r\n])*')(?:@[\w\-]+)?)
    |(?P<open_string>["'])
    |(?P<iri><[^<>"{{}}|^`\s]*>|<https?://[^<>\r\n]*>)
    |(?P<open_iri><https?://\S*)
    |(?P<variable>[?$]\w+)
    |(?P<name>(?:[^\W\d][\w\-]*)?:(?:{_LOCAL}|\.+(?={_LOCAL}))*)
    |(?P<number>[+\-]?\d*\.?\d+(?:[eE][+\-]?\d+)?)
    |(?P<word>(?i:BNODE)\(\)|\w+)
    |(?P<sign><<\(|\)>>|<<|>>|\{{\||\|\}}|\^\^|&&|\|\||[<>!=]=|.)""",
    re.X | re.S,
)
# Oxigraph puts a failure as far on as its longest keyword reaches. With wider gaps than that
# between the tokens, the place falls in the gap after the token at fault.
_GAP = " " * 24
_PLACE = re.compile(r"error at (\d+):(\d+)")


class Token(NamedTuple):
    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokens_of(text: str) -> list[Token]:
    """The last is of the kind "end", and stands right after the one before it."""
    found = [
        Token(match.lastgroup or "", match[0], match.start())
        for match in _TOKEN.finditer(text)
        if match.lastgroup != "skipped"
    ]
    return [*found, Token("end", "", found[-1].end if found else 0)]


def parser_complaint(text: str, prefixes: Mapping[str, str]) -> str | None:
    """What Oxigraph says against a query. To it, SERVICE is made an unknown word."""
    try:
        Store().query(_spoiled(text), base_iri="http://localhost/", prefixes=dict(prefixes))
    except SyntaxError as error:
        return str(error)
    except RuntimeError:  # An unknown function, in a query that was read to its end.
        pass
    return None


def _spoiled(text: str) -> str:
    """With every "service" misspelt, a query still parses only if none of them was the keyword."""
    lowered = text.lower()
    if "service" not in lowered:
        return text
    # The spoilt word must be new to the query, or it could be read as a prefix declared there.
    letter = next((c for c in ascii_lowercase if f"servi{c}e" not in lowered), None)
    if letter is None:
        raise QueryError(SERVICE_REFUSED)
    return re.sub(
        r"(?ai)(?<=servi)c(?=e)", lambda c: letter.upper() if c[0] == "C" else letter, text
    )


def tokens_read(texts: Sequence[str], prefixes: Mapping[str, str]) -> int:
    """How many tokens come before the one at fault: all of them, if none is."""
    # Where "<" is no comparison, Oxigraph would read on to the next ">" in search of an IRI's end.
    texts = ["!=" if text in ("<", "<=") else text for text in texts]
    spaced = [
        text if must_touch(text, after) else text + _GAP for text, after in pairwise([*texts, ""])
    ]
    spread = "".join(spaced)
    place = _PLACE.match(parser_complaint(spread, prefixes) or "")
    if not place:
        return len(texts)
    lines_before = spread.split("\n")[: int(place[1]) - 1]
    offset = sum(len(line) + 1 for line in lines_before) + int(place[2]) - 1
    return bisect_right(list(accumulate(map(len, spaced[:-1]))), offset)


def must_touch(text: str, after: str) -> bool:
    """SPARQL allows a space between these, but Oxigraph does not."""
    return after == "(" and text.upper() in ("CONCAT", "COALESCE")
