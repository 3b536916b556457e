"""Python programs that depend on a fresh interpreter get the verdict of one."""

import textwrap

import pytest
from commands import write
from summing import BRUTE, READ, SMALLEST, run, run_solvers

FAST_IO = """
import os, sys
from io import BytesIO, IOBase
class Fast(IOBase):
    def __init__(self, file):
        self.fd, self.buffer = file.fileno(), BytesIO()
        self.writes = "r" not in file.mode
    def write(self, text): self.buffer.write(text.encode())
    def read(self): return os.read(self.fd, max(os.fstat(self.fd).st_size, 8192)).decode()
    def flush(self):
        if self.writes:
            os.write(self.fd, self.buffer.getvalue()); self.buffer.truncate(0); self.buffer.seek(0)
sys.stdin, sys.stdout = Fast(sys.stdin), Fast(sys.stdout)
print(sum(map(int, sys.stdin.read().split()[1:])))
"""
RESET = {
    "globals": READ + "try: s\nexcept NameError: s = 0\ns += sum(a); print(s)",
    "open0": "n, *a = map(int, open(0).read().split()); open(1, 'w').write(str(sum(a)))",
    "buffer": "import sys\nn, *a = map(int, sys.stdin.buffer.read().split()); sys.stdout.buffer.write(b'%d' % sum(a))",
    "fast_io": FAST_IO,
    "exits": READ + "print(sum(a)); exit(); print(0)",
    "at_exit": "import atexit\n" + READ + "atexit.register(print, sum(a))",
    "closes": "import sys\n" + BRUTE + "sys.stdout.close(); sys.stdin.close()",
    "settings": "import sys\n"
    + READ
    + "print(sum(a) + sys.getrecursionlimit() - 1000); sys.setrecursionlimit(10**6)",
    "context": "from decimal import *\n"
    + READ
    + "print(sum(a) + getcontext().prec - 28); getcontext().prec = 50",
    "threads": "import threading, time\n"
    + READ
    + "threading.Thread(target=lambda: (time.sleep(0.001), print(sum(a)))).start()",
    "local": "import store\nfrom package import inner\n"
    + READ
    + "store.a += a; inner.k += 1; print(sum(store.a) * inner.k)",
    "named": "import sys\nsys.stdin = open('input.txt'); sys.stdout = open('output.txt', 'w')\n" + BRUTE,
    "main_guard": "import sys\nif __name__ == '__main__' and len(sys.argv) == 1:\n"
    + textwrap.indent(BRUTE, "    "),
}
SLOWER = {
    "patches_math": "import math\n" + READ + "math.pi += sum(a); print(int(math.pi) - 3)",
    "patches_builtins": "import builtins\nold = builtins.sum\nbuiltins.sum = lambda a: old(a) + 1\n"
    + READ
    + "print(sum(a) - 1)",
    "patches_class": "from collections import Counter\nCounter.k = getattr(Counter, 'k', 0) + 1\n"
    + READ
    + "print(sum(a) * Counter.k)",
    "patches_deep": "import collections\n"
    + READ
    + "names = collections.__all__; names.append('x'); print(sum(a) * names.count('x'))",
    "environment": "import os\n" + READ + "print(sum(a) + ('X1' in os.environ)); os.environ['X1'] = ''",
    "hard_exit": "import os\n" + READ + "print(sum(a), flush=True); print(0); os._exit(0)",
    "destructor": READ + "class Out:\n    def __del__(self): print(sum(a))\nout = Out()",
    "daemon": "import threading, time\nthreading.Thread(target=time.sleep, args=(99,), daemon=True).start()\n"
    + BRUTE,
    "child": "import subprocess\n" + READ + "subprocess.run(['echo', str(sum(a))])",
}


@pytest.mark.parametrize(("programs", "rung"), [(RESET, "reset"), (SLOWER, "fork")], ids=["reset", "fork"])
def test_right_programs_agree(tmp_path, programs, rung):
    write(tmp_path, {"store.py": "a = []", "package/inner.py": "k = 0"})
    solvers = {f"{name}.py": text for name, text in programs.items()}
    result = run_solvers(tmp_path, solvers, cases=100)
    assert (result.code, result.json["cases"]) == (0, 100), result.out
    assert {name: result.ran_as[name] for name in solvers} == dict.fromkeys(solvers, rung)


def test_a_bug_that_a_local_modules_state_would_hide_is_found(tmp_path):
    fast = "import store\n" + READ + "print(sum(a) if store.ready else sum(set(a))); store.ready = True"
    assert run(tmp_path, {"fast.py": fast, "store.py": "ready = False"}).shrunk == SMALLEST


def test_a_reference_that_leaks_state_does_not_blame_the_solution(tmp_path):
    result = run(tmp_path, {"brute.py": SLOWER["patches_deep"], "fast.py": BRUTE})
    assert (result.code, result.json["cases"]) == (0, 300)


def test_the_same_seed_gives_the_same_inputs_at_any_jobs(tmp_path):
    def inputs(jobs):
        log = tmp_path / f"log{jobs}"
        fast = READ + f"print(sum(a)); print(a, file=open({str(log)!r}, 'a'))"
        gen = "import random\nrandom.seed(5)\nprint(2); print(*{str(random.randint(1, 10**9)) for _ in 'ab'})"
        assert run(tmp_path, {"gen.py": gen, "fast.py": fast}, "--jobs", jobs, cases=500).json["cases"] == 500
        return set(log.read_text().splitlines())

    alone = inputs(1)
    assert len(alone) == 500
    assert inputs(3) == alone
