"""Installed outside the checkout, the package carries its catalogue."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from commands import ROOT


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_chain_runs_in_an_empty_folder(tmp_path, way):
    source, venv, empty = tmp_path / "source", tmp_path / "venv", tmp_path / "empty"
    for name in ("harness", "solvers", "generators"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    pip = [sys.executable, "-m", "pip"]
    if way == "wheel":
        call(*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, source)
        (package,) = tmp_path.glob("*-py3-none-any.whl")
    else:
        identity = ["-c", "user.name=duipai", "-c", "user.email=duipai@example.invalid"]
        for words in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
            call("git", *words, cwd=source)
        package = f"git+{source.as_uri()}"
        call(*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, package)
        (package,) = tmp_path.glob("*.whl")
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    call(*pip, "--python", venv / "bin" / "python", "install", "--no-deps", "--no-compile", package)
    shutil.rmtree(source)
    (site,) = venv.glob("lib/*/site-packages")
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {
        "harness",
        "duipai",
        "duipai_pytest.py",
    }
    # The dependencies are borrowed, so that the test needs no network.
    Path(site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    empty.mkdir()
    assert "AGREED: 200 cases" in call(venv / "bin" / "duipai", "run", "chain", "--cases", 200, cwd=empty)
    assert "AGREED: 50 cases" in call(venv / "bin" / "duipai", "run", "key-maze", "--cases", 50, cwd=empty)
