import pytest
from commands import duipai, write
from packages import FIRST, GENERATOR, RIGHT

from harness.judging.compare import comparison
from harness.model.arguments import SEEDS_ALIKE, with_numbers
from harness.model.rules import Rules

QUICK = "--json", "--jobs", "1", "--shrink-time", "2", "--seed", "1", "--plain"
FILES = {"gen.py": GENERATOR.replace("int(sys.argv[1])", "3"), "brute.py": RIGHT, "fast.py": FIRST}


def run(folder, files, *flags):
    return duipai(write(folder, FILES | files), "run", *QUICK, "--cases", "200", *flags)


@pytest.mark.parametrize(
    ("rules", "answer", "output", "is_same"),
    [
        ({"absolute_tolerance": 1e-6}, b"1000000.0", b"1000000.1", False),
        ({"absolute_tolerance": 1e-6}, b"0.0", b"1e-6", True),
        ({"relative_tolerance": 1e-6}, b"1000000", b"1000001", True),
        ({"relative_tolerance": 1e-6}, b"0.0", b"1e-7", False),
        ({"relative_tolerance": 1e-6, "absolute_tolerance": 1e-6}, b"0.0", b"1e-7", True),
        ({"tolerance": 1e-6}, b"1000000", b"1000001", False),
        ({"compare": "ignore-case", "same_spacing": True}, b"a b\n", b"A b\n", True),
        ({"compare": "ignore-case", "same_spacing": True}, b"a b\n", b"a  b\n", False),
    ],
)
def test_comparison(rules, answer, output, is_same):
    assert comparison(Rules(**rules))(answer, output) is is_same


def test_a_range_gives_all_its_numbers_and_no_other():
    drawn = {with_numbers(["n={-3..40}"], SEEDS_ALIKE * step)[0] for step in range(5000)}
    assert drawn == {f"n={n}" for n in range(-3, 41)}


def test_a_generator_with_a_range_is_shrunk_to_a_small_argument(tmp_path):
    fast = "n = int(input()); print(max(map(int, input().split())) + (n >= 4))"
    result = run(
        tmp_path, {"gen.py": GENERATOR, "fast.py": fast}, "--gen", "gen.py {3..6}", "--shrink-time", "9"
    )
    assert result.shrunk.split()[0] == "4"


def test_a_kattis_checker_gets_its_flags_last_and_an_empty_folder(tmp_path):
    judge = """
        import os, sys
        given, answer, feedback, flag = sys.argv[1:]
        assert flag == "strict" and not os.listdir(feedback)
        is_right = sys.stdin.read().split() == open(answer).read().split()
        open(feedback + "judgemessage.txt", "a").write("fine" if is_right else "too small")
        sys.exit(42 if is_right else 43)
    """
    result = run(tmp_path, {"v/main.py": judge}, "--protocol", "kattis", "--checker", "v strict")
    assert result.finding["comment"] == "too small"


@pytest.mark.parametrize(("second", "code"), [("int(x) - 1", 0), ("0", 1)])
def test_a_second_pass(tmp_path, second, code):
    judge = """
        import sys
        (step, x), said, feedback = open(sys.argv[1]).read().split(), input(), sys.argv[3]
        if step == "send":
            open(feedback + "secret", "w").write(x)
            open(feedback + "nextpass.in", "w").write(f"receive {said.split()[0]}\\n")
        sys.exit(42 if step == "send" or said == open(feedback + "secret").read() else 43)
    """
    files = {
        "gen.py": "import random; print('send', random.randint(1, 99))",
        "fast.py": f"step, x = input().split(); print(int(x) + 1 if step == 'send' else {second})",
        "v.py": judge,
    }
    result = duipai(
        write(tmp_path, files), "run", *QUICK, "--cases", "20", "--protocol", "kattis", "--checker", "v.py"
    )
    assert result.code == code, result.err


@pytest.mark.parametrize(
    ("fast", "score", "code"), [(RIGHT, "0.0", 0), (FIRST, "0.5", 1), (FIRST, "oops", 2)]
)
def test_a_cms_checker(tmp_path, fast, score, code):
    judge = f"""
        import sys
        given, answer, output = (open(path).read().split() for path in sys.argv[1:])
        assert answer[0] in given
        print("translate:success", file=sys.stderr)
        print(1.0 if output == answer else "{score}")
    """
    result = run(tmp_path, {"c.py": judge, "fast.py": fast}, "--protocol", "cms", "--checker", "c.py")
    assert result.code == code, result.err


def test_an_interactor_that_draws_its_own_secret_is_repeated(tmp_path):
    files = {
        "judge.py": "import random, sys; x = random.randint(1, 30); print(x, flush=True); sys.exit(input() != str(x))",
        "fast.py": "print(min(29, int(input())))",
    }
    result = duipai(write(tmp_path, files), "run", *QUICK, "--cases", "1000", "--interactor", "judge.py")
    assert result.finding["verdict"] == "wrong-answer"
    assert [duipai(tmp_path, "repro").code for _ in range(2)] == [1, 1]


def test_a_function_is_linked_with_the_grader_beside_it(tmp_path):
    files = {
        "gen.py": FILES["gen.py"],
        "brute.py": RIGHT,
        "fast.c": "int best(int a, int b, int c) { return a > b ? a : b; }",
        "grader.c": """
            #include <stdio.h>
            int best(int, int, int);
            int main() { int n, a, b, c; scanf("%d%d%d%d", &n, &a, &b, &c); printf("%d", best(a, b, c)); }
        """,
    }
    assert duipai(write(tmp_path, files), "run", *QUICK, "--cases", "99").finding["verdict"] == "wrong-answer"


def test_a_missing_testlib_says_where_to_put_it(tmp_path):
    result = run(tmp_path, {"c.cpp": '#include "testlib.h"\nint main() {}'}, "--checker", "c.cpp")
    assert result.code == 2 and f"testlib.h: save it in {tmp_path}" in result.err
