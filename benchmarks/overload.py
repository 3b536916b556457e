"""No finding against correct programs, in mixed runs beside four busy loops per core.

python -m benchmarks.overload [--minutes 10] [--busy 4]
"""

import argparse
import itertools
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import loops
from benchmarks.judging import GUESSING
from benchmarks.loops import Row

BUSY_PER_CORE = 4
SUM = {
    "gen_py": """import random, sys
random.seed(int(sys.argv[1]))
print(*(random.randint(1, 1000) for _ in range(random.randint(1, 20))))""",
    "brute_py": "print(sum(map(int, input().split())))",
}
THREADED = """import sys, threading
def main():
    print(sum(map(int, input().split())))
sys.setrecursionlimit(10**6)
threading.stack_size(1 << 26)
threading.Thread(target=main).start()"""
FORKING = """import os
values = list(map(int, input().split()))
reader, writer = os.pipe()
if os.fork() == 0:
    os.write(writer, str(sum(values[::2])).encode())
    os._exit(0)
os.wait()
print(int(os.read(reader, 100)) + sum(values[1::2]))"""
# Spins for 0.3 s of its own CPU time, which is 60% of the limit that it is given.
SLOW = """#include <cstdio>
#include <ctime>
int main() {
    long sum = 0;
    for (int x; scanf("%d", &x) == 1;) sum += x;
    for (clock_t start = clock(); clock() - start < 0.3 * CLOCKS_PER_SEC;)
        for (volatile int i = 0; i < 100000; i = i + 1) {}
    printf("%ld\\n", sum);
}"""


@dataclass
class Correct:
    name: str
    sources: list[Path] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    flags: tuple[object, ...] = ()


def correct_programs() -> list[Correct]:
    """The likeliest to be blamed come first, so that a short run reaches them."""
    programs = [
        Correct("slow", texts={**SUM, "fast_cpp": SLOW}, flags=("--time-limit", 0.5)),
        Correct("threaded", texts={**SUM, "fast_py": THREADED}),
        Correct("forking", texts={**SUM, "fast_py": FORKING}),
        Correct("interactive", texts=GUESSING, flags=("--interactor", "judge.cpp")),
    ]
    mended = sorted(
        (loops.HERE / "corpus").glob("*/fixed.*"), key=lambda path: (path.suffix != ".java", path)
    )
    for fixed in mended:
        if fixed.suffix != ".java" or shutil.which("javac"):
            folder = fixed.parent
            programs.append(Correct(folder.name, [fixed, *folder.glob("gen.*"), *folder.glob("brute.*")]))
    return programs + [Correct(name, loops.workload(name)) for name in ("cpp", "mixed", "python")]


@contextmanager
def busy_loops(count: int) -> Iterator[None]:
    # Each also ends by itself once this process is gone.
    script = "while kill -0 $PPID; do :; done"
    shells = [subprocess.Popen(["bash", "-c", script]) for _ in range(count)]
    try:
        yield
    finally:
        for shell in shells:
            shell.kill()
            shell.wait()


def measure(minutes: float = 1, busy_per_core: int = BUSY_PER_CORE) -> Iterator[Row]:
    blamed: dict[str, list[str]] = {"findings": [], "leads": [], "errors": []}
    runs = cases = 0
    programs = correct_programs()
    end = time.monotonic() + 60 * minutes
    with busy_loops(busy_per_core * loops.CORES):
        for program in itertools.cycle(programs):
            runs += 1
            with loops.scratch(*program.sources, **program.texts) as folder:
                flags = ("--time", 2, "--seed", runs, "--shrink-time", 0, *program.flags)
                result = loops.run(folder, *flags, code=None)
            cases += result.get("cases", 0)
            for kind in ("findings", "leads"):
                for each in result.get(kind, []):
                    blamed[kind].append(f"{program.name}, seed {runs}: {each['verdict']}")
            if result["status"] == "error":
                blamed["errors"].append(f"{program.name}, seed {runs}: {' '.join(result['message'].split())}")
            if time.monotonic() >= end:
                break
    figure = f"{runs} runs of {min(runs, len(programs))} programs, {cases:,} cases"
    yield f"{minutes:g} min beside {busy_per_core} busy loops per core", "", figure, True
    for kind, names in blamed.items():
        figure = f"{len(names)} ({'; '.join(names)})" if names else "0"
        target = "0" if kind == "findings" else ""
        yield f"{kind.capitalize()} on correct programs", target, figure, not (target and names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--busy", type=int, default=BUSY_PER_CORE, help="busy loops per core")
    options = parser.parse_args()
    table = list(measure(options.minutes, options.busy))
    for name, _, figure, _ in table:
        print(f"{name}: {figure}")
    sys.exit(not all(met for *_, met in table))


if __name__ == "__main__":
    main()
