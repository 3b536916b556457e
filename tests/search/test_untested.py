"""A green result says what it did not test, and a finding what the compiler warned of."""

import json
import os
import shutil

import pytest
from commands import duipai, write

from harness.jobs.outcome import Observer, Outcome, Settings
from harness.jobs.run import search_and_settle
from harness.jobs.settler import Settler
from harness.search.loop import Search
from harness.search.pool import WorkerPool
from harness.search.untested.sample import standing_out
from harness.sources.source import Budget, SearchSetup
from harness.targets.choosing import Flags, choose

LARGEST = {
    "gen.py": """
        import random
        n = random.randint(1, 8)
        print(n)
        print(*[random.randint(1, 9) for _ in range(n)])
    """,
    "brute.py": "input()\nprint(max(map(int, input().split())))\n",
}
PYTHON = '''
    """Lines 8, 9 and 14 are used and never run."""
    from __future__ import annotations
    from helper import numbers
    class Unused:
        def add(self):
            return 1
    def slow(a):
        a.sort()
        return a[-1]
    def main():
        n, a = int(input()), numbers()
        set().add(n)
        if n == -5:
            print(slow(a))
        elif n == 8:
            print(max(a))
        else:
            print(sorted(a)[-1])
    main()
'''
CPP = """
    #pragma GCC optimize("O3")
    #include <cstdio>
    #include "limit.h"
    int helper(int a) {
        return a + 1;
    }
    int unused() { return helper(2); }
    int slow(int best) {
        best += 1;
        return best - 1;
    }
    int main() {
        int n, x, best = 0;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) {
            scanf("%d", &x);
            if (x <= best)
                continue;
            else
                best = x;
        }
        if (n == LIMIT) {
            printf("%d\\n", slow(best));
            return 0;
        }
        printf("%d\\n", best);
    }
"""
FLAGS = "--gen", "gen.py", "--brute", "brute.py", "--jobs", 1, "--seed", 1


def untested(result):
    assert result.code == 0, result.out + result.err
    return result.json["problems"][0]["untested"]


@pytest.fixture
def folder(tmp_path):
    helper = "def numbers():\n    return list(map(int, input().split()))\n"
    others = {"fast.py": PYTHON, "helper.py": helper, "fast.cpp": CPP, "limit.h": "#define LIMIT -5\n"}
    return write(tmp_path, LARGEST | others)


def test_the_screen_names_the_ranges_and_the_python_lines(folder):
    out = " ".join(duipai(folder, "run", *FLAGS, "--fast", "fast.py", "--cases", 60).out.split())
    assert (
        "Compared: tokens per input from 2 to 9; the first number from 1 to 8; integers from 1 to 9." in out
    )
    assert "No case ran fast.py lines 8-9, 14." in out


def test_cpp_lines_leave_out_unused_functions_and_braces(folder):
    lines = untested(duipai(folder, "run", *FLAGS, "--fast", "fast.cpp", "--cases", 1000, "--json"))
    assert "fast.cpp lines 9-10, 23-24." in lines[1]


def test_a_broken_tool_only_drops_the_lines(folder):
    shutil.copy(shutil.which("false"), folder / "objdump")
    path = {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    result = duipai(folder, "run", *FLAGS, "--fast", "fast.cpp", "--cases", 1000, "--json", env=path)
    (sizes,) = untested(result)
    assert sizes.startswith("Compared")


def test_one_long_input_among_thousands_is_not_overlooked(folder):
    generator = "import sys\nn = 700 if sys.argv[1] == '150' else 2\nprint(n)\nprint(*[1] * n)\n"
    solver = "if int(input()) > 500:\n    print(1)\nelse:\n    print(1)\n"
    write(folder, {"gen.py": generator, "fast.py": solver})
    result = duipai(folder, "run", *FLAGS, "--fast", "fast.py", "--cases", 6000, "--plain", "--json")
    (sizes,) = untested(result)
    assert "the first number from 2 to 700" in sizes


def test_the_widest_numbers_stand_out_of_every_case():
    inputs = [b"1 2 3 4 5 6 7 8", b"-5 10", b"7 123456", b"-77 1", b"1"]
    assert {name: text for name, (_, text) in standing_out(inputs, False).items()} == {
        "longest": inputs[0],
        "widest": inputs[2],
        "widest negative": inputs[3],
        "shortest": inputs[4],
    }


DECLARATION = """
    from duipai import declare

    @declare
    def problem(f):
        for _ in f.cases("t", 1, 100):
            n = f.integer("n", 1, 200_000, brute=6)
            f.array("a", n, 1, 9)
"""
MANY = "for _ in range(int(input())):\n    input()\n    print(max(map(int, input().split())))\n"


@pytest.fixture
def declared(tmp_path):
    files = {"generators/top.py": DECLARATION, "solvers/top/brute.py": MANY, "solvers/top/fast.py": MANY}
    return write(tmp_path, files)


def test_declared_fields_are_set_against_their_limits(declared):
    (sizes,) = untested(duipai(declared, "run", "top", "--cases", 200, "--jobs", 1, "--json"))
    assert sizes == "Compared: t up to 3 of 100; n up to 6 of 200,000."


def test_a_generator_that_never_varies_a_field_is_told(declared):
    write(declared, {"gen.py": "print(1)\nimport random\nprint(2)\nprint(random.randint(3, 9), 5)\n"})
    result = duipai(
        declared, "run", "top", "--gen", "gen.py", "--cases", 100, "--plain", "--jobs", 1, "--json"
    )
    assert untested(result) == ["Compared: t was always 1; n was always 2; a never below 3."]


def test_inputs_that_reach_a_new_line_become_parents(folder):
    flags = Flags.of({"generators": ["gen.py"], "reference": "brute.py", "solvers": ["fast.py"]}, folder)
    # Every answer is of one kind, so only its lines can make an input new.
    write(folder, {"gen.py": "import random\nn = random.randint(1, 8)\nprint(n)\nprint(*[1] * n)\n"})
    with WorkerPool(choose([], flags, folder)[0].load(), 1) as pool:
        setup = SearchSetup(pool.built, 1, Budget(cases=100), plain=True)
        settler = Settler(Settings(folder / "reports", folder, 1), Observer(), Outcome("largest"))
        search_and_settle(Search(setup, pool), pool, settler)
    traced = setup.novel[1:]  # the first is for its answer
    assert sorted(text.startswith(b"8") for text in traced) == [False, True]


@pytest.mark.parametrize("flags", [[], ["-O2", "-Werror", "-Wno-overflow", "-Wno-unused-result"]])
def test_a_finding_has_the_compilers_warnings(folder, flags):
    solver = """
        #include <cstdio>
        int main() {
            int n, x, best;
            int big = 1e18;
            scanf("%d", &n);
            while (n-- && scanf("%d", &x)) if (x > best) best = x;
            printf("%d\\n", best + big);
        }
    """
    write(folder, {"fast.cpp": solver})
    if flags:
        write(folder, {"duipai.toml": f"[languages.cpp]\nflags = {json.dumps(flags)}\n"})
    for _ in ("built", "cached"):
        finding = duipai(folder, "run", *FLAGS, "--fast", "fast.cpp", "--cases", 50, "--json").finding
        warnings = [remark for remark in finding["remarks"] if "compiler" in remark]
        assert len(warnings) == (0 if flags else 2)
        if not flags:
            assert "fast.cpp:4: overflow" in warnings[0]
            assert "fast.cpp:7:" in warnings[1] and "uninitialized" in warnings[1]
