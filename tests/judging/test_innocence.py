"""A correct program is not blamed, and a green result has checked something."""

import os
import shutil
import subprocess
import sys

import pytest
from commands import DUIPAI, duipai, write
from summing import BRUTE, GEN, READ, WRONG, run

OUTPUT, ANSWER = (f"open(sys.argv[{number}]).read().split()" for number in (2, 3))
SAME = f"import sys\nsame = {OUTPUT} == {ANSWER}\n"
DECLARATION = """
from duipai import declare
@declare(time_limit=1)
def total(f):
    f.array("a", f.integer("n", 1, 2000), 1, 99)
"""


@pytest.mark.parametrize(
    "checker",
    [
        "def check(given, output, answer): return False",
        "print('fine')",
        f"{SAME}int({OUTPUT}[0]); print('对' if same else '错')",
    ],
)
def test_a_checker_that_accepts_junk_is_an_error(tmp_path, checker):
    result = run(tmp_path, {"fast.py": BRUTE, "c.py": checker}, "--checker", "c.py", cases=20)
    assert (result.code, "c.py accepts junk" in result.json["message"]) == (2, True)


@pytest.mark.parametrize(
    "verdict",
    [
        "print('ok' if same else 'partially correct (0)', file=sys.stderr)",
        "print(1.0 if same else 0.0)",
        "print('AC' if same else 'WA')",
        "print(same)",
    ],
)
def test_a_checker_that_always_exits_with_0_is_understood(tmp_path, verdict):
    files = {"c.py": SAME + verdict, "fast.py": BRUTE.replace("(sum(a))", "(' ', sum(a))")}
    assert run(tmp_path, files, "--checker", "c.py", cases=50).code == 0
    assert run(tmp_path, {"fast.py": WRONG}, "--checker", "c.py").finding["verdict"] == "wrong-answer"


def test_an_interactors_points_are_held_against_the_references(tmp_path):
    judge = "import sys; said = input(); print('points', 100, file=sys.stderr); exit(7)"
    files = {"judge.py": judge, "brute.py": "print('good')", "fast.py": "print('good')"}
    assert "accepts junk" in run(tmp_path, files, "--interactor", "judge.py", cases=3).json["message"]
    files["judge.py"] = judge.replace("100", "100 if said == 'good' else 5")
    assert run(tmp_path, files, "--interactor", "judge.py", cases=3).code == 0
    files["fast.py"] = "print('poor')"
    assert run(tmp_path, files, "--interactor", "judge.py", "--shrink-time", 0).code == 1


def test_programs_that_never_read_the_case_have_not_agreed(tmp_path):
    result = run(tmp_path, dict.fromkeys(("brute.py", "fast.py"), "print(sum([1, 2, 3]))"))
    assert (result.code, "never read the input" in result.json["message"]) == (2, True)


def test_a_short_time_is_stretched_to_some_cases(tmp_path):
    write(tmp_path, {"gen.py": GEN, "brute.py": "import time; time.sleep(0.05)\n" + BRUTE, "fast.py": BRUTE})
    assert duipai(tmp_path, "run", "--json", "--time", 0.01).json["cases"] >= 10


def test_a_file_that_a_judge_lacks_is_not_made(tmp_path):
    fast = "import os, sys\nif os.path.exists('input.txt'): sys.stdin = open('input.txt'); print('debug')\n"
    assert run(tmp_path, {"fast.py": fast + BRUTE, "input.txt": "1\n1\n"}, cases=20).code == 0


@pytest.mark.skipif(not shutil.which("taskset"), reason="needs taskset")
def test_a_thread_that_waits_for_a_core_is_not_slow(tmp_path):
    work = "def main():\n    while time.thread_time() < 0.2: pass\n    print(sum(a))\n"
    fast = "import threading, time\n" + READ + work + "threading.Thread(target=main).start()"
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "fast.py": fast})
    pinned = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    spin = [*pinned, sys.executable, "-c", "while True: pass"]
    loops = [subprocess.Popen(spin, start_new_session=True) for _ in range(8)]
    try:
        command = [*pinned, DUIPAI, "run", "--cases", "1", "--jobs", "1", "--time-limit", "0.3"]
        assert subprocess.run(command, cwd=tmp_path).returncode == 0
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def test_a_damaged_build_is_made_again(tmp_path):
    fast = '#include <stdio.h>\nint main() { int n, x, s = 0; scanf("%d", &n); while (n--) scanf("%d", &x), s += x; printf("%d", s); }'
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "fast.c": fast})
    for _ in range(2):
        assert duipai(tmp_path, "run", "--cases", 5, env={"DUIPAI_CACHE": str(tmp_path / "cache")}).code == 0
        (program,) = (path for path in tmp_path.glob("cache/*/*/program") if path.stat().st_size > 6000)
        os.truncate(program, 6000)


def test_a_relative_search_path_holds(tmp_path):
    write(
        tmp_path, {"t/gen.py": GEN, "t/brute.py": BRUTE, "t/fast.py": "from mine import *", "mine.py": BRUTE}
    )
    assert duipai(tmp_path, "run", "t", "--cases", 20, env={"PYTHONPATH": "."}).code == 0


@pytest.mark.skipif(not shutil.which("javac"), reason="needs javac")
def test_java_prints_utf_8_and_points_in_any_locale(tmp_path):
    java = 'public class Main { public static void main(String[] a) { System.out.printf("是 %.1f", 0.5); } }'
    write(tmp_path, {"gen.py": "print(1)", "brute.py": "print('是 0.5')", "fast.java": java})
    variables = {"LC_ALL": "C", "JAVA_TOOL_OPTIONS": "-Duser.language=de"}
    assert duipai(tmp_path, "run", "--cases", 3, env=variables).code == 0


def test_a_testlib_option_does_not_swallow_the_seed(tmp_path):
    gen = "# testlib\nimport sys; assert sys.argv[-1] == '-sorted'; print(1); print(int(sys.argv[2]))"
    result = run(tmp_path, {"gen.py": gen, "fast.py": BRUTE}, "--gen", "gen.py 10 -sorted", cases=20)
    assert (result.code, result.json["distinct"]) == (0, 20)


def test_a_samples_typo_blames_no_solver(tmp_path):
    files = {
        "generators/total.py": DECLARATION,
        "solvers/total/brute.py": BRUTE,
        "solvers/total/fast.py": BRUTE,
    }
    write(
        tmp_path,
        files | {"solvers/total/samples/1.in": "20\n" + "2 " * 20, "solvers/total/samples/1.ans": "04"},
    )
    result = duipai(tmp_path, "run", "--cases", 20)
    assert (result.code, "1.ans" in result.err, "fast.py gives the same answer" in result.err) == (
        2,
        True,
        True,
    )


def test_a_mended_sample_closes_its_finding(tmp_path):
    files = {
        "generators/total.py": DECLARATION,
        "solvers/total/brute.py": READ + "assert n < 20; print(sum(a))",
    }
    write(
        tmp_path, files | {"solvers/total/fast.py": BRUTE, "solvers/total/samples/1.in": "20\n" + "2 " * 20}
    )
    for answer, code in (("4", 1), ("40", 0)):
        write(tmp_path, {"solvers/total/samples/1.ans": answer})
        assert [duipai(tmp_path, *words).code for words in (["run", "--cases", 20], ["repro"])] == [code] * 2


def test_being_slow_against_a_limit_that_nobody_stated_is_a_lead(tmp_path):
    slow = "import time\n" + READ + "while time.process_time() < 2.2: pass\nprint(sum(a))"
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "fast.py": slow})
    result = duipai(tmp_path, "run", "--json", "--jobs", 1, "--cases", 1)
    assert (result.code, [lead["verdict"] for lead in result.json["leads"]]) == (0, ["timeout"])


def test_limits_reaches_the_most_cases_and_asks_a_fast_reference(tmp_path):
    many = DECLARATION.replace(
        "    f.array", '    for _ in f.cases("t", 1, 3000, total={"n": 3000}):\n        f.array'
    )
    every = "import sys\nt, *rest = map(int, sys.stdin.read().split())\n"
    solvers = {
        "brute": "print(t)",
        "fast": "print(t % 3000)",
        "large": "print(t + (len(rest) > 1500 and t == 1))",
    }
    write(tmp_path, {f"solvers/total/{name}.py": every + text for name, text in solvers.items()})
    few = dict.fromkeys(("dense", "sparse", "equal", "sorted", "reversed", "extreme", "special", "runs"), 0)
    write(tmp_path, {"generators/total.py": many.replace("time_limit=1", f"weights={few}")})
    result = duipai(tmp_path, "limits", "--json", "--shrink-time", 0)
    assert {each["solver"] for each in result.json["findings"]} == {"fast.py", "large.py"}


def test_a_table_asks_the_checker_as_run_does(tmp_path):
    checker = "import sys; exit('  ' in open(sys.argv[2]).read())"
    write(tmp_path, {"brute.py": BRUTE, "fast.py": READ + "print(' ', sum(a))", "c.py": checker})
    words = ["table", "x=1..3", "--template", r"1\n{x}", "--against", "fast"]
    assert [duipai(tmp_path, *words, *flags).code for flags in ([], ["--checker", "c.py"])] == [0, 1]


def test_a_table_is_audited(tmp_path):
    leaky = (
        "import collections\n"
        + READ
        + "names = collections.__all__; names.append('x'); print(a[0] * names.count('x'))"
    )
    write(tmp_path, {"brute.py": leaky})
    result = duipai(tmp_path, "table", "x=1..6", "--template", r"1\n{x}", "--csv")
    assert result.out.split()[1:] == [f"{x},{x}," for x in range(1, 7)]


def test_odd_spaces_in_a_pasted_input_are_spaces(tmp_path):
    write(tmp_path, {"brute.py": BRUTE, "fast.py": WRONG, "hack.txt": "3\n5\xa01\u30005\n"})
    assert duipai(tmp_path, "shrink", "--input", "hack.txt", "--json").shrunk.isascii()
