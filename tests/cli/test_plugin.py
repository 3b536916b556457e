import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from commands import ROOT, duipai, write


def run_pytest(folder, *words):
    """The outcome of each test by its id, and the whole output."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-v", "-rs", "-p", "no:hypothesispytest", *words]
    out = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300
    ).stdout
    found = re.findall(r"^(\S+::\S+) ([A-Z]+)", out, re.MULTILINE)
    found += [
        (test, result) for result, test in re.findall(r"^\[gw\d\] \[.*?\] (\w+) (\S+)", out, re.MULTILINE)
    ]
    return {test.removeprefix("solvers/sum/"): result for test, result in found}, out


def test_a_workspace_is_checked_without_litter(workspace):
    right = (workspace / "solvers/sum/fast.py").read_text()
    extra = {
        "test_idea.py": right,
        "bugs/slow.py": f"# duipai: too slow\n{right}",
        "regressions/r.in": "1 2\n",
    }
    write(workspace / "solvers/sum", extra)
    results, out = run_pytest(workspace, "-n", "2", "--duipai-cases", "200")
    tests = [
        "generators/sum.py::declares",
        "fast.py::agrees",
        "test_idea.py::agrees",
        "bugs/carry.py::is_caught",
        "bugs/slow.py::agrees_when_small",
        "samples/1.in::passes",
        "regressions/r.in::passes",
    ]
    assert results == dict.fromkeys(tests, "PASSED"), out
    assert not (workspace / "reports").exists()


def test_a_failure_shows_the_shrunk_input_and_can_be_run_again(failing):
    results, out = run_pytest(failing, "solvers/sum/fast.py")
    assert results == {"fast.py::agrees": "FAILED"}
    assert "\n3 4\n" in out
    assert duipai(failing, "repro", re.search(r"duipai repro (\w+)", out)[1]).code == 1
    assert duipai(failing, "promote", "--name", "r").code == 0
    # The finding holds a copy of the workspace, which must not be collected.
    assert run_pytest(failing)[0] == {
        "generators/sum.py::declares": "PASSED",
        "fast.py::agrees": "FAILED",
        "regressions/r.in::passes": "FAILED",
    }


def test_each_fault_fails_its_own_test(workspace):
    folder = workspace / "solvers/sum"
    files = {
        "bugs/innocent.py": (folder / "fast.py").read_text(),
        "bugs/typo.py": "print(\n",
        "bugs/not_only_slow.py": "# duipai: too slow\nprint(0)\n",
        "bugs/bad_example.py": "# Fails on: 0 0\nprint(0)\n",
        "other.xyz": "",
    }
    settings = '[languages.xyz]\nsuffixes = [".xyz"]\ninterpreter = "no-such-xyz"\nrun = ["{interpreter}"]\n'
    write(folder, files)
    write(
        workspace,
        {"duipai.toml": settings, "generators/build.py": "pass\n1 / 0\n", "solvers/build/fast.py": ""},
    )
    results, out = run_pytest(workspace, "--duipai-time", "0.3s", "-o", "duipai_examples=true")
    assert {test for test, result in results.items() if result == "FAILED"} == {
        "generators/build.py::declares",
        "solvers/build/fast.py::agrees",
        "bugs/innocent.py::is_caught",
        "bugs/typo.py::is_caught",
        "bugs/not_only_slow.py::agrees_when_small",
        "bugs/bad_example.py::is_caught",
    }
    assert results["other.xyz::agrees"] == "SKIPPED"
    for message in ("build.py:2", "innocent.py survived", "does not compile", "needs no-such-xyz"):
        assert message in out
    assert not (workspace / "reports").exists()


def test_stored_cases_are_never_passed_unchecked(workspace):
    files = {
        "samples/1.ans": "7\n",
        "samples/2.in": "1 -1\n",
        "samples/3.in": "1 1\n",
        "samples/3.ans": "3\n",
    }
    write(workspace / "solvers/sum", files)
    results, out = run_pytest(workspace, "solvers/sum/samples")
    assert list(results.values()) == ["FAILED"] * 3
    assert "2.in breaks the format: line 1" in out
    assert "the reference brute.py failed" in out


def test_it_is_inert_in_other_projects(tmp_path):
    files = {
        "harness.py": "IS_THEIRS = True\n",
        "generators/sat.py": "import harness\n",
        "solvers/sat/fast.py": "",
        "solvers/sat/test_it.py": "import harness\ndef test_it(): assert harness.IS_THEIRS\n",
    }
    results, out = run_pytest(write(tmp_path, files))
    assert results == {"solvers/sat/test_it.py::test_it": "PASSED"}, out


def test_the_installed_plugin_is_todays():
    installed = Path(find_spec("duipai_pytest").origin)
    assert installed.read_bytes() == (ROOT / "harness/cli/pytest_plugin.py").read_bytes(), (
        "pip install -e . again"
    )
