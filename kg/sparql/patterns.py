"""The query by which the `patterns` method selects its sentences.

It writes each sentence as symbols: a query term where the graph has a mention of its entity or the
text has its words, and a tag where the text has a topic term. Then it looks for the patterns there.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from kg.rdf.terms import PREFIXES, literal

# Each word has brackets of its own, so that one match never takes the space before the next one.
_GAP = "><"
_WORD = re.compile(r"[^\W_]+")
_CONTEXTS_A_LINE = 8


class Symbol(NamedTuple):
    """What stands for a tag or a query term: some wordings, and the mentions of some entities."""

    wordings: Iterable[str]
    entities: Iterable[str] = ()


class Piece(NamedTuple):
    """A run of a pattern's symbols, and the `share` of its steps that the run has."""

    pattern: str
    score: float
    symbols: tuple[str, ...]
    share: float


def words_in(text: str) -> list[str]:
    """As the query cuts a sentence."""
    return _WORD.findall(text.lower())


def selecting_query(
    base: str, contexts: list[str], symbols: Mapping[str, Symbol], pieces: list[Piece]
) -> str:
    """Symbols are named in capitals and digits. An earlier one has the first claim to a word."""
    steps = [f'REPLACE(CONCAT(" ", ?marked, " "), "[^\\\\p{{L}}\\\\p{{N}}]+", "{_GAP}")']
    for name, symbol in symbols.items():
        if wordings := sorted({_GAP.join(words_in(one)) for one in symbol.wordings} - {""}):
            steps.append(f'REPLACE(?step{len(steps)}, "<({"|".join(wordings)})>", "<{name}>")')
    steps.append(f'REPLACE(?step{len(steps)}, "<[^A-Z>]+>", "")')
    runs = "|".join(f"(<{name}>)+" for name in symbols)
    once = "".join(f"${n}" for n in range(1, len(symbols) + 1))
    rewriting = "\n      ".join(f"BIND({step} AS ?step{n})" for n, step in enumerate(steps, 1))
    candidates = "\n        ".join(
        " ".join(f"context:{name}" for name in contexts[first : first + _CONTEXTS_A_LINE])
        for first in range(0, len(contexts), _CONTEXTS_A_LINE)
    )
    among = f"VALUES ?context {{\n        {candidates}\n      }}"
    rows = "\n    ".join(
        f'({literal(piece.pattern)} {piece.score:.3e} "<{_GAP.join(piece.symbols)}>" {piece.share:.3f})'
        for piece in pieces
    )
    return f"""PREFIX kg: <{PREFIXES["kg"]}>
PREFIX nif: <{PREFIXES["nif"]}>
PREFIX context: <{base}context/>
SELECT DISTINCT ?context ?pattern (?score * ?share AS ?worth) WHERE {{
  {{
    SELECT DISTINCT ?context ?symbols WHERE {{
      {among}
      ?context kg:text ?text ; nif:beginIndex ?start .
      {_marking(base, among, symbols)}
      {rewriting}
      BIND(REPLACE(?step{len(steps)}, "{runs}", "{once}") AS ?symbols)
    }}
  }}
  VALUES (?pattern ?score ?piece ?share) {{
    {rows}
  }}
  FILTER(CONTAINS(?symbols, ?piece))
}}
ORDER BY DESC(?worth) ?context ?pattern"""


def _marking(base: str, among: str, symbols: Mapping[str, Symbol]) -> str:
    """The sentence in lower case, once for each mention of a query's entity, with its symbol there."""
    entities = {
        name: ", ".join(f"<{base}entity/{slug}>" for slug in sorted(symbol.entities))
        for name, symbol in symbols.items()
        if symbol.entities
    }
    if not entities:
        return "BIND(LCASE(?text) AS ?marked)"
    mark = "".join(f'IF(?entity IN ({iris}), " {name} ", ' for name, iris in entities.items())
    # Unless the candidates are listed here too, Oxigraph will read every mention in the store.
    return f"""OPTIONAL {{
        {among}
        ?mention kg:context ?context ; kg:entity ?entity ; nif:beginIndex ?from ; nif:endIndex ?to .
        FILTER(?entity IN ({", ".join(entities.values())}))
      }}
      BIND({mark}""{")" * len(entities)} AS ?mark)
      BIND(COALESCE(
        CONCAT(LCASE(SUBSTR(?text, 1, ?from - ?start)), ?mark, LCASE(SUBSTR(?text, ?to - ?start + 1))),
        LCASE(?text)
      ) AS ?marked)"""
