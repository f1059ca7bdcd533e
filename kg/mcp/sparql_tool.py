"""The tool sparql, and the account of the schema that lets an assistant write a query."""

import json
from collections import defaultdict
from math import isfinite
from typing import Any

from msgspec import UNSET

from kg import NODE_KINDS, Graph, ShippedQuery, UsageError, shipped_queries
from kg.mcp.sizes import MOST_COUNTED, page
from kg.mcp.tool import Argument, Call, Json, limit, offset, tool

_KG = "https://w3id.org/focused-kg/ns#"
EXAMPLE = """SELECT DISTINCT ?who ?factuality ?negated ?speaker ?document ?date ?sentence WHERE {
  { SELECT * { ?action rdfs:label "buy" . ?fact kg:action ?action ; kg:confidence ?confidence ;
      kg:subject/kg:entity/kg:canonical/rdfs:label ?who ; kg:factuality ?factuality ; kg:context ?context .
      ?context kg:text ?sentence ; kg:document ?source . ?source dcterms:identifier ?document .
      FILTER (?confidence >= 0.7) } LIMIT 100000 }
  OPTIONAL { ?source dcterms:issued ?date } OPTIONAL { ?fact kg:negated ?negated }
  OPTIONAL { ?fact kg:speaker ?voice . OPTIONAL { ?voice kg:entity/rdfs:label ?speaker } }
} ORDER BY ?date ?document"""
_SCHEMA = """All is in the default graph. Labels are plain strings. Declared prefixes: kg, rdf, rdfs, \
owl, xsd, skos, dcterms, nif, and those of the ids in results (entity:, fact: and so on).
- kg:Document: dcterms:identifier (the id to cite), dcterms:title, dcterms:issued (xsd:date)
- kg:Context, a sentence: kg:text, kg:document, nif:beginIndex
- kg:Entity, also a kg:Person, kg:Organization, kg:Location, kg:Date, kg:Money, kg:iMisc (a term)...: \
rdfs:label, skos:altLabel, owl:sameAs, kg:canonical (itself, or the one it was merged into: always go through it)
- kg:EntityContext, a mention: kg:entity, kg:context, nif:anchorOf, kg:role, kg:of (its owner's mention); \
of a date kg:earliest, kg:latest; of an amount kg:value, kg:unit ("USD", "percent")
- kg:ActionContext, a fact: kg:action/rdfs:label (a lemma: "buy", "take over"), kg:context, \
kg:confidence (doubtful below 0.7), kg:factuality (kg:Asserted, kg:Denied, kg:Planned, kg:Possible, \
kg:Cancelled), kg:negated (true or absent); to mentions: kg:subject, kg:object, kg:time, kg:place, \
kg:argument, kg:speaker
- kg:Relation, a row of the tool relations: kg:relationType ("acquisition"), rdfs:label, kg:status, \
kg:documents (a count), kg:toldBy (to nodes with kg:context, kg:factuality, kg:speaker), and roles \
named kg:TYPE-ROLE, such as kg:acquisition-buyer, kg:acquisition-target, kg:affiliation-person, \
kg:affiliation-organisation. A party is a canonical entity; a price, time or position is a mention.
With a fact, always select its factuality, negation, speaker, sentence and document, and with a \
relation its status: else a denial reads as true. Start from the most selective pattern, and put the \
required patterns in a subquery with a LIMIT before any OPTIONAL, or it is slow. To find words, use search."""
_DATES = """SELECT ?document ?date {{ VALUES ?document {{ {} }}
  ?source dcterms:identifier ?document . OPTIONAL {{ ?source dcterms:issued ?date }} }}"""


def _signature(query: ShippedQuery) -> str:
    names = ", ".join(one.name + "?" * one.optional for one in query.parameters)
    return f"- {query.name}({names}): {query.description.split('. ')[0].rstrip('.')}"


@tool(
    "Query with SPARQL",
    "Run a read-only SPARQL 1.1 query, or a shipped query by name, for counts, rankings and joins that"
    " the other tools lack. It has a time limit. Updates and SERVICE are refused.\n"
    f"{_SCHEMA}\nExample:\n{EXAMPLE}\nShipped queries (? marks an optional parameter):\n"
    + "\n".join(map(_signature, shipped_queries())),
    Argument("query", str, "SPARQL (SELECT, ASK, CONSTRUCT, DESCRIBE), or a shipped query's name."),
    Argument(
        "parameters",
        dict[str, str | int | float],
        'For a shipped query, such as {"name": "Norvik"} or {"verb": "buy"}.',
        UNSET,
    ),
    limit("rows", 20, 200),
    offset(MOST_COUNTED - 1),
)
def sparql(call: Call, query: str, limit: int, offset: int, parameters: Json | None = None) -> Json:
    names = [one.name for one in shipped_queries()]
    # SPARQL stays as it was typed, so that the line of a mistake is the writer's own.
    query = query.strip() if query.strip() in names else query
    if "{" not in query and len(query.split()) < 2 and query not in names:
        raise UsageError(f"Give SPARQL, or one of these names: {', '.join(names)}.")
    result = call.graph.query(
        query,
        {name: str(value) for name, value in (parameters or {}).items()},
        timeout=call.timeout,
        limit=MOST_COUNTED,
        memory_mb=call.memory_mb,
        is_abandoned=call.is_abandoned,
    )
    found, base = result.rows, call.graph.base()
    if result.kind == "ask":
        return found[0]
    prefixes = {_KG: "kg:"} | {f"{base}{kind}/": f"{kind}:" for kind in NODE_KINDS}
    rows = [
        {name: _short(value, prefixes) for name, value in row.items()}
        for row in found[offset : offset + limit]
    ]
    if query in names and "document" in result.variables and "date" not in result.variables:
        _add_dates(call.graph, rows)
    return {
        **page("rows", rows, offset, len(found), is_all=len(found) < MOST_COUNTED),
        "notes": list(result.notes),
    }


def _short(value: Any, prefixes: dict[str, str]) -> Any:
    if isinstance(value, str):
        for start, prefix in prefixes.items():
            if value.startswith(start):
                return prefix + value.removeprefix(start)
    return str(value) if isinstance(value, float) and not isfinite(value) else value


def _add_dates(graph: Graph, rows: list[Json]) -> None:
    """A citation needs one. An id that two collections have with different dates gets none."""
    ids = " ".join({json.dumps(row["document"] or "", ensure_ascii=False) for row in rows})
    dates = defaultdict(set)
    for found in graph.query(_DATES.format(ids)):
        dates[found["document"]].add(found["date"])
    for row in rows:
        if len(dates[row["document"]]) == 1:
            (row["date"],) = dates[row["document"]]
