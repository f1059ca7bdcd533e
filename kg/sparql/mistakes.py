"""Say what is wrong with a query: the likely cause, then the line with a mark at the place."""

import re
from collections.abc import Mapping
from unicodedata import combining, east_asian_width

from kg.errors import QueryError
from kg.rdf.terms import PREFIXES, local_name
from kg.sparql.causes import Cause, Failure, declared_prefixes
from kg.sparql.keywords import CASTS, FOREIGN, FUNCTIONS, UPDATES, nearest
from kg.sparql.tokens import SERVICE_REFUSED, Token, tokens_of

_UNSUPPORTED = re.compile(r"The custom function <(.*)> is not supported")
_SHOWN_BEFORE, _SHOWN_AFTER = 70, 40


def syntax_mistake(text: str, prefixes: Mapping[str, str]) -> QueryError:
    failure = Failure(text, prefixes)
    token = failure.token
    if token.text.upper() in UPDATES and "{" not in failure.texts[: failure.at]:
        return QueryError("Updates are refused: the graph changes only with its documents.")
    if token.kind == "word" and token.text.upper() in ("SERVICE", "SERVICESILENT"):
        return QueryError(SERVICE_REFUSED)
    return _marked(text, failure.cause())


def unknown_function(text: str, prefixes: Mapping[str, str], error: Exception) -> QueryError | None:
    """None if the error is of another kind."""
    if not (match := _UNSUPPORTED.search(str(error))):
        return None
    iri, tokens = match[1], tokens_of(text)
    known = {**prefixes, **declared_prefixes(tokens)}
    calls = [one for one, after in zip(tokens, tokens[1:], strict=False) if after.text == "("]
    call = next((one for one in calls if _names(one, iri, known)), Token("iri", f"<{iri}>", 0))
    name = local_name(iri).rpartition(":")[2]
    if iri.startswith(PREFIXES["xsd"]):
        near = (cast := nearest(name, CASTS, 0.5)) and f"xsd:{cast}"
    else:
        near = FOREIGN.get(name.upper().replace("-", "")) or nearest(name, FUNCTIONS, 0.8)
    advice = f" Did you mean {near}?" if near else ""
    return _marked(text, Cause(call.start, f"The function {call.text} is unknown.{advice}"))


def _names(token: Token, iri: str, prefixes: Mapping[str, str]) -> bool:
    if token.kind == "iri":
        return iri.endswith(token.text[1:-1])
    prefix, _, name = token.text.partition(":")
    return token.kind == "name" and prefixes.get(prefix, "") + name == iri


def _marked(text: str, cause: Cause) -> QueryError:
    lines_before = re.split(r"\r\n?|\n", text[: cause.offset])
    before, after = lines_before[-1], re.split(r"[\r\n]", text[cause.offset :], maxsplit=1)[0]
    place = f"line {len(lines_before)}, column {len(before) + 1}"
    if len(before) > _SHOWN_BEFORE:
        before = "..." + before[-_SHOWN_BEFORE:]
    if len(after) > _SHOWN_AFTER:
        after = after[:_SHOWN_AFTER] + "..."
    before, after = _printable(before), _printable(after)
    width = sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in before)
    return QueryError(
        f"The query is not valid SPARQL at {place}. {_printable(cause.words)}\n"
        f"  {before}{after}\n  {' ' * width}^"
    )


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)
