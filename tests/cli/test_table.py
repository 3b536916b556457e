import csv

import pytest
from commands import duipai, write


def test_grid_marks_differences_and_limits(workspace):
    result = duipai(workspace, "table", "a=2..3", "b=-1,3..4", "--against", "carry")
    assert result.code == 1
    assert [line.split() for line in result.out.splitlines()[1:4]] == [
        ["a\\b", "-1", "3", "4"],
        ["2", "·", "5", "6"],
        ["3", "·", "6", "7≠8"],
    ]
    assert "a=3, b=4" in result.out


def test_one_range_and_array_elements(tmp_path):
    result = duipai(tmp_path, "table", "nim", "a[0]=2", "a[1]=0..4:2", "--against", "fast")
    assert result.code == 0
    assert [line.split() for line in result.out.splitlines()[2:5]] == [
        ["0", "Yes"],
        ["2", "No"],
        ["4", "Yes"],
    ]


def test_programs_text_stays_text(loose):
    answers = ["-3", "-1.5e3", "=1+1", "@x", "-2+3", "[red]a,\x1bb"]
    write(loose, {"brute.py": f"print({answers!r}[int(input())])\n"})
    words = "table", "i=0..5", "--template", "{i}"
    rows = list(csv.reader(duipai(loose, *words, "--csv").out.splitlines()))
    assert [row[1] for row in rows] == ["brute.py", "-3", "-1.5e3", "'=1+1", "'@x", "'-2+3", "[red]a,\\x1bb"]
    assert "[red]a,\\x1bb" in duipai(loose, *words).out


def test_a_slow_brute_force_is_no_difference(workspace):
    source = "a, b = map(int, input().split())\nwhile a > 2: pass\nprint(a + b)\n"
    write(workspace, {"solvers/sum/brute.py": source})
    result = duipai(workspace, "table", "a=1..50", "b=0", "--against", "brute", "--time-limit", 0.3)
    assert result.code == 2
    assert "48 cells without an answer" in result.out
    assert "agree on 2 cells" in result.out


def test_a_crash_is_a_difference(workspace):
    write(workspace, {"solvers/sum/fast.py": "a, b = map(int, input().split())\nprint(a * a // a + b)\n"})
    result = duipai(workspace, "table", "a=-1..1", "--against", "fast")
    assert result.code == 1
    assert "ZeroDivisionError" in result.out


def test_checker_and_validator_are_heeded(loose):
    checker = (
        "import sys\nout, ans = (int(open(name).read()) for name in sys.argv[2:4])\nsys.exit(out < ans)\n"
    )
    write(loose, {"check.py": checker, "valid.py": "assert input() != '3 3'\n"})
    flags = "--template", "{a} {b}", "--against", "fast", "--checker", "check.py", "--validator", "valid.py"
    result = duipai(loose, "table", "a=3..4", "b=3..4", *flags)
    assert result.code == 0, result.out + result.err
    assert "agree on 3 cells" in result.out


def test_silence_is_not_agreement(loose):
    write(loose, {"brute.py": "input()\n", "fast.py": "input()\n"})
    assert duipai(loose, "table", "a=1..2", "--template", "{a}", "--against", "fast").code == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nim"], "nim has n, a[0]"),
        (["nim", "m=1..2"], "no parameter named 'm'"),
        (["nim", "n=3..1"], "is empty"),
        (["nim", "n=1-3"], "is not a range"),
        (["nim", f"n=1..{10**30}"], "at most 10,000"),
        (["nim", "n=-3..0"], "every cell is outside"),
        (["nim", "n=1,2", "a[0]=1,2", "a[1]=1,2"], "one or two ranges"),
        (["n=1..3"], "--template '{n}'"),
        (["n=1..3", "--template", "{m}"], "{m} has no values"),
    ],
)
def test_mistakes_are_named(loose, words, message):
    result = duipai(loose, "table", *words)
    assert (result.code, result.out) == (2, "")
    assert message in result.err
