"""A mistake in a query is shown at its place, with its likely cause. § marks the place here."""

import re

import pytest
from pyoxigraph import Store

from kg import QueryError, QueryJob, shipped_queries
from kg.sparql.execute import execute

MISTAKES = [
    ("SELECT * {\n ?s a kg:Person§\n ?s rdfs:label ?l\n}", "A dot is missing"),
    ("SELECT * {\r\n\t?s ?p 'é'§\r\n\t?s ?p ?o }", "A dot is missing"),
    ("SELECT * { ?service a kg:Person§ ?s ?p ?o }", "A dot is missing"),
    ("# it's a {\nSELECT * { ?s ?p '''a\nb'''§ ?s ?p ?o }", "A dot is missing"),
    ("SELECT * {\n ?s a kg:Person§\n rdfs:label ?l\n}", "A semicolon is missing"),
    ("SELECT * { ?s a kg:Person §; ?s ?p ?o }", "should be a dot"),
    ("SELECT * { ?s a kg:Person §. rdfs:label ?o }", "should be a semicolon"),
    ("§SELCT * { ?s ?p ?o }", "Did you mean SELECT?"),
    ("SELECT * { ?s ?p ?o §optinal { ?s ?p ?q } }", "Did you mean OPTIONAL?"),
    ("SELECT * { ?s §foaf:name ?o }", "The prefix foaf: is unknown. Declare"),
    ("SELECT * { ?s §rdsf:label ?o }", "Did you mean rdfs:?"),
    ("PREFIX §ex <http://example.org/> ASK {}", "Declare a prefix so"),
    ("ASK { FILTER(§LOWER('a') = 'a') }", "Use LCASE"),
    ("ASK { FILTER(§CONTIANS('a', 'a')) }", "Did you mean CONTAINS?"),
    ("ASK { FILTER(§wobble(1)) }", "The function wobble is unknown"),
    ("ASK { FILTER(§kg:wobble(1)) }", "The function kg:wobble is unknown"),
    ("PREFIX f: <urn:f:>\nASK { FILTER(§f:contains(1)) }", "Did you mean CONTAINS?"),
    ("ASK { FILTER(§xsd:int('1')) }", "Did you mean xsd:integer?"),
    ("ASK { FILTER(CONTAINS(?o§)) }", "the arguments of CONTAINS"),
    ("ASK { FILTER(1 §AND 2) }", "Use &&"),
    ("SELECT * §{ ?s ?p ?o LIMIT 3", "This { is never closed"),
    ("SELECT * {\n  ?s ?p ?o\n  OPTIONAL §{\n    ?s ?p ?q\n}", "This { is never closed"),
    ("ASK { FILTER§(STRLEN(?o) > 1 }", "This ( is never closed"),
    ("ASK { ?s ?p ?o }§}", "closes nothing"),
    ('ASK {\n ?s ?p §"abc .\n ?s ?p "x" }', "This string is never closed"),
    ('ASK { ?s ?p §"a . ?s ?p "b" }', "This string is never closed"),
    ("ASK { ?s ?p §“Visby” }", "straight quotation marks"),
    ("ASK { ?s ?p §Visby }", '"Visby" for text'),
    ("ASK { ?s ?p §http://example.org/a }", "between < and >"),
    ('ASK { FILTER REGEX(?o, "§\\d") }', "backslash"),
    ("ASK { ?s§\u00a0?p ?o }", "U+00A0"),
    ("ASK { ?s ?p §}", "a subject, a property and an object"),
    ("ASK { VALUES (?a ?b) { (1) §} }", "one value for each variable"),
    ("SELECT ?s§, ?p { ?s ?p ?o }", "does not belong"),
    ("SELECT §COUNT(*) { ?s ?p ?o }", "(COUNT(?x) AS ?n)"),
    ("§SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o }", "GROUP BY"),
    ("ASK { ?s ?p ?o §BIND(1 AS ?o) }", "Choose a new name"),
    ("SELECT * {} LIMIT 1 §ORDER BY ?s", "ORDER BY, LIMIT"),
    ("SELECT * {\n  ?s ?p\n  §with }", "cannot stand alone"),
    ("ASK { FILTER(CONCAT§ ('a')) }", "without a space"),
    ("ASK { BIND(COALESCE(BNODE()) AS ?b) ?s ?p ?o§ ?s ?p ?o }", "A dot is missing"),
    ("ASK { ?s §< ?p ?o FILTER(?o < 1 || ?o > 2) }", "does not belong"),
    ("ASK { ?s ?p ?o §} OPTIONAL { ?s ?p ?q } }", "one } too many"),
    ("§", "It is empty"),
]


def complaint(text):
    with pytest.raises(QueryError) as raised:
        execute(Store(), QueryJob(text, "http://localhost/"))
    return str(raised.value)


def place_of(offset, text):
    lines = text[:offset].split("\n")
    return f"line {len(lines)}, column {len(lines[-1]) + 1}."


@pytest.mark.parametrize(("marked", "cause"), MISTAKES)
def test_a_mistake_is_placed_and_explained(marked, cause):
    words, line, mark = complaint(marked.replace("§", "")).split("\n")
    assert place_of(marked.index("§"), marked) in words and cause in words
    before = marked.partition("§")[0].rpartition("\n")[2].replace("\t", " ")
    assert line[: mark.index("^")] == f"  {before}"


def test_a_long_line_is_cut_around_the_place():
    many = "?s ?p ?o . " * 500
    _, line, mark = complaint(f"ASK {{ {many} ?s nope:x ?o . {many} }}").split("\n")
    assert len(line) < 120 and line[mark.index("^") :].startswith("nope:x")


@pytest.mark.parametrize("query", shipped_queries(), ids=lambda query: query.name)
def test_a_dot_that_is_lost_from_a_shipped_query_is_found(query):
    text = query.text
    for dot in [match.start() for match in re.finditer(r" \.\n *\?", text)][-3:]:
        assert f"{place_of(dot, text)} A dot is" in complaint(text[:dot] + text[dot + 2 :])
