"""Each source finds what the ordinary inputs miss, in a default run."""

import pytest
from commands import duipai, write
from duipai import DuipaiError, stress
from summing import BRUTE, GEN, READ

WIDE = GEN.replace("99", "10**9")
SUM_C = '#include <stdio.h>\nint main() {{\n int n, x; long long s = 0; scanf("%d", &n);\n {}\n printf("%lld", s); }}'
ADDS = 'while (n--) scanf("%d", &x), s += x;'


def search(folder, files, *flags):
    write(folder, {"brute.py": BRUTE} | files)
    return duipai(folder, "run", "--json", "--seed", 1, "--time", 60, *flags)


def declared(body, files):
    declaration = f"from duipai import declare\n@declare(time_limit=2)\ndef total(f):\n    {body}\n"
    files = files if "brute.c" in files else {"brute.py": BRUTE} | files
    return {"generators/total.py": declaration} | {
        f"solvers/total/{name}": text for name, text in files.items()
    }


def test_steering_makes_ties_and_says_that_they_are_unusual(tmp_path):
    finding = search(tmp_path, {"gen.py": WIDE, "fast.py": READ + "print(sum(set(a)))"}).finding
    assert (finding["family"], finding["validity"]) == ("steered", "generator")
    assert "has equal values, which" in finding["remarks"][0]
    assert duipai(tmp_path, "run", "--plain", "--cases", 3000).code == 0


def test_a_steered_failure_that_looks_ordinary_is_preferred(tmp_path):
    result = search(tmp_path, {"gen.py": WIDE, "fast.py": READ + "print(sum(a) + (n > 2 and max(a) < 100))"})
    assert (result.finding["remarks"], sorted(result.shrunk.split())) == ([], ["1", "2", "3", "3"])


def test_a_steered_case_that_breaks_the_reference_is_dropped(tmp_path):
    brute = READ + "assert len(set(a)) == n; print(sum(a))"
    write(tmp_path, {"gen.py": WIDE, "brute.py": brute, "fast.py": READ + "print(sum(set(a)))"})
    result = duipai(tmp_path, "run", "--json", "--seed", 1, "--cases", 900)
    assert (result.code, result.json["cases"]) == (0, 900)
    assert result.json["problems"][0]["families"]["steered"]["cases"] > 50


def test_a_failure_beyond_the_generator_is_a_lead_unless_a_validator_vouches(tmp_path):
    write(
        tmp_path,
        {"gen.py": GEN.replace("99", "20"), "brute.py": BRUTE, "fast.py": READ + "print(sum(a) % 2**16)"},
    )
    result = duipai(tmp_path, "run", "--json", "--seed", 1, "--cases", 3000)
    (lead,) = result.json["leads"]
    assert (result.code, lead["validity"], "generator cannot print" in lead["reason"]) == (
        0,
        "inferred",
        True,
    )
    write(tmp_path, {"v.py": READ + "assert len(a) == n and min(a) > 0"})
    assert search(tmp_path, {}, "--validator", "v.py").finding["validity"] in ("validator", "unchanged")


def test_the_one_failing_case_of_many_is_offered(tmp_path):
    gen = (
        "import random\nprint(100)\nfor _ in range(100): print(random.randint(1, 99), random.randint(1, 99))"
    )
    each = "for _ in range(int(input())):\n    a, b = map(int, input().split()); print({})"
    result = search(
        tmp_path,
        {"gen.py": gen, "brute.py": each.format("a + b"), "fast.py": each.format("a + b + (a == 77)")},
    )
    assert result.shrunk.startswith("100\n")
    assert (tmp_path / result.json["leads"][0]["input"]).read_text().split()[:2] == ["1", "77"]


def test_undefined_behaviour_with_a_right_answer_is_a_lead_with_its_line(tmp_path):
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE})
    write(tmp_path, {"fast.c": SUM_C.format("volatile int big = 2147483645; big += n; " + ADDS)})
    result = duipai(tmp_path, "run", "--cases", 1000)
    assert (result.code, "AGREED" in result.out, "fast.c:4:" in result.out) == (0, False, True)
    assert "3\n1 1 1\n" in result.out
    assert [duipai(tmp_path, "repro", *flags).code for flags in ([], ["--strict"])] == [0, 1]


def test_a_sample_is_mutated(tmp_path):
    near = "n == 6 and sorted(a) == [3, 14, 15, 65, 92, 358] and a[0] != 3"
    files = {"fast.py": READ + f"print(sum(a) + ({near}))", "samples/1.in": "6\n3 14 15 92 65 358\n"}
    write(tmp_path, declared('f.array("a", f.integer("n", 1, 9), 1, 999)', files))
    assert duipai(tmp_path, "run", "--json", "--time", 60, "--shrink-time", 0).finding["family"] == "mutated"


def test_the_official_maximum_is_reached_past_a_slow_reference(tmp_path):
    files = {
        "fast.py": READ + "assert n < 50000; print(sum(a))",
        "brute.py": READ + "while n > 20: pass\nprint(sum(a))",
    }
    write(tmp_path, declared('f.array("a", f.integer("n", 1, 50000), 1, 9)', files))
    result = duipai(tmp_path, "run", "--json", "--time", 60, "--shrink-time", 0)
    assert (result.finding["verdict"], result.shrunk.split()[0]) == ("runtime-error", "50000")
    assert duipai(tmp_path, "repro").code == 1


def test_a_reference_that_overflows_past_its_sizes_blames_nobody(tmp_path):
    files = {
        "fast.py": BRUTE,
        "brute.c": SUM_C.format('int t = 0; while (n--) scanf("%d", &x), t += x; s = t;'),
    }
    write(tmp_path, declared('f.array("a", f.integer("n", 1, 40, brute=2), 10**9 - 9, 10**9)', files))
    assert duipai(tmp_path, "run", "--time", 1).code == 0


def test_tiny_inputs_do_not_starve_the_rest(tmp_path):
    files = {
        "fast.py": "import time; time.sleep(0.02); print(int(int(input()) / 2))",
        "brute.py": "print(int(input()) // 2)",
    }
    write(tmp_path, declared('f.integer("n", 1, 10**18)', files))
    assert duipai(tmp_path, "run", "--time", 10, "--jobs", 1, "--shrink-time", 0).code == 1


def test_a_seed_with_cases_tests_the_same_inputs_at_any_jobs(tmp_path):
    def inputs(jobs):
        log = tmp_path / f"log{jobs}"
        write(
            tmp_path,
            {"gen.py": WIDE, "brute.py": BRUTE, "fast.py": BRUTE + f"print(a, file=open({str(log)!r}, 'a'))"},
        )
        result = duipai(tmp_path, "run", "--json", "--seed", 5, "--cases", 2000, "--jobs", jobs)
        assert {"steered", "inferred"} <= result.json["problems"][0]["families"].keys()
        return set(log.read_text().splitlines())

    assert inputs(1) == inputs(3)


def test_stress_is_run_as_a_function(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(
        write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "a.py": READ + "print(sum(set(a)))"})
    )
    result = stress(fast="a.py", seed=1)
    (finding,) = result.findings
    assert (result.status, finding.failure.input) == ("failed", b"2\n1 1\n")
    assert (finding.folder / "input.txt").is_file()
    assert (
        stress(tmp_path, fast=["brute.py"], brute=tmp_path / "brute.py", cases=50, time_limit=1).cases == 50
    )
    assert capfd.readouterr() == ("", "")
    with pytest.raises(DuipaiError, match="did you mean 'time_limit'"):
        stress(fast="a.py", timelimit=1)
