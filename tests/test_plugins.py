"""Readers and summary methods from another package: the examples of docs/architecture.md."""

import importlib.metadata
import json
import os
import re
import subprocess
import sys

import pytest
from conftest import ROOT, kg

from kg import Content, KgError, UsageError, register_reader, register_summary_method, select_by
from kg.registry import Registry

GUIDE = (ROOT / "docs/architecture.md").read_text()
LYRICS = "[ti:The yard]\n[00:01.00]Norvik bought the Halden yard in Oslo.\n"
PROJECT = """
[project]
name = "tiny-plugin"
version = "1"

[tool.setuptools]
py-modules = ["my_package", "broken"]
"""
FAULTY = """

def crash(pool):
    raise ValueError("two\\nlines")


def nothing(pool):
    pass
"""


def example(language, word):
    return next(b for b in re.findall(rf"(?ms)^```{language}\n(.*?)^```", GUIDE) if word in b)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder into which the package is installed."""
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    code = example("python", "read_lyrics") + example("python", "most_names") + FAULTY
    (source / "my_package.py").write_text(code)
    (source / "broken.py").write_text("import a_module_that_is_missing")
    (source / "pyproject.toml").write_text(
        PROJECT
        + example("toml", "kg.readers")
        + '".bad" = "broken:read"\n".txt" = "broken:read"\n'
        + example("toml", "kg.summary_methods")
        + 'bad = "broken:choose"\ncrash = "my_package:crash"\nnothing = "my_package:nothing"\n'
    )
    install = ["uv", "pip", "install", "--python", sys.executable, "--target", target, source]
    subprocess.run([sys.executable, "-m", *install], check=True)
    return target


@pytest.fixture
def installed(site, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)


def test_a_reader_reads_its_files_and_a_broken_one_fails_only_its_own(installed, graph, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    for name in ("lay.lrc", "note.txt", "other.bad"):
        (folder / name).write_text(LYRICS)
    lines = kg(graph, "ingest", folder, "--workers", 1, status=1).stderr.splitlines()
    (failure,) = [line for line in lines if line.startswith("failed:")]
    assert "other.bad" in failure and "tiny-plugin" in failure and "is_missing" in failure
    assert [document.id for document in graph.documents()] == ["lay.lrc", "note.txt"]
    assert graph.summarize(documents="lay.lrc").summary == LYRICS.rpartition("]")[2].strip()


def test_a_method_is_chosen_by_name(installed, examples):
    done = kg(examples, "summarize", "Norvik", "--method", "most-names", "--format", "json")
    summary = json.loads(done.stdout)
    assert summary["method"] == "most-names"
    assert max(sentence["score"] for sentence in summary["sentences"]) >= 3
    assert "most-names" in kg(examples, "summarize", "--method", "typo", status=2).stderr


@pytest.mark.parametrize(
    ("method", "reason"), [("bad", "tiny-plugin"), ("crash", "two lines"), ("nothing", "kg.Choice")]
)
def test_a_broken_method_gives_one_line(installed, examples, method, reason):
    (line,) = kg(examples, "summarize", "Norvik", "--method", method, status=1).stderr.splitlines()
    assert repr(method) in line and reason in line


def test_a_known_name_is_found_without_searching_entry_points(monkeypatch):
    monkeypatch.delattr(importlib.metadata, "entry_points")
    registry = Registry("kg.readers", {".txt": print}, KgError)
    assert ".txt" in registry and registry.get(".txt") is print


def test_a_program_registers_its_own(graph, tmp_path):
    register_reader("TWICE", lambda file, _: iter([Content(text=file.read().decode() * 2)]))
    register_summary_method("last", lambda pool: select_by(pool, range(len(pool.sentences))))
    (tmp_path / "a.twice").write_text("Norvik bought the yard. ")
    graph.ingest(tmp_path / "a.twice")
    assert [sentence.start for sentence in graph.summarize(method="last").sentences] == [24]
    with pytest.raises(UsageError, match="built into kg"):
        register_summary_method("auto", print)
