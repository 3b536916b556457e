import runpy

import pytest
from commands import ROOT, duipai, write


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("language", ["py", "cpp"])
def test_a_new_pair_passes_at_once(tmp_path, language):
    assert duipai(tmp_path, "new", "2-sum", "--lang", language).code == 0
    assert sorted(path.name for path in contents(tmp_path)) == [
        "2-sum.py",
        f"brute.{language}",
        f"fast.{language}",
    ]
    assert duipai(tmp_path, "run", "--cases", 200, "--json").json["status"] == "agreed"


def test_the_manual_can_be_followed(tmp_path):
    (new, run, promote), files, shown = runpy.run_path(ROOT / "benchmarks/catalogue.py")["walkthrough"]()
    assert duipai(tmp_path, *new[1:]).code == 0
    assert {tmp_path / name for name in files} == contents(tmp_path).keys()
    write(tmp_path, files)
    result = duipai(tmp_path, *run[1:])
    assert result.code == 1
    assert f"\n{shown}" in result.out
    assert duipai(tmp_path, *promote[1:]).code == 0
    assert [path.read_text() for path in tmp_path.glob("solvers/*/regressions/*.in")] == [shown]


def test_new_joins_the_workspace_around_it(workspace):
    assert duipai(workspace / "solvers/sum", "new", "other").code == 0
    assert (workspace / "generators/other.py").is_file()


@pytest.mark.parametrize("name", ["sum", "SUM", "../up", "a/b", "_hidden", "a b", "", "x" * 300, "half"])
def test_new_refuses_and_changes_nothing(workspace, name):
    write(workspace, {"generators/half.py": "# mine\n"})
    before = contents(workspace.parent)
    result = duipai(workspace, "new", name)
    assert result.code == 2
    assert "already exists" in result.err or "cannot be a name" in result.err
    assert contents(workspace.parent) == before


def test_list_shows_both_origins_and_names_a_broken_declaration(workspace):
    write(workspace, {"generators/bad.py": "pass\n1 / 0\n", "solvers/bad/fast.py": ""})
    result = duipai(workspace, "list", "--json")
    problems = {problem["name"]: problem for problem in result.json["problems"]}
    assert result.code == 2
    assert "bad.py:2" in problems["bad"]["error"]
    assert (problems["sum"]["origin"], problems["nim"]["origin"]) == ("workspace", "built-in")
    assert (problems["sum"]["solvers"], problems["sum"]["bugs"]) == (["fast.py"], ["bugs/carry.py"])
    assert "zero-xor" in problems["nim"]["families"]


def test_list_for_people(workspace):
    write(workspace, {"solvers/sum/[red].py": ""})
    assert "[red].py" in duipai(workspace, "list").out
    assert "two-zeros" in duipai(workspace, "list", "sum").out
    assert "did you mean sum?" in duipai(workspace, "list", "sun").err
