import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import EXAMPLES, ROOT
from typer.main import get_command

from kg import Graph
from kg.cli import app

PAGES = [ROOT / "README.md", ROOT / "NOTICE.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())


def run_in(folder, *command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "KG_STORE": ""}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh")], ids=lambda page: page.name)
def test_the_commands_run(page, examples, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    if page.name != "tutorial.md":
        examples.backup(tmp_path / "kg-store")
    run_in(tmp_path, "bash", "-e", "-c", "".join(blocks(page, "sh")))


def test_the_readme_shows_real_output(examples, tmp_path):
    examples.backup(tmp_path / "kg-store")
    _, *runs = re.split(r"(?m)^\$ ", blocks(ROOT / "README.md", "console")[0])
    assert len(runs) == 3
    for command, shown in (run.split("\n", 1) for run in runs):
        assert run_in(tmp_path, "bash", "-c", command).rstrip() == shown.rstrip()


def test_the_python_example_runs(tmp_path):
    (program,) = blocks(ROOT / "docs/python.md", "python")
    assert "buy Asserted None Norvik bought" in run_in(tmp_path, sys.executable, "-c", program)


def test_the_review_example_runs(examples, tmp_path):
    examples.backup(tmp_path / "kg-store")
    run_in(tmp_path, sys.executable, "-c", *blocks(ROOT / "docs/review.md", "python"))
    assert Graph(tmp_path / "kg-store").decisions() == []


@pytest.mark.parametrize("query", blocks(ROOT / "docs/sparql.md", "sparql"), ids=lambda q: q[7:30])
def test_the_cookbooks_queries_find_rows(query, examples):
    assert examples.query(query).rows


def test_every_command_and_every_method_is_in_the_manual():
    commands, methods = ((ROOT / "docs" / name).read_text() for name in ("cli.md", "python.md"))
    assert [name for name in get_command(app).commands if f"`kg {name}" not in commands] == []
    public = {name for name in dir(Graph) if not name.startswith("_")}
    assert {name for name in public if f"`{name}" not in methods} == {"snapshot"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
