"""The likely cause of a mistake in a query that Oxigraph has refused.

Each check knows one kind. The last tries small repairs, and believes the one that reads furthest.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from kg.sparql.keywords import AGGREGATES, FOREIGN, FUNCTIONS, KEYWORDS, nearest
from kg.sparql.tokens import Token, must_touch, parser_complaint, tokens_of, tokens_read

_CLOSERS = {"{": "}", "(": ")", "[": "]"}
_BAD_ESCAPE = re.compile(r"""(?<!\\)(?:\\\\)*(\\[^tbnrf"'\\uU])""")
_PATTERN = "A pattern has a subject, a property and an object, and a dot parts it from the next."
# Oxigraph's words for a rule, the keyword at which it is broken, and our words.
_RULES = (
    (
        "variable that is unbound",
        "SELECT",
        "A selected variable is neither grouped nor aggregated. Add it to GROUP BY.",
    ),
    ("SELECT * is not", "SELECT", "SELECT * cannot go with GROUP BY or an aggregate."),
    ("SELECT overrides", "SELECT", "A variable after AS is already in use. Choose a new name."),
    ("Duplicated variable", "SELECT", "A variable is selected twice."),
    ("BIND is overriding", "BIND", "BIND sets a variable that is in use. Choose a new name."),
)
_TOKENS_TO_BELIEVE = 3


class Cause(NamedTuple):
    offset: int
    words: str


class Failure:
    """A refused query, and the first token that could not be read."""

    def __init__(self, text: str, prefixes: Mapping[str, str]) -> None:
        self.text, self.prefixes, self.tokens = text, prefixes, tokens_of(text)
        self.texts = [token.text for token in self.tokens]
        self.at = min(tokens_read(self.texts, prefixes), len(self.tokens) - 1)
        self.token = self.tokens[self.at]
        self.before = self.tokens[max(self.at - 1, 0)]

    def cause(self) -> Cause:
        for check in (_spacing, _quoting, _prefix, _word, _rule, _brackets, _repair):
            if found := check(self):
                return found
        return _unexpected(self)

    def last(self, *texts: str) -> int | None:
        """The nearest of these before the token at fault."""
        return next((n for n in reversed(range(self.at)) if self.texts[n].upper() in texts), None)

    def text_at(self, step: int) -> str:
        return self.texts[self.at + step] if 0 <= self.at + step < len(self.texts) else ""


def _spacing(failure: Failure) -> Cause | None:
    for one, after in pairwise(failure.tokens[: failure.at]):
        if must_touch(one.text, after.text) and one.end < after.start:
            return Cause(one.end, f"Write {one.text}( without a space.")
    return None


def _quoting(failure: Failure) -> Cause | None:
    token, before = failure.token, failure.before
    for one in failure.tokens:
        if one.start > token.start and "\n" in failure.text[token.start : one.start]:
            break
        if one.kind == "open_iri":
            return Cause(one.start, "This IRI is never closed. End it with >.")
        if one.kind == "open_string":
            # A string that lacks its end runs on to the start of the next.
            runs_on = before.kind == "string" and before.end == token.start and one != token
            return Cause((before if runs_on else one).start, "This string is never closed.")
    if token.kind == "sign" and token.text in "“”‘’`":
        return Cause(token.start, 'A string needs straight quotation marks: "like this".')
    if token.kind == "string" and (escape := _BAD_ESCAPE.search(token.text)):
        words = f"In a string, a backslash is written twice: \\{escape[1]}."
        return Cause(token.start + escape.start(1), words)
    if token.kind == "iri" and " " in token.text:
        return Cause(token.start + token.text.index(" "), "An IRI cannot hold a space.")
    if token.kind == "sign" and (token.text.isspace() or not token.text.isprintable()):
        return Cause(token.start, f"Delete the invisible character U+{ord(token.text):04X}.")
    return None


def declared_prefixes(tokens: list[Token]) -> dict[str, str]:
    return {
        name.text[:-1]: iri.text[1:-1]
        for keyword, name, iri in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if keyword.text.upper() == "PREFIX" and iri.kind == "iri"
    }


def _prefix(failure: Failure) -> Cause | None:
    token = failure.token
    if token.text == "@" or "PREFIX" in (failure.text_at(-1).upper(), failure.text_at(-2).upper()):
        if token.text != "@" or failure.text_at(1).upper() == "PREFIX":
            return Cause(token.start, "Declare a prefix so: PREFIX ex: <http://example.org/>")
        return None
    prefix = token.text.partition(":")[0]
    known = [*failure.prefixes, *declared_prefixes(failure.tokens[: failure.at])]
    if token.kind != "name" or prefix in known:
        return None
    if failure.text.startswith("//", token.end):
        return Cause(token.start, "An IRI goes between < and >.")
    near = nearest(prefix, known)
    advice = f"Did you mean {near}:?" if near else f"Declare it first: PREFIX {prefix}: <...>"
    return Cause(token.start, f"The prefix {prefix}: is unknown. {advice}")


def _word(failure: Failure) -> Cause | None:
    token, word = failure.token, failure.token.text.upper()
    is_called = failure.text_at(1) == "("
    if word in FOREIGN:
        return Cause(token.start, f"SPARQL has no {token.text}. Use {FOREIGN[word]}.")
    if (
        token.kind != "word"
        or word in (*KEYWORDS, *FUNCTIONS)
        or token.text in ("a", "true", "false")
    ):
        return None
    near = nearest(word, KEYWORDS + FUNCTIONS if is_called else KEYWORDS)
    if near and (is_called or _gain(failure, failure.at, 1, near) > 0):
        kind = "function" if near in FUNCTIONS else "keyword"
        return Cause(token.start, f"{token.text} is no {kind}. Did you mean {near}?")
    if is_called:
        return Cause(token.start, f"The function {token.text} is unknown.")
    if _gain(failure, failure.at, 1, "?x") <= 0:
        return Cause(token.start, f"{token.text} is no keyword.")
    forms = f'?{token.text} for a variable, "{token.text}" for text, or kg:{token.text} for a term'
    return Cause(token.start, f"{token.text} cannot stand alone. Write {forms}.")


def _rule(failure: Failure) -> Cause | None:
    """Oxigraph names a broken rule only if the text ends where it finds that out."""
    if failure.token.kind != "end" and "}" not in (failure.token.text, failure.before.text):
        return None
    said = parser_complaint(failure.text[: failure.token.start], failure.prefixes) or ""
    for theirs, keyword, ours in _RULES:
        if theirs in said and (near := failure.last(keyword)) is not None:
            return Cause(failure.tokens[near].start, ours)
    return None


def _indent(text: str, offset: int) -> int:
    line = text[text.rfind("\n", 0, offset) + 1 : offset + 1]
    return len(line) - len(line.lstrip())


def _brackets(failure: Failure) -> Cause | None:
    token, text = failure.token, failure.text
    still_open: list[Token] = []
    closed_askew: list[Token] = []
    for one in failure.tokens[: failure.at]:
        if one.text in _CLOSERS:
            still_open.append(one)
        elif one.text in _CLOSERS.values() and still_open:
            opener = still_open.pop()
            if one.text == "}" and _indent(text, one.start) < _indent(text, opener.start):
                closed_askew.append(opener)
    surplus = {o: failure.texts.count(o) - failure.texts.count(c) for o, c in _CLOSERS.items()}
    for opening, closing in _CLOSERS.items():
        if token.text == closing and surplus[opening] < 0:
            return Cause(token.start, f"This {closing} closes nothing.")
    if not still_open and surplus["{"] < 0 and failure.before.text == "}":
        return Cause(failure.before.start, "This } ends the query early. There is one } too many.")
    if still_open and surplus[still_open[-1].text] > 0:
        # The indentation tells which of several braces lost its partner.
        opener = closed_askew[0] if closed_askew and still_open[-1].text == "{" else still_open[-1]
        closer = _CLOSERS[opener.text]
        if token.kind == "end" or _gain(failure, failure.at, 0, closer) > 0:
            return Cause(
                opener.start, f"This {opener.text} is never closed. A {closer} is missing."
            )
    return None


def _gain(failure: Failure, at: int, removed: int, *added: str) -> int:
    """How many more tokens can be read after a change. Reaching the end counts for much."""
    texts = [*failure.texts[:at], *added, *failure.texts[at + removed :]]
    read = tokens_read(texts, failure.prefixes)
    gain = read - len(added) + removed - failure.at
    return gain + _TOKENS_TO_BELIEVE if read == len(texts) else gain


def _repairs(failure: Failure) -> Iterator[tuple[int, Cause]]:
    at, token, gap = failure.at, failure.token, failure.before.end
    yield _gain(failure, at, 0, "."), Cause(gap, "A dot is missing after this pattern.")
    yield _gain(failure, at, 0, ";"), Cause(gap, "A semicolon is missing before the next property.")
    if (mark := failure.last(".", ";")) is not None:
        other, words = (
            (".", "A new subject follows, so this semicolon should be a dot.")
            if failure.texts[mark] == ";"
            else (";", "No subject follows, so this dot should be a semicolon.")
        )
        yield _gain(failure, mark, 1, other), Cause(failure.tokens[mark].start, words)
    for missing in ("BY", "AS", "{", "*"):
        words = "Variables, or *, are missing." if missing == "*" else f"{missing} is missing."
        yield _gain(failure, at, 0, missing), Cause(token.start, words)
    if _is_open(failure.texts[:at]):
        yield _gain(failure, at, 0, ","), Cause(gap, "A comma or an operator is missing.")
    if token.kind == "sign" and token.text not in (*_CLOSERS, *_CLOSERS.values()):
        words = f"This {token.text} does not belong here."
        yield _gain(failure, at, 1) - 1, Cause(token.start, words)


def _repair(failure: Failure) -> Cause | None:
    gain, cause = max(_repairs(failure), key=lambda repair: repair[0])
    return cause if gain >= _TOKENS_TO_BELIEVE else None


def _unexpected(failure: Failure) -> Cause:
    token, word, before = failure.token, failure.token.text.upper(), failure.before.text.upper()
    depth = failure.texts[: failure.at].count("{") - failure.texts[: failure.at].count("}")
    called = failure.last(*FUNCTIONS)
    in_call = called is not None and _is_open(failure.texts[called + 1 : failure.at])
    if token.kind == "end":
        return Cause(token.start, "The query ends too early." if failure.at else "It is empty.")
    if word in ("GROUP", "HAVING", "ORDER", "LIMIT", "OFFSET"):
        advice = "After the closing } the order is GROUP BY, HAVING, ORDER BY, LIMIT."
    elif before in ("FILTER", "BIND", "ASC", "DESC", *FUNCTIONS):
        advice = f"What follows {before} goes between ( and )."
    elif in_call and called is not None:
        advice = f"Check the arguments of {failure.texts[called]}."
    elif not depth and (
        word in FUNCTIONS or "AS" in (word, failure.text_at(1).upper()) or word == ")"
    ):
        advice = f"A computed column is written so: ({word if word in AGGREGATES else 'COUNT'}(?x) AS ?n)."
    elif depth and _is_open(failure.texts[failure.last("{") or 0 : failure.at]):
        advice = "A value or an operator is missing, or is one too many."
    elif "{" in failure.texts[(values := failure.last("VALUES") or failure.at) : failure.at] and (
        "}" not in failure.texts[values : failure.at]
    ):
        advice = "Each row of VALUES needs one value for each variable."
    elif depth:
        advice = _PATTERN
    else:
        advice = "A query has the form SELECT ?x WHERE { ... }."
    return Cause(token.start, f"{token.text[:40]} is not expected here. {advice}")


def _is_open(texts: list[str]) -> bool:
    return texts.count("(") > texts.count(")")
