import pytest
from commands import duipai, write
from summing import BRUTE, CPP_HEAD, READ, SMALLEST, WRONG, cpp, run, run_solvers, verdicts


def test_each_fault_is_named(tmp_path):
    solvers = {
        "right.py": BRUTE,
        "noisy.py": "import sys\nsys.stderr.write('x' * 200_000)\n" + BRUTE,
        "windows.py": READ + "print(sum(a), end='  \\r\\n\\r\\n')",
        "wrong.py": WRONG,
        "raises.py": READ + "print(sum(a) + 0 * a[1])",
        "exits.py": BRUTE + "exit(3)",
        "segfault.cpp": cpp("cout << total(); *(volatile int *)0 = 1;"),
        "throws.cpp": cpp("cout << total() + vector<int>().at(0);"),
        "spins.py": READ + "while n > 2: pass\nprint(sum(a))",
        "sleeps.py": "import time; time.sleep(3600)",
    }
    result = run_solvers(tmp_path, solvers, "--time-limit", 0.3, "--shrink-time", 3)
    found = verdicts(result)
    assert found.pop("sleeps.py")[1].startswith("over the wall-clock limit of 1.6 s")
    assert found == {
        "wrong.py": ("wrong-answer", ""),
        "raises.py": ("runtime-error", "IndexError"),
        "exits.py": ("runtime-error", "exit code 3"),
        "segfault.cpp": ("runtime-error", "SIGSEGV"),
        "throws.cpp": ("runtime-error", "SIGABRT (std::out_of_range)"),
        "spins.py": ("timeout", "over the CPU time limit of 0.3 s"),
    }
    inputs = {each["solver"]: (tmp_path / each["input"]).read_text() for each in result.json["findings"]}
    assert (inputs["wrong.py"], inputs["spins.py"]) == (SMALLEST, "3\n1 1 1\n")


def test_printing_for_ever_is_stopped(tmp_path):
    solvers = {
        "out.cpp": cpp("for (string s(999, 'x');;) cout << s;"),
        "err.py": "import sys\nwhile True: sys.stderr.write('x' * 99999)",
    }
    result = run_solvers(tmp_path, solvers, "--shrink-time", 0.5, "--time-limit", 10)
    assert verdicts(result) == {
        "out.cpp": ("output-limit", "wrote more than 64 MB to stdout"),
        "err.py": ("output-limit", "wrote more than 64 MB to stderr"),
    }
    assert sum(path.stat().st_size for path in (tmp_path / "reports").rglob("*")) < 1 << 20
    assert len(duipai(tmp_path, "repro").out) < 10_000


def test_memory_is_what_the_program_touches(tmp_path):
    solvers = {
        "touches.cpp": cpp(
            "memset(a, 1, sizeof a); cout << total() + a[rand()  % 99] - 1;", "char a[800 << 20];"
        ),
        "barely.cpp": cpp("a[700 << 20] = 1; cout << total() + a[rand() % 99];", "char a[800 << 20];"),
        "brief.py": READ + "x = b'x' * (90 << 20) if n == 8 else 0; print(sum(a))",
    }
    result = run_solvers(tmp_path, solvers, "--memory-limit", 64, "--shrink-time", 0.5, "--time-limit", 10)
    assert verdicts(result) == dict.fromkeys(
        ("touches.cpp", "brief.py"), ("memory-limit", "over the memory limit of 64 MB")
    )


def test_the_default_limit_stops_a_runaway(tmp_path):
    result = run(
        tmp_path,
        {"fast.py": "x = []\nwhile True: x.append(b'x' * 10**7)"},
        "--shrink-time",
        0,
        "--time-limit",
        60,
    )
    assert result.finding["cause"] == "over the memory limit of 1024 MB"


def test_the_harnesss_own_memory_is_not_the_programs(tmp_path):
    write(
        tmp_path,
        {
            "site/sitecustomize.py": "import sys\nif 'duipai' in sys.orig_argv[1][-6:]: held = b'x' * (400 << 20); print('held', file=sys.stderr)"
        },
    )
    assert run(tmp_path, {"fast.cpp": cpp("cout << total();")}, cases=1).code == 0
    result = duipai(
        tmp_path, "run", "--cases", 50, "--memory-limit", 64, env={"PYTHONPATH": str(tmp_path / "site")}
    )
    assert (result.code, result.err) == (0, "held\n")


@pytest.mark.parametrize("skipped", [0, 1, 40])
def test_failing_once_is_flaky(tmp_path, skipped):
    counter = repr(str(tmp_path / "runs"))
    fast = (
        READ
        + f"log = open({counter}, 'a'); print(sum(a) + (log.tell() == {skipped})); log.write('x'); log.close()"
    )
    result = run(tmp_path, {"fast.py": fast}, "--jobs", 1)
    assert result.finding["verdict"] == "flaky"
    assert result.shrunk == (tmp_path / result.finding["original"]).read_text()


def test_a_wrong_answer_does_not_shrink_into_a_crash(tmp_path):
    gen = "import random\nn = random.randint(1, 300); print(n); print(*[random.randint(1, 99) for _ in range(n)])"
    result = run(tmp_path, {"gen.py": gen, "fast.py": READ + "a[2]; print(sum(set(a)))"})
    assert (result.finding["verdict"], result.shrunk) == ("wrong-answer", "3\n1 1 1\n")


def test_a_slow_program_shrinks_to_an_input_that_really_times_out(tmp_path):
    fast = "import time\n" + READ + "while time.process_time() < 0.11 * n: pass\nprint(sum(a))"
    result = run(tmp_path, {"fast.py": fast}, "--time-limit", 0.3, "--shrink-time", 1)
    assert result.finding["verdict"] == "timeout"
    assert int(result.shrunk.split()[0]) >= 3


def test_programs_that_use_only_files_are_compared(tmp_path):
    files = (
        "import sys\nname = 'sum'\nsys.stdin = open(name + '.in'); sys.stdout = open(name + '.out', 'w')\n"
    )
    write(tmp_path, {"sum.in": "1\n5\n", "sum.out": "mine"})
    assert run(tmp_path, {"brute.py": files + BRUTE, "fast.py": files + WRONG}).shrunk == SMALLEST
    assert [(tmp_path / name).read_text() for name in ("sum.in", "sum.out")] == ["1\n5\n", "mine"]


def test_other_ways_to_use_files(tmp_path):
    macro = '#define file(x) freopen(#x ".in", "r", stdin), freopen(#x ".out", "w", stdout)'
    solvers = {
        "macro.cpp": cpp("file(cows); cout << total();", macro),
        "guarded.cpp": cpp(
            '\n#ifndef ONLINE_JUDGE\nfreopen("/home/me/in.txt", "r", stdin);\n#endif\n#ifdef LOCAL\ncout << 1;\n#endif\ncout << total();'
        ),
        "renames.py": "import os\n"
        + READ
        + "open('draft', 'w').write(str(sum(a))); os.replace('draft', 'ans.txt')",
        "table.py": READ + "print(sum(a) + int(open('offset.txt').read()) - 17)",
        "logs.py": BRUTE + "open('debug.log', 'a').write('x')",
        "odd.py": "print(sum(map(int, open('cows.txt').read().split()[1:])))",
    }
    write(tmp_path, {"offset.txt": "17"})
    result = run_solvers(tmp_path, solvers, cases=40)
    assert result.code == 0, result.out


def test_an_answer_in_two_places_needs_a_flag(tmp_path):
    fast = READ + "print('done'); open('sum.out', 'w').write(str(sum(a)))"
    assert "--output-file sum.out" in run(tmp_path, {"fast.py": fast}).json["message"]
    assert run(tmp_path, {"fast.py": fast}, "--output-file", "sum.out").code == 0


def test_sanitizers_show_the_users_line(tmp_path):
    source = (
        CPP_HEAD
        + "int main() {\n int n; cin >> n; int *a = new int[n], s = 0;\n for (int i = 0; i < n; i++) cin >> a[i], s += a[i];\n volatile int past = a[n];\n cout << s;\n}"
    )
    assert run(tmp_path, {"fast.cpp": source}).code == 0
    result = run(tmp_path, {"fast.cpp": source}, "--sanitize", "--memory-limit", 64)
    assert (result.finding["cause"], result.shrunk) == ("AddressSanitizer: heap-buffer-overflow", "1\n1\n")
    assert "fast.cpp:6: volatile int past = a[n];" in result.finding["explanation"]
    assert "fast.cpp:6: volatile" in duipai(tmp_path, "repro").out


def test_a_native_crash_is_explained_unasked(tmp_path):
    source = '#include <stdio.h>\nint main() {\n int n; scanf("%d", &n);\n printf("%d", 5 / (n / 100));\n}'
    finding = run(tmp_path, {"fast.c": source}).finding
    assert "division by zero" in finding["explanation"]
    assert "fast.c:4:" in finding["explanation"]


def test_hanging_once_is_flaky(tmp_path):
    counter = repr(str(tmp_path / "runs"))
    fast = f"log = open({counter}, 'a'); hang = log.tell() == 40; log.write('x'); log.close()\nwhile hang: pass\n"
    assert run(tmp_path, {"fast.py": fast + BRUTE}, "--jobs", 1).finding["verdict"] == "flaky"


def test_a_data_file_with_an_inputs_name_is_left_alone(tmp_path):
    fast = READ + "print(sum(a) + len(open('data.txt').read()) - 2)"
    assert run(tmp_path, {"fast.py": fast, "data.txt": "ab"}).code == 0
