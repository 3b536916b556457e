"""Whatever a plain loop over the same programs finds, we find."""

import json
import subprocess

import pytest
from commands import DUIPAI, duipai, wait_until, write
from summing import BRUTE, GEN, READ, WRONG, run, run_solvers, verdicts

C_GEN = r"""
#include <stdio.h>
#include <stdlib.h>
int main(int c, char **v) {
    srand(atoi(v[1])); int n = rand() % 10 + 1; printf("%d\n", n);
    while (n--) printf("%d ", rand() % 1000000 + 500000);
}"""


def c(main, before=""):
    head = f"#include <stdio.h>\n#include <stdlib.h>\n{before}\n"
    return f'{head}int main() {{ int n, s = 0; scanf("%d", &n); {main} printf("%d\\n", s); }}'


SUM = 'for (int i = 0, x; i < n; i++) scanf("%d", &x), s += x;'
MEMORY_FAULTS = {
    "next_block.c": c(
        'int *volatile a = malloc(4 * n); for (int i = 1; i <= n; i++) scanf("%d", a + i), s += a[i];'
    ),
    "past_the_heap.c": c(SUM + "volatile int *a = malloc(40); if (n == 7 && s % 50 == 0) s += a[900000];"),
    "freed_mapping.c": c(
        SUM + "int *volatile a = calloc(1, 1 << 20); free(a); if (n == 7 && s % 50 == 0) s += a[5];"
    ),
}


def test_memory_faults_show_in_a_warm_run(tmp_path):
    write(tmp_path, {"gen.c": C_GEN, "brute.c": c(SUM)} | MEMORY_FAULTS)
    flags = [word for name in MEMORY_FAULTS for word in ("--fast", name)]
    result = duipai(tmp_path, "run", "--json", "--plain", "--cases", 20000, "--shrink-time", 0, *flags)
    found = {name: verdict for name, (verdict, _) in verdicts(result).items()}
    assert found == dict.fromkeys(MEMORY_FAULTS, "runtime-error")


def test_a_programs_own_names_do_not_capture_the_hosts(tmp_path):
    names = 'int kill, lseek; int read() { int x; scanf("%d", &x); return x; } void write(int x) {}'
    result = run(tmp_path, {"fast.c": c("while (n--) s += read() + kill + lseek;", names)})
    assert (result.code, result.ran_as["fast.c"]) == (0, "reset")


def test_a_fault_seen_only_warm_is_kept_as_a_lead(tmp_path):
    unset = c(SUM + 'volatile int deep[3000]; if (getenv("LD_BIND_NOW")) s += deep[n] != 0;')
    result = run(tmp_path, {"fast.c": unset})
    (lead,) = result.json["leads"]
    assert (result.code, result.json["findings"]) == (0, [])
    assert "uninitialised" in lead["reason"]
    assert len((tmp_path / lead["input"]).read_text().split()) == 2
    shown = duipai(tmp_path, "repro")
    assert (shown.code, "LEAD" in shown.out, "FIXED" in shown.out) == (0, True, False)
    assert duipai(tmp_path, "repro", "--strict").code == 1
    write(tmp_path, {"fast.c": c(SUM)})
    assert "FIXED" in duipai(tmp_path, "repro", "--strict").out


@pytest.mark.parametrize("seed", [1, 2])
def test_a_fault_of_some_hash_seeds_is_found(tmp_path, seed):
    fast = READ + "print(sum(a) + (sum(a) % 10 == 0 and list({'a', 'b'}) == ['b', 'a']))"
    assert run(tmp_path, {"fast.py": fast}, "--jobs", 1, "--seed", seed, cases=900).code == 1


RARE_INPUTS = {
    "small seeds": ("import sys; print(1); print(min(int(sys.argv[1]), 30))", "a == [3]"),
    "only small seeds": ("import sys; print(1); print([5, 6, 7, 8][int(sys.argv[1])])", "a == [8]"),
    "set order": ("print(3); print(*{'1', '2', '3'})", "a == [3, 1, 2]"),
    "process id": ("import os; print(1); print(os.getpid() % 7)", "a == [3]"),
    "its own random numbers": (
        "import random, sys; random.seed(int(sys.argv[1])); print(1); print(random.getrandbits(60))",
        "a == [__import__('random').Random(40).getrandbits(60)]",
    ),
}


@pytest.mark.parametrize("name", RARE_INPUTS)
def test_what_a_generator_prints_in_a_loop_is_reached(tmp_path, name):
    gen, condition = RARE_INPUTS[name]
    write(tmp_path, {"gen.py": gen, "brute.py": BRUTE, "fast.py": READ + f"print(sum(a) + ({condition}))"})
    assert duipai(tmp_path, "run", "--plain", "--time", 60, "--shrink-time", 0).code == 1


def test_a_file_left_open_is_written_whole(tmp_path):
    gen = (
        "from typing import List\nclass P:\n    def f(self): pass\nkept: List[P] = []\n"
        "out = open('data.in', 'w'); print(3000, file=out); print(*range(10**8, 10**8 + 3000), file=out)"
    )
    assert (
        run(tmp_path, {"gen.py": gen, "fast.py": READ + "assert len(a) == n; print(sum(a))"}, cases=5).code
        == 0
    )


def test_an_old_input_file_is_not_read_in_place_of_the_case(tmp_path):
    reads = "import sys; sys.stdin = open('in')\n"
    assert run(tmp_path, {"brute.py": reads + BRUTE, "fast.py": reads + WRONG, "in": "2\n1 2\n"}).code == 1


def test_a_solver_that_cannot_run_stops_no_other(tmp_path):
    solvers = {
        "old.c": "int main( {",
        "needs.py": "import absent_module",
        "wrong.py": WRONG,
        "right.py": BRUTE,
    }
    result = run_solvers(tmp_path, solvers)
    assert result.finding["solver"] == "wrong.py"
    assert "old.c does not compile" in result.json["message"]
    assert "the set-up of needs.py failed: ModuleNotFoundError" in result.json["message"]
    assert result.json["cases"] == 300


def test_a_failure_is_saved_while_the_search_goes_on(tmp_path):
    write(tmp_path, {"gen.py": GEN, "brute.py": BRUTE, "a.py": WRONG, "b.py": BRUTE})
    command = [DUIPAI, "run", "--fast", "a.py", "--fast", "b.py", "--time", "10m", "--jobs", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert next(line for line in process.stdout if "FAILED" in line).endswith("a.py: wrong answer\n")
            (record,) = wait_until(lambda: list(tmp_path.glob("reports/failures/*/finding.json")))
        finally:
            process.kill()
    assert json.loads(record.read_text())["solver"] == "a.py"


def test_shrinking_keeps_what_every_ordinary_input_has(tmp_path):
    gen = "import random\nn = random.randint(2, 8); print(n); print(*[random.randint(1, 10**18) for _ in range(n)])"
    result = run(tmp_path, {"gen.py": gen, "fast.py": READ + "print(sum(a[:3]))"}, "--plain")
    assert sorted(result.shrunk.split()) == ["1", "2", "3", "4", "4"]
