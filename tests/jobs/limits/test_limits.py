"""`duipai limits`, through the real command."""

import os
import signal
import subprocess
import uuid

import pytest
from commands import DUIPAI, ROOT, duipai, marked_processes, wait_until, write

DECLARATION = """
    from harness.inputs import Subtask, declare

    SUBTASKS = [Subtask("small", 20, {"n": 8}), Subtask("low", 30, {"a": 9}), Subtask("all", 50, {"n": 1000})]

    @declare(time_limit=1, memory_limit=64, subtasks=SUBTASKS, weights=WEIGHTS)
    def total(f):
        n = f.integer("n", 1, 1000, brute=8)
        f.array("a", n, 1, 1000)
"""
READ = "n = int(input())\na = list(map(int, input().split()))\n"
RIGHT = READ + "print(sum(a))\n"
SPIN = "while {}:\n    pass\nprint(sum(a))\n"


def workspace(folder, options="", **solvers):
    declaration = DECLARATION.replace("weights=WEIGHTS", f"weights=FEW_FAMILIES{options}")
    few = dict.fromkeys(("boundary", "dense", "sparse", "equal", "sorted", "reversed", "extreme"), 0)
    files = {"generators/total.py": declaration.replace("FEW_FAMILIES", repr(few))}
    solvers = {"brute": RIGHT} | solvers
    return write(folder, files | {f"solvers/total/{name}.py": text for name, text in solvers.items() if text})


def limits(folder, *words):
    return duipai(folder, "limits", "--seed", 1, "--json", "--shrink-time", "3s", *words)


def solvers(result):
    return {solver["name"]: solver for solver in result.json["limits"][0]["solvers"]}


def test_a_right_solver_reaches_the_maximum(tmp_path):
    result = limits(workspace(tmp_path, fast=RIGHT))
    fast = solvers(result)["fast.py"]
    assert (result.code, result.json["complete"], fast["result"], fast["score"]) == (0, True, "passed", 100)
    assert max(point["size"] for point in fast["points"]) == 1000
    assert (tmp_path / fast["slowest"]["input"]).read_text().split()[0] == str(fast["slowest"]["size"])
    assert fast["checked_up_to"] == 1000  # the reference proves fast enough


def test_a_timeout_is_saved_and_replayed_without_the_brute_force(tmp_path):
    slow = READ + SPIN.format("n > 100 and max(a) > 9")
    result = limits(
        workspace(tmp_path, fast=slow, brute=READ + "assert n <= 8\nprint(sum(a))\n"), "--time-limit", 0.4
    )
    assert result.finding["verdict"] == "timeout"
    fast = solvers(result)["fast.py"]
    assert fast["subtasks"] == {"small": "passed", "low": "passed", "all": "timeout"}
    assert fast["score"] == 50
    assert duipai(tmp_path, "repro", "--time-limit", 0.3).code == 1
    fixed = duipai(write(tmp_path, {"solvers/total/fast.py": RIGHT}), "repro")
    assert fixed.code == 0
    assert "no reference to check its answer" in fixed.out
    assert duipai(tmp_path, "run", "--cases", 20).code == 0


def test_memory(tmp_path):
    result = limits(workspace(tmp_path, fast=READ + "held = b'x' * (n * 100_000)\nprint(sum(a))\n"))
    assert result.finding["verdict"] == "memory-limit"
    assert solvers(result)["fast.py"]["megabytes"] > 64


def test_a_crash_beyond_the_brute_force_is_shrunk(tmp_path):
    result = limits(workspace(tmp_path, fast=READ + "[0, 0][n // 20]\nprint(sum(a))\n", brute=None))
    assert result.finding["verdict"] == "runtime-error"
    assert result.shrunk.split() == ["40"] + ["1"] * 40


@pytest.mark.parametrize(("breaks_at", "code"), [(37, 1), (38, 0)])
def test_a_claim_is_tried_exactly_and_never_passed(tmp_path, breaks_at, code):
    fast = f"# duipai: n <= 37\n{READ}assert n < {breaks_at}\nprint(sum(a))\n"
    result = limits(workspace(tmp_path, fast=fast))
    assert result.code == code
    assert code or solvers(result)["fast.py"]["subtasks"]["all"] == "not-claimed"


def test_the_brute_force_decides_a_shrunk_disagreement(tmp_path):
    """The wrong solver comes first, and overflows only on a large sum."""
    result = limits(workspace(tmp_path, fast=READ + "print(sum(a) % 20_000)\n", other=RIGHT))
    assert (result.finding["solver"], result.finding["verdict"]) == ("fast.py", "wrong-answer")
    assert (solvers(result)["other.py"]["result"], solvers(result)["other.py"]["score"]) == ("passed", 100)


def test_a_disagreement_that_nothing_decides_blames_neither(tmp_path):
    result = limits(workspace(tmp_path, fast=RIGHT, other=READ + "print(sum(a) + (n > 20))\n", brute=None))
    assert "either may be the wrong one" in result.finding["cause"]
    assert {solver["result"] for solver in solvers(result).values()} == {"disputed"}
    assert {solver["score"] for solver in solvers(result).values()} == {20}
    assert duipai(tmp_path, "repro").code == 1
    assert duipai(write(tmp_path, {"solvers/total/other.py": RIGHT}), "repro").code == 0


@pytest.mark.parametrize("best", ["max(map(int, given.split()[1:]))", "int(answer.split()[0])"])
def test_a_checker_lets_answers_differ(tmp_path, best):
    """The second checker needs an answer, which large inputs lack."""
    checker = f", checker=lambda given, output, answer: int(output.split()[0]) == {best}"
    one, other = (READ + f"print(max(a), {tail})\n" for tail in (1, 2))
    result = limits(workspace(tmp_path, checker, brute=one, fast=one, other=other))
    assert result.code == 0, result.out
    assert solvers(result)["other.py"]["checked_up_to"] == 1000


def test_a_checker_finds_a_wrong_answer_alone(tmp_path):
    checker = ", checker=lambda given, output, answer: int(output) == sum(map(int, given.split()[1:]))"
    result = limits(workspace(tmp_path, checker, fast=READ + "print(sum(a[:20]))\n"))
    assert result.shrunk.split() == ["21"] + ["1"] * 21
    assert duipai(tmp_path, "repro").code == 1


def test_running_out_of_time_claims_no_pass(tmp_path):
    workspace(tmp_path, fast=RIGHT)
    result = limits(tmp_path, "--time", "0.001s")
    assert (result.json["complete"], solvers(result)["fast.py"]["score"]) == (False, 0)
    assert set(solvers(result)["fast.py"]["subtasks"].values()) == {"not-reached"}
    screen = duipai(tmp_path, "limits", "--time", "0.001s").out
    assert "INCOMPLETE" in screen
    assert "n = 1,000" in screen


def test_the_screen(tmp_path):
    result = duipai(workspace(tmp_path, **{"[red]fast": RIGHT}), "limits")
    for words in ("CPU time", "Peak memory", "[red]fast.py", "n <= 8", "10 MB", "WITHIN LIMITS"):
        assert words in result.out


def test_a_broken_target_does_not_stop_the_next(tmp_path):
    write(workspace(tmp_path, fast=RIGHT), {"solvers/empty/fast.py": RIGHT})
    result = duipai(tmp_path, "limits")
    assert result.code == 2
    assert "empty: there is no declaration" in result.err
    assert "passed" in result.out


@pytest.mark.parametrize(
    ("problem", "bug"), [("chain", "memo_never_stores"), ("key-maze", "marks_on_dequeue")]
)
def test_the_catalogues_slow_solvers_are_caught(tmp_path, problem, bug):
    solver = ROOT / "solvers" / problem / "bugs" / f"{bug}.py"
    result = limits(tmp_path, problem, "--fast", solver, "--time-limit", 0.25, "--jobs", 1)
    assert result.finding["verdict"] in ("timeout", "memory-limit")


LOOSE = {
    "gen.py": "import sys\nn = int(sys.argv[1]) % 5000 + 1\nprint(n)\nprint(*[1] * n)\n",
    "fast.py": RIGHT,
}


def test_loose_files_are_plotted_against_bytes(tmp_path):
    result = limits(write(tmp_path, LOOSE))
    assert (result.code, result.json["limits"][0]["size_name"]) == (0, "bytes")
    assert len({point["size"] for point in solvers(result)["fast.py"]["points"]}) > 10


def test_a_generator_can_be_told_the_size(tmp_path):
    write(tmp_path, LOOSE | {"fast.py": READ + "assert n < 3001\nprint(n)\n"})
    assert "--max-size" in limits(tmp_path, "--gen", "gen.py {size}").err
    assert limits(tmp_path, "--gen", "gen.py {size}", "--max-size", 2999).code == 0
    result = limits(tmp_path, "--gen", "gen.py {size}", "--max-size", 3000, "--shrink-time", 0)
    assert result.shrunk.split()[0] == "3001"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"gen.py": "raise KeyError\n"}, "the generator gen.py failed: KeyError"),
        ({"gen.py": "pass\n"}, "it printed nothing"),
        ({"fast.py": "pass\n"}, "fast.py printed nothing"),
    ],
)
def test_what_measures_nothing_is_an_error(tmp_path, files, message):
    result = limits(write(tmp_path, LOOSE | files))
    assert result.code == 2
    assert message in result.err


def test_ctrl_c(tmp_path):
    started, mark = tmp_path / "started", uuid.uuid4().hex
    write(tmp_path, LOOSE | {"fast.py": f"import os, time\nos.mkdir({str(started)!r})\ntime.sleep(600)\n"})
    command = [DUIPAI, "limits", "--time-limit", "600", "--jobs", "1"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TEST_MARK": mark}) as process:
        wait_until(started.exists)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    wait_until(lambda: not marked_processes(mark))
