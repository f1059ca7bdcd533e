"""A wheel and a git URL, each in a new environment outside the checkout, run the main job."""

import shutil
import subprocess
import sys

import pytest
from conftest import EXAMPLES, ROOT


def run(*arguments, cwd):
    done = subprocess.run(list(map(str, arguments)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_a_new_environment_runs_the_main_job(tmp_path, route):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "*-store")
    )
    uv = (sys.executable, "-m", "uv")
    if route == "wheel":
        run(*uv, "build", "--wheel", "--out-dir", tmp_path, source, cwd=tmp_path)
        (target,) = tmp_path.glob("*.whl")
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
