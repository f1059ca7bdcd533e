"""spacy-entity-linker on a small knowledge base in its schema, and that base's download."""

import hashlib
import io
import sqlite3
import tarfile
from contextlib import closing

import pytest
from conftest import serving

from extract.errors import ModelError
from kg.linking.backends.wikidata import Wikidata, fetch_knowledge_base, library

WD = "http://www.wikidata.org/entity/"


def base_with(path, items, statements=()):
    with closing(sqlite3.connect(path)) as base, base:
        base.executescript(
            """CREATE TABLE joined (item_id INTEGER PRIMARY KEY, en_label, en_description, views, inlinks);
            CREATE TABLE aliases (item_id, en_alias, en_alias_lowercase);
            CREATE TABLE statements (source_item_id, edge_property_id, target_item_id);"""
        )
        base.executemany("INSERT INTO joined VALUES (?, ?, NULL, ?, NULL)", items)
        base.execute("INSERT INTO aliases SELECT item_id, en_label, lower(en_label) FROM joined")
        base.executemany("INSERT INTO statements VALUES (?, 31, ?)", statements)
    return Wikidata(path)


def items_for(base, name):
    return [c.thing.iri.removeprefix(WD) for c in base.candidates([name])[name]]


@pytest.fixture(autouse=True)
def no_download(monkeypatch, tmp_path):
    monkeypatch.setattr(library(), "download_knowledge_base", lambda: pytest.fail("it downloads"))
    monkeypatch.setattr(library(), "DB_DEFAULT_PATH", str(tmp_path / "installed.db"))
    monkeypatch.setenv("KG_CACHE", str(tmp_path / "cache"))


def test_the_pipes_choice_leads_its_namesakes(tmp_path):
    namesakes = [(n, "Nato", 100 * n) for n in range(11, 19)]
    base = base_with(
        tmp_path / "base.db",
        [(7, "NATO", None), (4167410, "page", 1), (5, "human", 1), *namesakes],
        [(18, 4167410), (17, 5)],
    )
    assert items_for(base, "NATO") == ["Q7", "Q17", "Q16", "Q15", "Q14", "Q13"]
    assert base.candidates(["Nato"])["Nato"][0].thing.type == "Person"
    assert [thing.label for thing in base.neighbours(WD + "Q17")] == ["human"]
    assert items_for(base, "") == items_for(base, "Visby") == base.neighbours("urn:x") == []


def test_two_bases_stay_apart_and_leave_the_library_as_it_was(tmp_path):
    bases = [base_with(tmp_path / f"{n}.db", [(n, "Anna Marr", 1)]) for n in (1, 2)]
    assert [items_for(base, "Anna Marr") for base in bases] == [["Q1"], ["Q2"]]
    assert library().wikidata_instance is None


def test_the_download_is_held_to_its_checksum(tmp_path, monkeypatch):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name in ("._wikidb_filtered.db", "data/wikidb_filtered.db"):
            member = tarfile.TarInfo(name)
            member.size = len(name)
            archive.addfile(member, io.BytesIO(name.encode()))
    with serving(lambda path, body: (200, {}, packed.getvalue())) as (url, requests):
        monkeypatch.setenv("HF_ENDPOINT", url)
        assert fetch_knowledge_base().read_text() == "data/wikidb_filtered.db"
        monkeypatch.setenv("KG_WIKIDATA_SHA256", "0" * 64)
        with pytest.raises(ModelError, match="wrong checksum"):
            fetch_knowledge_base()
        monkeypatch.setenv("KG_WIKIDATA_SHA256", hashlib.sha256(packed.getvalue()).hexdigest())
        assert fetch_knowledge_base() == fetch_knowledge_base()
        monkeypatch.delenv("KG_WIKIDATA_SHA256")
        (tmp_path / "installed.db").touch()
        assert fetch_knowledge_base() == tmp_path / "installed.db"
    assert len(requests) == 3
