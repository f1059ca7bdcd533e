"""Users' own types of relation and entity, and their lists of names."""

import re
from pathlib import Path

import pytest

from extract.annotations import ENTITY_TYPES, VALUE_TYPES
from extract.relations.checking import check_type
from extract.relations.definitions import WORDS, built_in_types
from kg import Graph, NotFoundError, UsageError
from kg.index.table import all_of

MANUAL = (Path(__file__).parent.parent / "docs" / "relations.md").read_text("utf-8")
(SHIPS,) = re.findall(r"```toml\n(# ships\.toml.*?)```", MANUAL, re.S)
DOCUMENTS = [
    {"id": "1", "text": "Norway detained the Sea Wren in Bergen on 3 May 2021."},
    {"id": "2", "text": "The seizure of the Aurora by Estonia angered Aurora Shipping Ltd."},
    {"id": "3", "text": "Norway detained Ilse Marr. Norvik snapped up Halden Marine Ltd."},
]


def tellings(graph):
    found = set()
    snapshot = graph.snapshot()
    for record in snapshot.documents.records(all_of([])):
        for relation in record.annotations.relations:
            parts = (f"{role}={record.mention_text(n)}" for role, n in relation.parts)
            found.add(" ".join([relation.type, *sorted(parts)]))
    return found


def test_types_are_added_to_a_full_store_and_removed_exactly(tmp_path):
    graph = Graph(tmp_path / "store")
    graph.ingest(DOCUMENTS, workers=1)
    everything = "SELECT * { ?s ?p ?o } ORDER BY ?s ?p ?o"
    before = list(graph.query(everything))
    (tmp_path / "ships.toml").write_text(SHIPS, "utf-8-sig", newline="\r\n")
    (tmp_path / "vessels.txt").write_text("Sea Wren\n\nAurora\n")
    graph.add_types(tmp_path / "ships.toml", workers=1)
    (tmp_path / "vessels.txt").unlink()
    assert tellings(graph) == {
        "seizure authority=Norway place=Bergen time=3 May 2021 vessel=Sea Wren",
        "seizure authority=Estonia vessel=Aurora",
        "acquisition buyer=Norvik target=Halden Marine Ltd.",
    }
    assert graph.lookup("Aurora Shipping Ltd").taken.type == "Organization"
    vessels = "SELECT ?name { ?ship a <http://localhost:8000/type/Vessel> ; rdfs:label ?name }"
    assert sorted(row["name"] for row in graph.query(vessels)) == ["Aurora", "Sea Wren"]
    (row,) = graph.relations(type="seizure", entity="Aurora")
    assert (row.statement, row.status) == ("vessel: Aurora; authority: Estonia", "asserted")
    described = """SELECT ?name { ?seizure ?role ?ship ; kg:relationType "seizure" .
        ?role rdfs:label "vessel" . ?ship rdfs:label ?name ; a/rdfs:label "Vessel" }"""
    assert sorted(row["name"] for row in graph.query(described)) == ["Aurora", "Sea Wren"]
    assert [kind.name for kind in graph.types() if kind.files] == [
        "acquisition",
        "seizure",
        "Vessel",
    ]
    assert graph.ingest(DOCUMENTS, workers=1).unchanged == 3
    assert graph.check() == []
    with pytest.raises(NotFoundError, match="The store has: ships"):
        graph.remove_types("boats")
    graph.remove_types("ships.toml", workers=1)
    assert list(graph.query(everything)) == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[seizure]", "[seizure", "not TOML"),
        ('["Vessel"]', '["Vesel"]', "no kind 'Vesel'"),
        ('vessel = "object"', 'ship = "object"', "no role 'ship'"),
        ('vessel = "object"', 'vessel = "self"', "a slot of nouns only"),
        ("verbs = ", "verb = ", "unknown field `verb`"),
        ('"seize"', '"@seizing"', "no list @seizing"),
        ("vessels.txt", "boats.txt", "Cannot read"),
        ("Vessel =", "Money =", "cannot be a type of entity"),
        ("seizure", "lawsuit", "exists already"),
    ],
)
def test_a_mistake_is_named_and_makes_no_store(tmp_path, old, new, cause):
    (tmp_path / "ships.toml").write_text(SHIPS.replace(old, new))
    (tmp_path / "vessels.txt").write_text("Aurora")
    with pytest.raises(UsageError, match=re.escape(cause)):
        Graph(tmp_path / "store").add_types(tmp_path / "ships.toml")
    assert not (tmp_path / "store").exists()


def test_the_built_in_types_pass_the_same_check():
    types = built_in_types()
    for name, kind in types.items():
        check_type(name, kind, {*ENTITY_TYPES, *VALUE_TYPES, WORDS})
        assert f"| `{name}` |" in MANUAL
    assert len(types) == 12


@pytest.mark.parametrize(
    ("toml", "names", "cause"),
    [("", "Aurora", "it defines nothing"), (SHIPS, " \n", "vessels.txt lists no names")],
)
def test_an_empty_file_is_refused(tmp_path, toml, names, cause):
    (tmp_path / "ships.toml").write_text(toml)
    (tmp_path / "vessels.txt").write_text(names)
    with pytest.raises(UsageError, match=cause):
        Graph(tmp_path / "store").add_types(tmp_path / "ships.toml", workers=1)


def test_a_name_that_a_spreadsheet_has_quoted_is_found(tmp_path):
    (tmp_path / "ships.toml").write_text(SHIPS)
    (tmp_path / "vessels.txt").write_text('"Sea Wren"\n')
    graph = Graph(tmp_path / "store")
    graph.add_types(tmp_path / "ships.toml", workers=1)
    graph.ingest(DOCUMENTS[:1], workers=1)
    assert any("vessel=Sea Wren" in telling for telling in tellings(graph))
