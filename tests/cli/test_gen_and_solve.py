import json

import pytest
from commands import duipai, write


def test_gen_follows_its_seed_and_family(tmp_path):
    first, again, other = (
        duipai(tmp_path, "gen", "nim", "--size", 50, "--seed", seed).out for seed in (1, 1, 2)
    )
    assert first == again != other
    assert first.splitlines()[1] == "50"
    assert duipai(tmp_path, "gen", "nim", "--family", "no-stones").out == "1\n1\n0\n"


def test_the_official_maximum_is_solved(tmp_path):
    text = duipai(tmp_path, "gen", "nim", "--max", "--family", "all-ones").out
    assert text.split()[:2] == ["10", "10000"]
    assert duipai(tmp_path, "solve", "nim", stdin=text).out == "No\n" * 10


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["gen", "nim", "--family", "zero-or"], "did you mean zero-xor?"),
        (["gen", "nim", "--size", "1e5"], "beyond the official limits"),
        (["gen", "nim", "--size", "0"], "no input with n = 0"),
        (["gen", "nim", "--size", "q=3"], "no numeric field named 'q'"),
        (["gen", "--max"], "gen.py picks its own sizes"),
        (["gen", "--gen", "false"], "the generator false failed"),
        (["solve", "nim", "--solver", "brut"], "did you mean brute?"),
        (["solve", "nin"], "did you mean nim?"),
    ],
)
def test_mistakes_are_named(loose, words, message):
    result = duipai(loose, *words)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_a_findings_seed_gives_its_original(loose):
    original = loose / duipai(loose, "run", "--json").finding["original"]
    seed = json.loads(original.with_name("finding.json").read_text())["seed"]
    assert duipai(loose, "gen", "--seed", seed).out == original.read_text()


def test_what_a_declaration_prints_stays_out_of_stdout(workspace):
    with (workspace / "generators/sum.py").open("a") as file:
        file.write("print('loaded')\n")
    assert duipai(workspace, "gen", "--family", "two-zeros").out == "0 0\n"
    assert duipai(workspace, "solve", stdin="1 2").out == "3\n"
    assert duipai(workspace, "list", "sum", "--json").json["problems"]


@pytest.mark.parametrize(
    ("solver", "answer"), [("fast", 9), ("brute.py", 9), ("bugs/carry", 10), ("carry", 10)]
)
def test_solve_builds_only_the_solver_named(workspace, solver, answer):
    write(workspace, {"solvers/sum/broken.cpp": "not C++"})
    result = duipai(workspace, "solve", "sum", "--solver", solver, stdin="\ufeff4   5\r\n\r\n")
    assert (result.code, result.out, result.err) == (0, f"{answer}\n", "")


def test_solve_validates(workspace):
    result = duipai(workspace, "solve", stdin="1 1001\n")
    assert (result.code, result.out) == (2, "")
    assert "line 1: b is 1001" in result.err
    assert duipai(workspace, "solve", "--no-validate", stdin="1 1001\n").out == "1002\n"


def test_solve_takes_a_valid_input_whose_line_breaks_were_lost(tmp_path):
    result = duipai(tmp_path, "solve", "nim", stdin="2 2 1 1 1 5")
    assert (result.code, result.out) == (0, "No\nYes\n")
    assert "regardless of line breaks" in result.err
    for miscounted in ("2 2 1 1 1", "2 2 1 1 1 5 5"):
        assert duipai(tmp_path, "solve", "nim", stdin=miscounted).code == 2


def test_solve_with_loose_files(loose):
    write(loose, {"mine.py": "print(input())\n", "valid.py": "assert len(input().split()) == 2, 'two'\n"})
    assert duipai(loose, "solve", "--solver", "brute", stdin="4 5").out == "9\n"
    assert (
        duipai(loose, "solve", "--solver", "mine", "--validator", "valid.py", stdin="4 5\r\n").out == "4 5\n"
    )
    assert "valid.py rejects" in duipai(loose, "solve", "--validator", "valid.py", stdin="4").err


@pytest.mark.parametrize(
    ("source", "cause"), [("print(1)\n1 / 0\n", "ZeroDivisionError"), ("while True: pass\n", "time limit")]
)
def test_a_failing_solver_gives_no_answer(workspace, source, cause):
    write(workspace, {"solvers/sum/fast.py": source})
    result = duipai(workspace, "solve", "--time-limit", 0.3, stdin="1 2\n")
    assert (result.code, result.out) == (1, "")
    assert "fast.py" in result.err
    assert cause in result.err
    assert not (workspace / "reports").exists()
