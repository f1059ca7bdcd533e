"""Dumps of Wikidata and DBpedia, as they are published."""

import bz2
import sqlite3
from contextlib import closing

import pytest
from conftest import DBR, REFERENCE, ROOT, kg

from kg import SourceError
from kg.linking.backends import dumps
from kg.linking.backends.local_index import LocalIndex
from kg.linking.backends.local_loading import load_dumps, thing_number
from kg.linking.classes import type_for

WIKIDATA = ROOT / "tests/data/wikidata.ttl"
WD = "http://www.wikidata.org/entity/"
DBO = "http://dbpedia.org/ontology/"
DUL = "http://www.ontologydesignpatterns.org/ont/dul/DUL.owl#"
LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"
PREFIXES = "".join(
    line
    for text in (REFERENCE, WIKIDATA.read_text())
    for line in text.splitlines(keepends=True)
    if line.startswith("@prefix")
)


@pytest.fixture
def index_of(tmp_path):
    def index_of(content, name="dump.ttl", progress=lambda _: None):
        if isinstance(content, str):
            content = ((PREFIXES if name.endswith(".ttl") else "") + content).encode()
        (tmp_path / name).write_bytes(content)
        load_dumps(tmp_path / "index", [tmp_path / name], progress)
        return LocalIndex(tmp_path / "index")

    return index_of


def things(index, name):
    return [candidate.thing for candidate in index.candidates([name])[name]]


def test_wikidata_is_weighed_and_not_taken_at_its_word(graph):
    graph.add_reference(WIKIDATA)
    graph.ingest(
        [
            {"text": "Ilse Marr chairs Halden Yards, which sold a crane to Kalmar Bank."},
            {"text": "Mr Tomas Lind, a lawyer, resigned."},
        ]
    )
    assert graph.entity("Ilse Marr").same_as == [WD + "Q900"]
    assert graph.entity("Halden Yards").same_as == [WD + "Q901"]
    for namesake in ("crane", "Kalmar Bank", "Tomas Lind"):
        assert graph.entity(namesake).same_as == []


def test_an_item_has_its_class_its_sitelinks_and_its_claims(index_of):
    index = index_of(WIKIDATA.read_text())
    (marr,) = things(index, "Ilse Marr")
    assert (marr.label, marr.type, marr.popularity) == ("Ilse Marr", "Person", 60)
    assert not marr.curated and not index.has_vocabulary
    assert things(index, "Ilse Maria Marr") == [marr]
    assert index.neighbours(marr.iri) == things(index, "Halden Verft")
    assert [(t.label, t.type) for t in index.neighbours(marr.iri)] == [
        ("Halden Yards", "Organization")
    ]
    for name in ("Kalmar Bank", "Marr", "Lind", "employer", "ferry"):
        assert things(index, name) == []


def test_another_wikibase_is_no_vocabulary_but_one_in_british_english_is(index_of):
    index = index_of(
        """<https://wiki.example.org/entity/Q1> a wikibase:Item ; skos:prefLabel "Visby"@en .
        <https://example.org/harbour> skos:prefLabel "harbour"@en-GB ."""
    )
    assert [t.curated for name in ("Visby", "harbour") for t in things(index, name)] == [
        False,
        True,
    ]


def test_an_index_of_the_released_version_is_read_by_the_same_rules(index_of, tmp_path):
    """It kept no P31 and no `mul`, and took Wikidata for a vocabulary."""
    index_of(b"", "empty.nt")
    item, part = WD + "Q902", "http://dbpedia.org/property/lind"
    with closing(sqlite3.connect(tmp_path / "index")) as old, old:
        old.execute("INSERT INTO traits VALUES (0, 'vocabulary', '')")
        for iri, trait in ((item, "preferred"), (part, "label")):
            old.execute("INSERT INTO things VALUES (?, ?)", [thing_number(iri), iri])
            old.execute("INSERT INTO names VALUES ('lind', ?, 'label', 0)", [thing_number(iri)])
            old.execute("INSERT INTO traits VALUES (?, ?, 'Lind')", [thing_number(iri), trait])
    found = things(LocalIndex(tmp_path / "index"), "Lind")
    assert [(thing.iri, thing.curated) for thing in found] == [(item, False)]
    assert things(index_of(WIKIDATA.read_text()), "Tomas Lind")[0].type == "Work"


@pytest.mark.parametrize(
    ("classes", "description", "expected"),
    [
        ([DBO + "Company", DUL + "Agent", DUL + "SocialPerson"], "", "Organization"),
        ([DUL + "SocialPerson"], "", "Organization"),
        ([DBO + "Agent", DUL + "NaturalPerson"], "", "Person"),
        ([DBO + "Person", DBO + "Country", DBO + "Place"], "", "Location"),
        ([DBO + "Person", DBO + "River"], "River in Norway", "Location"),
        (["http://dbpedia.org/class/yago/WikicatFirmsInKansasCity"], "", None),
        ([WD + "Q515"], "", "Location"),
        ([WD + "Q55"], "", None),
    ],
)
def test_classes_give_a_type(classes, description, expected):
    assert type_for(classes, description) == expected


def test_properties_and_classes_are_no_candidates_and_crowd_none_out(index_of):
    index = index_of(
        "".join(
            f'<http://dbpedia.org/property/mayor{n}> rdfs:label "mayor"@en .\n'
            f'<urn:p:{n}> a owl:ObjectProperty ; rdfs:label "mayor" .\n'
            f"dbr:Visby dbo:wikiPageWikiLink <urn:p:{n}> .\n"
            for n in range(9)
        )
        + """dbo:Mayor rdfs:label "mayor"@en . dbr:Template:Mayor rdfs:label "Mayor"@en .
        dbr:Mayor rdfs:label "Mayor"@en .
        <https://example.org/ontology/Quay> a owl:Class ; skos:prefLabel "quay" ."""
    )
    assert [thing.iri for thing in things(index, "Mayor")] == [DBR + "Mayor"]
    assert len(things(index, "quay")) == 1


def test_a_heading_is_no_candidate_but_a_subject_may_be(index_of):
    index = index_of(
        """dbr:Visby dct:subject <urn:topic:ports>, dbr:Ferry, <urn:own:quay> .
        <urn:topic:ports> rdfs:label "Ports" ; skos:broader <urn:topic:earth> .
        <urn:topic:earth> a skos:Concept ; rdfs:label "Earth" .
        dbr:Ferry rdfs:label "Ferry" . <urn:own:quay> skos:prefLabel "Quay" ."""
    )
    assert [len(things(index, name)) for name in ("Ports", "Earth", "Ferry", "Quay")] == [
        0,
        0,
        1,
        1,
    ]


BAD_ESCAPES = rf"""<{DBR}Tartu> {LABEL} "Tartu" .
<{DBR}Mini__\"Mark_I\"__1> <{DBO}engine> <{DBR}Engine> .
<{DBR}Visby> {LABEL} "Visby" .
<{DBR}Visby> <{DBO}wikiPageExternalLink> <https://example.org/a,\nb.+c.> .
<{DBR}Troms\u00F8> {LABEL} "Troms\u00F8 <a\"b>" .
<{DBR}Half\u00zz> {LABEL} "Half" . # <c\d>
<{DBR}Kalmar> {LABEL} "Kalmar" ."""


@pytest.mark.parametrize("name", ["dump.nt", "dump.ttl"])
@pytest.mark.parametrize("block_bytes", [10, 1 << 20])
def test_a_bad_escape_costs_one_statement(index_of, monkeypatch, name, block_bytes):
    monkeypatch.setattr(dumps, "_BLOCK_BYTES", block_bytes)
    said = []
    index = index_of(BAD_ESCAPES.encode(), name, said.append)
    assert said[1] == f"{name}: 3 statements skipped for an unreadable IRI, the first on line 2"
    for label in ("Tartu", "Visby", 'Tromsø <a"b>', "Kalmar"):
        assert [thing.label for thing in things(index, label)] == [label]
    assert things(index, "Half") == []


def test_a_bad_escape_spares_the_rest_of_its_subject(index_of):
    index = index_of('dbr:Visby dbo:seeAlso <urn:a\\n> ;\n  rdfs:label "Visby" .')
    assert things(index, "Visby")


def test_an_anchor_with_a_bad_iri_is_skipped_but_swapped_columns_are_refused(index_of):
    index = index_of(f'Mini\t{DBR}Mini_\\"I\\"\t2\nVisby\t{DBR}Visby\t3\n', "anchors.tsv")
    assert things(index, "Visby") and not things(index, "Mini")
    with pytest.raises(SourceError, match="line 1 has no IRI"):
        index_of(f"{DBR}Visby\tVisby\t3\n", "swapped.tsv")


def test_anchors_may_be_quoted_and_only_a_header_goes_without_a_count(index_of):
    index = index_of(f'text\ttarget\tcount\n"Visby"\t"{DBR}Visby"\t"3"\n', "anchors.tsv")
    assert things(index, "Visby")
    with pytest.raises(SourceError, match="line 1 is not"):
        index_of(f"Visby\t{DBR}Visby\tn/a\n", "uncounted.tsv")


def test_the_command_reads_bzip2_and_says_what_it_skipped(graph, tmp_path):
    dump = tmp_path / "labels_lang=en.ttl.bzip2"
    dump.write_bytes(bz2.compress(BAD_ESCAPES.encode()))
    said = kg(graph, "reference", "add", dump).stderr
    assert "3 statements skipped" in said and "4 statements read" in said
    dump.write_bytes(dump.read_bytes()[:-20])
    with pytest.raises(SourceError, match="Nothing was loaded"):
        graph.add_reference(dump)


def test_middle_english_is_not_english(index_of):
    index = index_of('dbr:London rdfs:label "London"@en, "Londoun"@enm, "Greater London"@EN-GB .')
    assert things(index, "Londoun") == []
    assert [thing.label for thing in things(index, "Greater London")] == ["London"]


@pytest.mark.parametrize(
    ("same", "expected"),
    [
        ("wd:Q1000, wd:Q64, wd:Q7000", "Q64"),
        ("wd:Q904, wd:Q9000", "Q9000"),
        ("wd:P17, <http://wikidata.org/entity/Q64>", "Q64"),
        ("<https://www.wikidata.org/wiki/Q64>, <http://wikidata.dbpedia.org/resource/Q6>", "Q64"),
    ],
)
def test_of_several_items_the_oldest_real_one_is_the_same(index_of, same, expected):
    index = index_of(WIKIDATA.read_text() + f'dbr:Visby rdfs:label "Visby" ; owl:sameAs {same} .')
    assert things(index, "Visby")[0].same_as == [WD + expected]
