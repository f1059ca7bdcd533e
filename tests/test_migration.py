"""A store that the first release made, with each kind of correction, opens whole."""

import gzip
import shutil
import tarfile

import pytest
from conftest import DBR, ROOT, as_other_user, column, dump, kg, make_read_only

from kg import Graph

# What a migration must keep exactly. The facts are extracted again, and may be better.
KEPT = (
    "ns#Document>",
    "terms/identifier>",
    "terms/isPartOf>",
    "field/desk>",
    "ns#text>",
    "ns#document>",
    "owl#sameAs>",
    "/summary/",
)


@pytest.fixture
def old(tmp_path):
    with tarfile.open(ROOT / "tests/data/format-1.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    return Graph(tmp_path / "store")


def assert_whole(graph):
    before = gzip.decompress(graph.folder.with_name("dump.nt.gz").read_bytes()).decode()
    now = dump(graph)
    # The one document whose id held a key gets another, and its sentence too.
    fetched = [t for t in (*before.splitlines(), *now) if "token=" in t or "Karl Moe flew" in t]
    renamed = {triple.split()[0] for triple in fetched}
    before_lines = [t for t in sorted(before.splitlines()) if t.split()[0] not in renamed]
    assert [t for t in before_lines if any(k in t for k in KEPT)] == [
        t for t in now if t.split()[0] not in renamed and any(k in t for k in KEPT)
    ]
    assert "hunter2" in before
    assert not any("hunter2" in triple for triple in now)
    assert [fact.action for fact in graph.entity("Ilse Marr (runner)").did] == ["win"]
    assert graph.entity("Nordic Ferries").label == "Norvik Shipping"
    assert graph.entity("Osmo Bank").label == "Osmo Savings"
    assert graph.entity("Smith").label == "John Smith"
    assert graph.entity("Brill Foods").types == ["Product"]
    assert graph.entity("France").same_as == []
    assert graph.entity("Kalmar").same_as == [DBR + "Kalmar"]
    assert [reference.kind for reference in graph.references()] == ["index", "spotlight"]
    assert graph.check() == []


def test_first_use_migrates_it(old):
    assert "older format" in kg(old, "status").stderr
    assert_whole(old)
    assert kg(old, "status").stderr == ""
    assert len(list((old.folder / "generations").iterdir())) == 1
    old.remove_reference("spotlight")
    assert old.ingest(old.folder.with_name("news"), metadata={"desk": "shipping"}).unchanged == 4
    old.ingest({"text": "Halden Works sold a ferry."})
    assert old.entity("Halden Works").label == "Norvik Shipping"


@pytest.mark.parametrize("pointer", [None, "", "000001\n"])
def test_a_lost_pointer_loses_nothing(old, pointer):
    (old.folder / "current").unlink()
    if pointer is not None:
        (old.folder / "current").write_text(pointer)
    assert_whole(old)


def test_what_a_crash_left_unfinished_is_not_taken_for_the_store(old):
    (last,) = (old.folder / "generations").iterdir()
    shutil.copytree(last, last.with_name("000099"), ignore=shutil.ignore_patterns("documents"))
    assert_whole(old)


def test_an_interrupted_migration_leaves_the_old_store(old):
    def interrupt(report):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        old.migrate(progress=interrupt)
    assert (old.folder / "format").read_text() == "1\n"
    assert_whole(old)


def test_a_read_only_store_is_migrated_into_a_copy(old, own_cache):
    make_read_only(old.folder)
    first = kg(old, "entity", "Osmo Bank", prefix=as_other_user())
    assert "Osmo Savings" in first.stdout
    assert str(own_cache) in first.stderr
    assert "sound" in kg(old, "check", prefix=as_other_user()).stderr
    assert "read-only" in kg(old, "remove", "a.txt", prefix=as_other_user(), status=1).stderr
    assert (old.folder / "format").read_text() == "1\n"


def test_a_saved_summary_is_kept(old):
    assert column(old, "SELECT ?text { ?item kg:rank 1 ; kg:context/kg:text ?text }") == [
        "Norvik Shipping bought the yard in Tartu."
    ]


def test_rebuild_mends_one_whose_graph_is_damaged(old):
    for file in old.folder.glob("generations/*/graph/*.sst"):
        file.write_bytes(b"")
    assert "Run `kg rebuild`" in kg(old, "status", status=1).stderr
    kg(old, "rebuild")
    assert old.entity("Osmo Bank").label == "Osmo Savings"


def test_a_damaged_reference_costs_nothing_and_is_named(old):
    (index,) = (f for f in (old.folder / "references").iterdir() if f.name != "answers.sqlite")
    index.write_bytes(b"")
    assert old.facts(subject="Norvik Shipping", action="buy")
    assert index.name in old.check()[0]
    (line,) = kg(old, "ingest", "-", input="Visby grew.", status=1).stderr.splitlines()
    assert "kg reference remove index" in line
    old.remove_reference("reference.ttl")
    assert old.check() == []


def test_damaged_texts_give_one_line_and_leave_the_store_alone(old):
    for file in old.folder.glob("generations/*/documents/*.store"):
        content = file.read_bytes()
        file.write_bytes(content[:100] + bytes(200) + content[300:])
    assert (
        "Restore a backup" in kg(old, "check", status=1).stderr + kg(old, "status", status=1).stderr
    )
    assert (old.folder / "format").read_text() == "1\n"


def test_a_key_in_a_fetched_url_is_gone(old):
    assert "hunter6" in gzip.decompress(old.folder.with_name("dump.nt.gz").read_bytes()).decode()
    assert not any("hunter6" in triple for triple in dump(old))
    assert old.entity("Karl Moe (pilot)").did[0].source.document.startswith("http://")
