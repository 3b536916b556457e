"""Inputs that are too much for the brute force or the generator blame nobody, and hide nothing."""

from commands import duipai, write
from duipai import stress
from summing import BRUTE, READ

SAMPLE = {"samples/1.in": "3\n1 2 3\n", "samples/1.ans": "6\n"}
SUM_C = '#include <stdio.h>\nint main() {{ int n, x, s = 0; scanf("%d", &n); {} printf("%d", s); }}'
ADDS = 'while (n--) scanf("%d", &x), s += x;'
UNDEFINED = "volatile int big = 2147483647; big += {};"


def search(folder, files, *flags):
    return duipai(write(folder, files), "run", "--json", "--seed", 1, *flags)


def test_a_reference_that_overflows_on_an_inferred_input_blames_nobody(tmp_path):
    overflows = 'while (n--) scanf("%d", &x), s += x > 100 ? x * 100000000 : x;'
    files = SAMPLE | {"brute.c": SUM_C.format(overflows)}
    files["fast.py"] = READ + "print(sum(x * 10**8 if x > 100 else x for x in a))"
    result = search(tmp_path, files, "--cases", 1200)
    assert (result.code, result.json["leads"]) == (0, [])
    assert result.json["problems"][0]["families"]["inferred"]["cases"]


def test_a_reference_that_always_has_undefined_behaviour_still_judges(tmp_path):
    files = {
        "brute.c": SUM_C.format(UNDEFINED.format("n") + ADDS),
        "fast.py": READ + "print(sum(a) + (n == 2))",
    }
    assert search(tmp_path, SAMPLE | files, "--cases", 1000).finding["family"] == "inferred"


def test_no_lead_comes_of_a_steered_input_that_the_reference_refuses(tmp_path):
    files = {
        "gen.py": "from random import randint\nprint(2, randint(1, 10**9), randint(1, 10**9))",
        "brute.py": "n, a, b = map(int, input().split()); print(a // abs(a - b))",
        "fast.c": SUM_C.format('scanf("%d %d", &n, &x); s = n / (n > x ? n - x : x - n);'),
    }
    result = search(tmp_path, files, "--cases", 1500)
    assert [lead for lead in result.json["leads"] if "sanitizers" in lead["reason"]] == []


def test_a_generator_that_grows_with_its_seed_is_given_small_ones(tmp_path):
    files = {
        "gen.py": "import sys\nn = 3 if int(sys.argv[1]) < 10**5 else 50\nprint(n)\nprint(sys.argv[1], *[1] * (n - 1))",
        "brute.py": READ + "assert n < 20; print(sum(a))",
        "fast.py": READ + "print(sum(a) + (a[0] == 70))",
    }
    assert search(tmp_path, files, "--time", 60).shrunk.split()[1] == "70"


def test_a_reference_that_is_slow_to_start_still_judges_inferred_inputs(tmp_path):
    table = "import time\nend = time.process_time() + 0.3\nwhile time.process_time() < end: pass\n"
    files = {"brute.py": table + BRUTE, "fast.py": READ + "print(sum(a) + (a not in ([1, 2, 3], [9])))"}
    files |= {"samples/2.in": "1\n9\n", "samples/2.ans": "9\n"}
    assert search(tmp_path, SAMPLE | files, "--cases", 10, "--shrink-time", 0).finding["family"] == "inferred"


def test_a_search_that_can_judge_no_input_ends_in_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr("harness.search.loop.OVERTIME_SECONDS", 0.5)
    write(tmp_path, SAMPLE | {"brute.py": "raise ValueError", "fast.py": BRUTE})
    monkeypatch.chdir(tmp_path)
    assert "no input that was made could be judged" in stress(cases=100).message
