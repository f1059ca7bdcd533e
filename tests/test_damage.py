"""Whatever happens to a store's files, nothing is swept away and nothing wrong is shown."""

import os
import shutil
import signal
import subprocess
import sys

import pytest
from conftest import as_other_user, dump, kg, make_read_only

from kg import FactFilter, Graph, StoreDamagedError

ROWS = [
    {"id": "a", "text": "Ilse Marr joined Norvik. Norvik bought the yard in Tartu."},
    {"id": "b", "text": "Ilse Marr won the marathon."},
]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("sound") / "store")
    graph.ingest(ROWS)
    graph.split("Ilse Marr", documents=["b"], label="The runner")
    graph.summarize("yard", save=True)
    return graph


@pytest.fixture
def copy(sound, tmp_path):
    sound.backup(tmp_path / "store")
    return Graph(tmp_path / "store")


def data_files(graph):
    files = (graph.folder / "generations").rglob("*")
    return sorted(file for file in files if file.is_file() and file.stat().st_size)


def truncate(file):
    os.truncate(file, file.stat().st_size // 2)


def zero(file):
    file.write_bytes(bytes(file.stat().st_size))


def flip(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 0xFF
    file.write_bytes(content)


@pytest.mark.parametrize("pointer", [None, "", "000001\n", "\0\0\0"])
def test_a_lost_pointer_is_recovered(sound, copy, pointer):
    (copy.folder / "current").unlink()
    if pointer is not None:
        (copy.folder / "current").write_text(pointer)
    assert dump(copy) == dump(sound)
    copy.ingest({"text": "Halden sold a crane."})
    assert (len(copy.documents()), copy.check()) == (3, [])


def test_a_pointer_to_an_older_generation_is_passed_over(copy):
    reader = Graph(copy.folder)
    older = reader.snapshot().folder
    copy.ingest({"text": "Halden sold a crane."})
    (copy.folder / "current").write_text(older.name)
    copy.ingest({"text": "Osmo hired Per Lund."})
    assert len(copy.documents()) == 4


@pytest.mark.parametrize("harm", [truncate, flip])
def test_check_and_backup_find_harm_to_any_file(copy, harm, tmp_path):
    for file in data_files(copy):
        content = file.read_bytes()
        harm(file)
        assert Graph(copy.folder).check(), file
        with pytest.raises(StoreDamagedError):
            Graph(copy.folder).backup(tmp_path / "backup")
        file.write_bytes(content)
    assert not (tmp_path / "backup").exists()
    assert copy.check() == []


@pytest.mark.parametrize(
    "part",
    ["graph", "texts", "documents", "sentences", "entities", "settings.json", "manifest.json"],
)
def test_rebuild_mends_any_one_part(sound, copy, part):
    for file in data_files(copy):
        if part in file.parts:
            zero(file)
    for use in (lambda: copy.entity("Norvik").label, lambda: copy.summarize("yard").sentences):
        try:
            assert use()
        except StoreDamagedError as error:
            assert "kg rebuild" in str(error)
    assert copy.rebuild().changed == 2
    assert (dump(copy), copy.check()) == (dump(sound), [])


def test_damage_gives_one_line(copy):
    for file in data_files(copy):
        if file.suffix == ".sst":
            zero(file)
    for arguments in (
        ["facts", "--action", "win"],
        ["query", "top-entities"],
        ["export"],
        ["remove", "a"],
        ["compact"],
    ):
        (line,) = kg(copy, *arguments, status=1).stderr.splitlines()
        assert "is damaged. Run `kg rebuild`" in line


def test_damage_that_a_stream_meets_is_named(copy):
    stream = copy.stream(FactFilter())
    for file in data_files(copy):
        if file.suffix == ".store":
            zero(file)
    with pytest.raises(StoreDamagedError):
        next(stream)


def test_lost_texts_are_not_rebuilt_into_an_empty_store(copy):
    for file in data_files(copy):
        if file.suffix == ".store":
            zero(file)
    before = data_files(copy)
    with pytest.raises(StoreDamagedError, match="Restore a backup"):
        copy.rebuild()
    assert data_files(copy) == before


def test_every_reading_command_works_on_a_read_only_store(copy, tmp_path):
    make_read_only(copy.folder)
    script = f"""
import io, kg
graph = kg.Graph({str(copy.folder)!r})
assert graph.check() == [] and graph.status().documents == 2
assert graph.facts() and graph.entity("Norvik") and graph.documents()
assert graph.summarize("yard").sentences and graph.path("Norvik", "Tartu")
assert graph.query("top-entities", timeout=60).rows
graph.topics(), graph.export(io.BytesIO()), graph.backup({str(tmp_path / "backup")!r})
graph.publish({str(tmp_path / "site")!r}, base="https://example.org/", license="urn:x:y")
"""
    subprocess.run([*as_other_user(), sys.executable, "-c", script], check=True)
    assert "read-only" in kg(copy, "remove", "a", prefix=as_other_user(), status=1).stderr


def test_the_next_backup_clears_what_a_killed_one_left(copy, tmp_path):
    script = f"""
import os, sys, kg
sys.addaudithook(lambda event, _: event == "shutil.copyfile" and os.kill(os.getpid(), 9))
kg.Graph({str(copy.folder)!r}).backup({str(tmp_path / "disk/first")!r})
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert len(os.listdir(tmp_path / "disk")) == 1
    copy.backup(tmp_path / "disk/second")
    assert os.listdir(tmp_path / "disk") == ["second"]


def test_a_generation_of_another_history_is_reported_and_kept(sound, copy):
    stray = shutil.copytree(sound.snapshot().folder, copy.folder / "generations/000000")
    copy.remove("b")
    assert stray.exists()
    assert "000000" in copy.check()[0]
