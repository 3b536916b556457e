"""The problem here has many right answers: print any index of the largest number."""

import pytest
from commands import duipai, write
from summing import CPP_HEAD, GEN, READ, run

FIRST = READ + "print(a.index(max(a)))"
LAST = READ + "print(n - 1 - a[::-1].index(max(a)))"
WRONG = READ + "print(a.index(max(a[:2])))"
TESTLIB_CPP = (
    CPP_HEAD
    + """int main(int, char **v) {
    ifstream in(v[1]), out(v[2]); int n, k; in >> n; vector<int> a(n); for (int &x : a) in >> x;
    if (!(out >> k) || k < 0 || k >= n) return 2;
    if (a[k] < *max_element(a.begin(), a.end())) return cerr << "not the largest", 1;
}"""
)
TESTLIB = """
import sys
a = list(map(int, open(sys.argv[1]).read().split()))[1:]
if a[int(open(sys.argv[2]).read())] < max(a): sys.exit("not the largest")
"""
KATTIS = """
import sys
a = list(map(int, open(sys.argv[1]).read().split()))[1:]
if a[int(input())] == max(a): sys.exit(42)
open(sys.argv[3] + "judgemessage.txt", "w").write("not the largest"); sys.exit(43)
"""
TIES = GEN.replace("99", "3")


@pytest.mark.parametrize(
    ("name", "text", "flags"),
    [("c.cpp", TESTLIB_CPP, []), ("c.py", TESTLIB, []), ("c.py", KATTIS, ["--protocol", "kattis"])],
    ids=["testlib-cpp", "testlib-python", "kattis"],
)
@pytest.mark.parametrize("with_brute", [True, False])
def test_a_checker_decides(tmp_path, name, text, flags, with_brute):
    write(
        tmp_path,
        {"gen.py": TIES, name: text, "fast.py": LAST, "bad.py": WRONG}
        | ({"brute.py": FIRST} if with_brute else {}),
    )
    common = ["run", "--json", "--seed", 1, "--cases", 200, "--checker", name, *flags]
    right = duipai(tmp_path, *common)
    assert (right.code, right.ran_as[name]) == (0, "reset")
    result = duipai(tmp_path, *common, "--fast", "bad.py")
    assert (result.finding["comment"], result.shrunk) == ("not the largest", "3\n1 1 2\n")
    assert duipai(tmp_path, "repro").code == 1
    write(tmp_path, {"bad.py": LAST})
    assert duipai(tmp_path, "repro").code == 0


@pytest.mark.parametrize(
    ("checker", "flags", "message"),
    [
        ("1 / 0", [], "the checker c.py failed: ZeroDivisionError"),
        ("exit(3)", [], "the checker c.py failed: exit code 3"),
        ("exit(1)", [], "it rejects the reference's own answer"),
        ("exit(42)", [], "pass --protocol kattis"),
        ("pass", ["--protocol", "kattis"], "the checker c.py failed: exit code 0"),
    ],
)
def test_a_checkers_failure_is_not_the_solutions(tmp_path, checker, flags, message):
    result = run(tmp_path, {"brute.py": FIRST, "fast.py": LAST, "c.py": checker}, "--checker", "c.py", *flags)
    assert result.code == 2
    assert message in result.json["message"]


def test_a_checker_that_needs_the_answer_says_so(tmp_path):
    checker = "import sys\nexit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"
    write(tmp_path, {"gen.py": GEN, "fast.py": FIRST, "c.py": checker})
    assert "needs a reference" in duipai(tmp_path, "run", "--checker", "c.py").err


def test_points_are_held_against_the_references(tmp_path):
    checker = TESTLIB.replace(
        TESTLIB.splitlines()[-1],
        "print('points', a[int(open(sys.argv[2]).read())], file=sys.stderr); exit(7)",
    )
    assert (
        run(
            tmp_path, {"brute.py": FIRST, "fast.py": LAST, "c.py": checker}, "--checker", "c.py", cases=30
        ).code
        == 0
    )
    assert run(tmp_path, {"brute.py": FIRST, "fast.py": WRONG}, "--checker", "c.py").shrunk == "3\n1 1 2\n"


def test_a_function_in_the_declaration_is_a_checker(tmp_path):
    declaration = """
        from harness.inputs import declare
        def check(given, output, answer):
            a = list(map(int, given.split()))[1:]
            print("chatter")
            return a[int(output)] == max(a) or "not the largest"
        @declare(checker=check)
        def largest(f):
            f.array("a", f.integer("n", 1, 100, brute=6), 1, 9)
    """
    write(tmp_path, {"generators/top.py": declaration, "solvers/top/fast.py": LAST, "bad.py": WRONG})
    assert duipai(tmp_path, "run", "--cases", 300).code == 0
    result = duipai(tmp_path, "run", "top", "--json", "--fast", "bad.py")
    assert (result.finding["comment"], result.shrunk) == ("not the largest", "3\n1 1 2\n")


@pytest.mark.parametrize(("valid", "invalid"), [(0, 3), (42, 43)])
def test_a_validator_checks_generated_inputs(tmp_path, valid, invalid):
    files = {"brute.py": FIRST, "fast.py": FIRST, "v.py": READ + f"exit({valid} if n <= 8 else {invalid})"}
    assert run(tmp_path, files, "--validator", "v.py").json["cases"] == 300
    result = run(tmp_path, files | {"gen.py": GEN.replace("8", "9")}, "--validator", "v.py")
    assert result.code == 2
    assert "the validator v.py rejects an input from the generator gen.py" in result.json["message"]
