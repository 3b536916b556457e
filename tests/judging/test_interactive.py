"""The problem: guess a number up to 100 in seven questions."""

import pytest
from commands import duipai, write
from summing import CPP_HEAD

GEN = "import random; print(random.randint(1, 100))"
INTERACTOR = """
import sys
secret = int(open(sys.argv[1]).read())
for _ in range(7):
    line = sys.stdin.readline()
    if not line: break
    print("=" if int(line) == secret else "<" if secret < int(line) else ">", flush=True)
    if int(line) == secret: sys.exit(%d if not sys.stdin.read().strip() else %d)
print("not guessed", file=sys.stderr); sys.exit(%d)
"""
SEARCH = """
low, high = %d, 100
while True:
    middle = (low + high) // 2
    print(middle, flush=True)
    reply = input()
    if reply == "=": break
    low, high = (low, middle - 1) if reply == "<" else (middle + 1, high)
"""
SEARCH_CPP = (
    CPP_HEAD
    + "int l = 1, h = 100; int main() { for (char c;;) { int m = (l + h) / 2; cout << m << endl; cin >> c; if (c == '=') break; c == '<' ? h = m - 1 : l = m + 1; } }"
)
TESTLIB, KATTIS = INTERACTOR % (0, 1, 1), INTERACTOR % (42, 43, 43)


def interact(folder, files, *flags):
    write(folder, {"gen.py": GEN, "judge.py": TESTLIB} | files)
    return duipai(folder, "run", "--json", "--seed", 1, "--cases", 600, "--interactor", "judge.py", *flags)


@pytest.mark.parametrize(
    ("judge", "protocol"), [(TESTLIB, "testlib"), (KATTIS, "kattis")], ids=["testlib", "kattis"]
)
def test_right_and_wrong_solutions(tmp_path, judge, protocol):
    files = {"judge.py": judge, "a.py": SEARCH % 1, "b.cpp": SEARCH_CPP, "c.py": SEARCH % 3}
    result = interact(
        tmp_path, files, "--protocol", protocol, "--fast", "a.py", "--fast", "b.cpp", "--fast", "c.py"
    )
    assert (result.finding["solver"], result.finding["verdict"], result.shrunk) == (
        "c.py",
        "wrong-answer",
        "1\n",
    )
    assert {result.ran_as[name] for name in ("a.py", "b.cpp", "judge.py")} == {"reset"}
    again = duipai(tmp_path, "repro")
    assert again.code == 1
    assert "> 51\n< <\n> 26\n" in again.out
    assert "not guessed" in again.out


@pytest.mark.parametrize(
    ("solution", "verdict"),
    [
        ("while True: print(0, flush=True); input()", "wrong-answer"),
        ("print(0, flush=True); input(); 1 / 0", "runtime-error"),
        ("input()", "timeout"),
    ],
    ids=["rejected, then dies on end of file", "dies, then is rejected", "both wait"],
)
def test_the_first_failure_decides(tmp_path, solution, verdict):
    result = interact(tmp_path, {"fast.py": solution}, "--time-limit", 0.3, "--shrink-time", 0.1)
    assert result.finding["verdict"] == verdict


def test_a_solution_that_never_reads_is_blamed(tmp_path):
    judge = "import sys\nfor line in sys.stdin: print('x' * 20, flush=True)\nexit(1)"
    result = interact(
        tmp_path, {"judge.py": judge, "fast.py": "for _ in range(100_000): print(0)"}, "--shrink-time", 0.1
    )
    assert result.finding["solver"] == "fast.py"


def test_an_interactors_crash_is_its_own(tmp_path):
    result = interact(tmp_path, {"judge.py": "input(); 1 / 0", "fast.py": SEARCH % 1})
    assert result.code == 2
    assert "the interactor judge.py failed: ZeroDivisionError" in result.json["message"]


def test_a_solution_that_seldom_fails_is_flaky(tmp_path):
    counter = repr(str(tmp_path / "runs"))
    once = (
        f"log = open({counter}, 'a'); bad = log.tell() == 30; log.write('x'); log.close()\nif bad: exit()\n"
    )
    assert interact(tmp_path, {"fast.py": once + SEARCH % 1}, "--jobs", 1).finding["verdict"] == "flaky"


def test_an_unread_last_word_is_no_fault(tmp_path):
    judge = "import sys, time\nright = input() == 'hi'; time.sleep(0.005); print('bye', flush=True); exit(not right)"
    assert interact(tmp_path, {"judge.py": judge, "fast.py": "print('hi')"}, "--cases", 10).code == 0


def test_words_left_unread_do_not_reach_the_next_dialogue(tmp_path):
    judge = "print('hi', flush=True); right = input() == 'hi'; print('bye', flush=True); exit(not right)"
    holds_the_pipe = (
        "import subprocess, time\nprint(input(), flush=True); time.sleep(0.02)\n"
        "subprocess.Popen(['sleep', '9'], stdout=subprocess.DEVNULL, start_new_session=True)"
    )
    result = interact(tmp_path, {"judge.py": judge, "fast.py": holds_the_pipe}, "--cases", 10)
    assert (result.code, result.json["problems"][0]["notes"]) == (0, [])
