"""The local index, Wikidata's knowledge base, and the user's own links."""

import bz2
import sqlite3

import pytest
from conftest import DBR, REFERENCE, column, dump, kg

from kg import Graph, SourceError

ROWS = [
    {"id": "a", "text": "Anna Marr chairs Norvik Shipping, the ferry company in Visby."},
    {"id": "b", "text": "Norvik Lines runs ferries from Visby."},
    {"id": "c", "text": "The footballer Peter Berg scored for Tartu United."},
    {"id": "d", "text": "The chemist Peter Berg studied crystals at Visby University."},
]


@pytest.fixture
def reference(tmp_path):
    path = tmp_path / "dump.ttl.bz2"
    path.write_bytes(bz2.compress(REFERENCE.encode()))
    return path


def test_names_of_one_target_are_one_entity_and_namesakes_stay_apart(graph, reference):
    graph.add_reference(reference)
    graph.ingest(ROWS)
    norvik = graph.entity("Norvik Lines")
    assert (norvik.label, norvik.description) == ("Norvik Shipping", "Baltic ferry company")
    assert norvik.same_as == [DBR + "Norvik_Shipping", "http://www.wikidata.org/entity/Q1"]
    bergs = column(graph, 'SELECT ?t { ?e rdfs:label "Peter Berg" ; owl:sameAs ?t }')
    assert bergs == [DBR + "Peter_Berg_(chemist)", DBR + "Peter_Berg_(footballer)"]
    assert (
        len(column(graph, 'SELECT DISTINCT ?c { ?e rdfs:label "Peter Berg" ; kg:canonical ?c }'))
        == 2
    )


def test_a_doubtful_link_stays_on_the_mention(graph, reference):
    graph.add_reference(reference)
    graph.ingest([{"text": "Peter Berg praised Visby University and Tartu United."}])
    assert graph.entity("Peter Berg").same_as == []
    assert len(column(graph, "SELECT ?guess { ?mention itsrdf:taIdentRef ?guess }")) == 1


def test_linking_later_gives_the_same_graph_without_parsing(
    graph, reference, tmp_path, monkeypatch
):
    first = Graph(tmp_path / "first")
    first.add_reference(reference)
    first.ingest(ROWS)
    graph.ingest(ROWS)
    unlinked = dump(graph)
    assert "kg link" in kg(graph, "reference", "add", reference).stderr
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    assert "spacy" not in kg(graph, "link").stderr
    assert dump(graph) == dump(first)
    kg(graph, "reference", "remove", "index")
    graph.link()
    assert dump(graph) == unlinked
    assert not list(graph.folder.glob("references/*"))


def test_the_users_link_and_its_removal_last(graph, reference):
    graph.add_reference(reference)
    graph.ingest(ROWS)
    kg(graph, "link", "Anna Marr", "https://www.wikidata.org/wiki/Q7")
    kg(graph, "link", "Visby", "--remove")
    graph.link()
    graph.rebuild()
    assert graph.entity("Anna Marr").same_as == ["http://www.wikidata.org/entity/Q7"]
    assert graph.entity("Visby").same_as == []


def test_a_broken_dump_loads_nothing_and_names_the_line(graph, reference, tmp_path):
    (tmp_path / "bad.nt").write_text('<urn:a> <urn:b> "c" .\n<urn:a> <urn:b> .\n')
    with pytest.raises(SourceError, match=r"bad\.nt.*line 2.*Nothing was loaded"):
        graph.add_reference(reference, tmp_path / "bad.nt")
    assert graph.references() == []
    assert not list(graph.folder.glob("references/*"))


def test_a_skos_vocabulary_links_terms_too_and_anchor_counts_add_to_it(graph, reference, tmp_path):
    (tmp_path / "own.ttl").write_text(
        """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        <https://example.org/crane> skos:prefLabel "harbour crane"@en, "Kran"@de ; skos:altLabel "crane" .
        <https://example.org/visby> skos:prefLabel "Visby" ."""
    )
    (tmp_path / "anchors.tsv").write_text(f"Norvik Shipping\t{DBR}Norvik_Shipping\t9\n")
    graph.add_reference(reference)
    graph.add_reference(tmp_path / "own.ttl", tmp_path / "anchors.tsv")
    graph.ingest([*ROWS, {"text": "Halden sold a crane."}])
    assert graph.entity("crane").same_as == ["https://example.org/crane"]
    assert set(graph.entity("Visby").same_as) == {DBR + "Visby", "https://example.org/visby"}


def test_wikidata_links_through_the_real_library_on_several_workers(graph, tmp_path):
    with sqlite3.connect(tmp_path / "base.db") as base:
        base.executescript(
            """CREATE TABLE joined (item_id INTEGER PRIMARY KEY, en_label, en_description, views, inlinks);
            CREATE TABLE aliases (item_id, en_alias, en_alias_lowercase);
            CREATE TABLE statements (source_item_id, edge_property_id, target_item_id);
            INSERT INTO joined VALUES (5, 'human', '', 1, 1), (70, 'Anna Marr', 'Estonian lawyer', 9000, 40),
                (90, 'Paris', 'capital city of France', 90000, 9000), (91, 'Paris', 'city in Texas', 900, 9);
            INSERT INTO aliases VALUES (70, 'Anna Marr', 'anna marr'), (90, 'Paris', 'paris'), (91, 'Paris', 'paris');
            INSERT INTO statements VALUES (70, 31, 5);"""
        )
    kg(graph, "reference", "add", "wikidata", "--database", tmp_path / "base.db")
    graph.ingest([{"id": n, "text": "Anna Marr flew to Paris."} for n in range(210)], workers=2)
    assert graph.entity("Anna Marr").same_as == ["http://www.wikidata.org/entity/Q70"]
    assert graph.entity("Paris").same_as == [DBR + "Paris", "http://www.wikidata.org/entity/Q90"]


def test_a_query_grows_by_aliases_and_by_related_labels(graph, reference):
    graph.ingest(
        [
            {"id": "eu", "text": "The EU fined the yard."},
            {"id": "x", "text": "The European Commission met."},
        ]
    )
    plain = graph.summarize("European Union")
    assert [sentence.document for sentence in plain.sentences] == ["eu"]
    assert plain.added_terms == ["EU"]
    graph.add_reference(reference)
    assert graph.summarize("European Union").added_terms == ["EU", "European Commission"]
    assert graph.summarize("European Union", expand="none").added_terms == []
