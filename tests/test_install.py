"""A wheel and a git URL, each in a new environment outside the checkout, run the main job."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import PurePath

import httpx
import pytest
from conftest import EXAMPLES, ROOT, free_port, wait_for

from extract.models import DEFAULT_MODEL
from extract.parsing.large.files import LARGE_MODEL
from kg.ask.models.files import CHECKER, RANKER, READER

SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]


def run(*arguments, cwd):
    done = subprocess.run(list(map(str, arguments)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def own_files():
    """The name in a wheel of each file of the packages."""
    return {
        f"{package.replace('.', '/')}/{path.relative_to(ROOT / folder)}"
        for package, folder in SETUP["package-dir"].items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }


def test_every_package_is_listed():
    folders = {name.rpartition("/")[0] for name in own_files() if name.endswith((".py", ".rq"))}
    listed = {package.replace(".", "/") for package in SETUP["packages"]}
    assert listed == folders - {"kg/queries/internal"}


def test_the_notices_name_all_that_is_vendored_fitted_or_downloaded():
    notices = (ROOT / "NOTICE.md").read_text()
    vendored = [path.name for path in (ROOT / "kg/pages/static/vendor").iterdir()]
    models = [model.repository for model in (RANKER, READER, CHECKER)]
    names = [*vendored, *models, DEFAULT_MODEL, LARGE_MODEL.partition("-")[0]]
    assert [name for name in names if name not in notices] == []
    named = re.findall(r"`([\w/*.-]+\.(?:json|npz))`", notices)
    weights = [name for name in own_files() if name.endswith((".json", ".npz"))]
    assert [w for w in weights if not any(PurePath(w).match(name) for name in named)] == []


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_a_new_environment_runs_the_main_job(tmp_path, route):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "*-store")
    )
    uv = (sys.executable, "-m", "uv")
    if route == "wheel":
        # The wheel is built from the source archive, so that is tested too.
        run(*uv, "build", "--out-dir", tmp_path, source, cwd=tmp_path)
        (target,) = tmp_path.glob("*.whl")
        with zipfile.ZipFile(target) as wheel:
            shipped = set(wheel.namelist())
        assert own_files() - shipped == set()
        licences = {PurePath(name).name for name in shipped if ".dist-info/licenses/" in name}
        assert licences == {"LICENSE", "NOTICE.md", "NOTICE.txt"}
    else:
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
        for step in (("init",), ("add", "."), (*identity, "commit", "-m", "source")):
            run("git", *step, cwd=source)
        target = f"git+file://{source}"
    run(*uv, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    run(
        *uv,
        "pip",
        "install",
        "--python",
        "env",
        "-c",
        ROOT / "constraints.txt",
        target,
        cwd=tmp_path,
    )
    shutil.rmtree(source)
    run("env/bin/kg", "ingest", EXAMPLES, cwd=tmp_path)
    assert "[1]" in run("env/bin/kg", "summarize", "Halden takeover", cwd=tmp_path)
    assert "Norvik" in run("env/bin/kg", "query", "top-entities", "--timeout", "30", cwd=tmp_path)
    port = free_port()
    with subprocess.Popen(["env/bin/kg", "serve", "--port", str(port)], cwd=tmp_path) as server:
        try:
            wait_for(port)
            for page in ("", "static/vendor/yasgui.min.js"):
                assert httpx.get(f"http://127.0.0.1:{port}/{page}", timeout=60).status_code == 200
        finally:
            server.terminate()
