"""From a contestant's folder to a verdict, through the real command."""

import random
import shlex
import subprocess
import sys

import pytest
from commands import duipai, write

from harness.findings.hack import printing_program

GEN = "import random; print(random.randint(2, 9))"
DOUBLE, TRIPLE = "print(2 * int(input()))", "print(3 * int(input()))"


def run(folder, files, sample=("4", "8"), *words):
    write(folder, {"gen.py": GEN, "samples/1.in": sample[0], "samples/1.ans": sample[1]} | files)
    return duipai(folder, "run", "--json", "--cases", 20, "--jobs", 1, *words)


def notes(result):
    return " ".join(result.json["problems"][0]["notes"])


def test_a_sample_shows_a_misreading_that_the_brute_force_shares(tmp_path):
    result = run(tmp_path, {"sol.py": TRIPLE, "brute.py": TRIPLE})
    assert result.shrunk == "4\n"
    assert "brute.py gives the same answer" in result.finding["comment"]


@pytest.mark.parametrize(("output", "answer"), [("1 3", "2 2"), ("0.3333333", "0.333333333333")])
def test_an_answer_that_may_be_right_as_well_is_a_lead(tmp_path, output, answer):
    program = f"n = input(); print('{output}' if n == '4' else n)"
    result = run(tmp_path, {"sol.py": program, "brute.py": program}, ("4", answer))
    assert (result.code, len(result.json["leads"])) == (0, 1)
    assert result.json["cases"] >= 19


@pytest.mark.parametrize(
    ("output", "message"), [("1, 3", "gives a third answer"), ("2, 2", "passes that sample")]
)
def test_the_solution_is_not_blamed_by_a_reference_that_fails_a_sample(tmp_path, output, message):
    result = run(tmp_path, {"sol.py": f"input(); print({output})", "brute.py": "print(3, 1)"}, ("4", "2 2"))
    assert (result.code, result.json["findings"]) == (2, [])
    assert f"sol.py {message}. If several answers are right, add a checker" in result.err


@pytest.mark.parametrize(
    ("brute", "is_noted"),
    [("print(sum(2 for _ in range(int(input()))))", False), ("print(2 * int(input()) % 2**32)", True)],
)
def test_a_sample_may_be_too_large_for_the_brute_force(tmp_path, brute, is_noted):
    result = run(tmp_path, {"sol.py": DOUBLE, "brute.py": brute}, (str(10**12), str(2 * 10**12)))
    assert (result.code, "brute.py does not give the answer" in notes(result)) == (0, is_noted)


def test_samples_tell_which_of_two_is_the_reference(tmp_path):
    assert run(tmp_path, {"sol.py": DOUBLE, "other.py": TRIPLE}).finding["solver"] == "other.py"


def test_samples_alone_are_never_green(tmp_path):
    write(
        tmp_path,
        {"A.py": DOUBLE, "B.py": TRIPLE}
        | {f"{p}1.{e}": t for p in "AB" for e, t in (("in", "4"), ("ans", "8"))},
    )
    result = duipai(tmp_path, "run", "A", "--json")
    assert result.code == 2
    assert "A.py passes the samples (1 with an answer), but there is no brute force" in result.err
    assert duipai(tmp_path, "run", "B.py", "--json").shrunk == "4\n"
    assert duipai(tmp_path, "repro").code == 1
    write(tmp_path, {"B.py": DOUBLE})
    assert duipai(tmp_path, "repro").code == 0


def test_shrink_does_what_it_can_without_a_brute_force(tmp_path):
    files = {"big.txt": "6\n5 3 8 0 4 7\n", "big.ans": "1\n"}
    write(tmp_path, files | {"A.py": "input(); print(sum(9 // int(x) for x in input().split()))"})
    words = ("shrink", "A", "--input", "big.txt", "--answer", "big.ans", "--json", "--jobs", 1)
    count, *values = duipai(tmp_path, *words).shrunk.split()
    assert int(count) == len(values) <= 2
    assert "0" in values
    write(tmp_path, {"A.py": DOUBLE})
    result = duipai(tmp_path, *words)
    assert result.shrunk == files["big.txt"]
    assert "nothing knows the answer to a smaller input" in notes(result)


def test_the_command_in_a_question_can_be_pasted(tmp_path):
    write(tmp_path / "my dir", {"gen.py": GEN, "brute.py": DOUBLE, "A.py": DOUBLE, "B.py": DOUBLE})
    (line,) = duipai(tmp_path, "run", "my dir", "--cases", 5).err.splitlines()
    assert "the solution could be A.py or B.py" in line
    assert duipai(tmp_path, *shlex.split(line.partition("as in: duipai ")[2])).code == 0


@pytest.mark.parametrize("language", ["py", "cpp"])
@pytest.mark.parametrize("judge", ["checker", "interactor"])
def test_a_new_judge_passes_its_example_and_rejects_a_wrong_one(tmp_path, judge, language):
    assert duipai(tmp_path, "new", "p", f"--{judge}", "--lang", language).code == 0
    write(tmp_path, {"solvers/p/wrong.py": "print(10**17)"})
    result = duipai(tmp_path, "run", "--cases", 40, "--json", "--jobs", 1, "--shrink-time", 0)
    assert (result.finding["solver"], result.finding["verdict"]) == ("wrong.py", "wrong-answer")


def test_a_solution_that_never_flushes_is_told_so(tmp_path):
    duipai(tmp_path, "new", "p", "--interactor")
    write(tmp_path, {"solvers/p/fast.py": "import sys; sys.stdin.readline(); print(1); sys.stdin.readline()"})
    words = ("run", "--cases", 1, "--json", "--jobs", 1, "--shrink-time", 0, "--time-limit", 0.2)
    assert (
        "Flush after each line" in duipai(tmp_path, *words, env={"PYTHONUNBUFFERED": ""}).finding["comment"]
    )


def printed_by(program):
    return subprocess.run(
        [sys.executable, "-"], input=program.encode(), capture_output=True, check=True
    ).stdout


@pytest.mark.parametrize("head", ["", "007 -0 1.50 '''\\ 9" + "9" * 120 + "\n"])
def test_a_long_path_is_a_small_program(head):
    text = (head + "".join(f"{v} {v + 1} {10**9 - v}\n" for v in range(30_000))).encode()
    program = printing_program(text)
    assert len(program) < 5000
    assert printed_by(program) == text


def test_hack_prints_the_finding_or_says_why_not(tmp_path):
    write(tmp_path, {"sol.py": "print(1)", "answer": "2"})
    irregular = random.Random(1).randbytes(100_000).hex() + "\n"
    for text, code in (("7 " * 50_000 + "\n", 0), (irregular, 2)):
        write(tmp_path, {"given": text})
        assert "duipai hack" in duipai(tmp_path, "shrink", "--input", "given", "--answer", "answer").out
        result = duipai(tmp_path, "hack")
        assert result.code == code
        assert "too irregular" in result.err if code else printed_by(result.out) == text.encode()


def test_bash_completes_commands_and_flags(tmp_path):
    script = duipai(tmp_path, "completion", "bash").out
    script += '\nCOMP_WORDS=(duipai run --tol); COMP_CWORD=2; _shtab_duipai; echo "${COMPREPLY[@]}"'
    assert subprocess.run(["bash"], input=script, capture_output=True, text=True).stdout == "--tolerance\n"
