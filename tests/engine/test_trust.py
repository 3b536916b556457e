"""A run that checked nothing is never green."""

import pytest
from commands import duipai, write
from summing import BRUTE, GEN, READ, run

BROKEN = {
    "generator raises": ({"gen.py": "1 / 0"}, "the generator gen.py failed: ZeroDivisionError"),
    "generator is silent": ({"gen.py": "pass"}, "the generator gen.py failed: it printed nothing"),
    "reference raises": (
        {"brute.py": READ + "a[1]; print(sum(a))"},
        "the reference brute.py failed: IndexError",
    ),
    "reference is random": (
        {"brute.py": "import os; print(os.urandom(8).hex())"},
        "the reference brute.py failed: it gives different answers",
    ),
    "python syntax": ({"fast.py": "print("}, "fast.py does not compile: SyntaxError"),
    "c syntax": ({"brute.c": "int main( {"}, "brute.c does not compile"),
    "both silent": ({"brute.py": READ, "fast.py": READ}, "brute.py and fast.py printed nothing"),
    "all silent": ({"gen.py": "", "brute.py": "print(1)", "fast.py": "print(1)"}, "gen.py printed nothing"),
    "two solutions": ({"sol.py": BRUTE}, "could be fast.py or sol.py; say which with --fast"),
    "outside file": (
        {"fast.py": "import sys; sys.stdin = open('/etc/passwd'); print(1)"},
        "fast.py reads /etc/passwd",
    ),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_part_is_named(tmp_path, name):
    files, message = BROKEN[name]
    result = run(tmp_path, {"fast.py": BRUTE} | files)
    assert (result.code, result.json["status"]) == (2, "error")
    assert message in result.json["message"]
    assert message in result.err


def test_the_input_that_breaks_the_reference_is_kept(tmp_path):
    result = run(tmp_path, {"fast.py": BRUTE, "brute.py": READ + "a[1]; print(sum(a))"})
    assert "reports/broken/" in result.json["message"]
    assert next((tmp_path / "reports" / "broken").iterdir()).read_text().startswith("1\n")


def test_one_input_for_ever_is_pointed_out(tmp_path):
    result = run(tmp_path, {"gen.py": "print(1); print(5)", "fast.py": BRUTE})
    assert (result.code, result.json["distinct"]) == (0, 1)
    assert "Only 1 distinct input in 50 cases" in duipai(tmp_path, "run", "--cases", 50).out


def test_one_answer_throughout_is_pointed_out(tmp_path):
    write(tmp_path, {"gen.py": GEN, "brute.py": "print('No')", "fast.py": "print('No')"})
    assert "Nearly one answer throughout: every case gave “No”" in duipai(tmp_path, "run", "--cases", 50).out


def test_a_hang_is_found_however_short_the_search(tmp_path):
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "fast.py": "while True: pass"})
    result = duipai(tmp_path, "run", "--json", "--time", 0.01, "--time-limit", 0.3, "--shrink-time", 0)
    assert result.finding["verdict"] == "timeout"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run"], "there is no generator"),
        (["rnu"], "did you mean run?"),
        (["run", "chian"], "did you mean chain?"),
        (["run", "--time", "soon"], "'soon' is not a time"),
        (["run", "--cases", "0"], "'0' is not an integer from 1"),
        (["run", "--time-limit", "nan"], "the time limit nan is not a number"),
        (["run", "chain", "--fast", "absent.cpp"], "absent.cpp: no such file"),
        (["run", "chain", "--tolerance", "1e-6", "--compare", "exact"], "cannot go with"),
        (["repro"], "there is no saved finding"),
        (["shrink", "chain", "--input", "absent"], "absent: No such file"),
    ],
)
def test_usage_errors(tmp_path, words, message):
    result = duipai(tmp_path, *words, "--json")
    assert (result.code, result.json["status"]) == (2, "error")
    assert message in result.json["message"]
