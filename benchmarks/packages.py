"""`duipai test` against BAPCtools' `bt run`, on one model-written package: first run and rerun."""

import os
import random
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.loops import CORES, DUIPAI, Row

TESTS, RERUNS = 60, 2
CPP = """#include <cstdio>
int main() { int n; long long x, sum = 0; scanf("%%d", &n); while (n--) scanf("%%lld", &x), sum += x;
printf("%%lld\\n", (%s) sum); }
"""
FILES = {
    "problem.yaml": "problem_format_version: 2025-09\nname: Sum\n"
    "uuid: 6f1c1b1e-0000-4000-8000-000000000000\nlimits: {time_limit: 1.0}\n",
    "statement/problem.en.tex": "\\problemname{Sum}\nAdd the numbers.\n",
    "input_validators/valid.py": "n = int(input())\nexit(42 if len(input().split()) == n else 43)\n",
    "submissions/accepted/sum.cpp": CPP % "long long",
    "submissions/accepted/sum.py": "input()\nprint(sum(map(int, input().split())))\n",
    "submissions/wrong_answer/overflow.cpp": CPP % "int",
    "submissions/wrong_answer/distinct.py": "input()\nprint(sum(set(map(int, input().split()))))\n",
}


def write_package(folder: Path) -> None:
    chooser, files = random.Random(1), dict(FILES)
    for number in range(TESTS):
        values = [chooser.randint(1, 10 ** (1 + number % 9)) for _ in range(1 + number**2)]
        name = f"data/{'secret' if number else 'sample'}/{number:02}"
        files[f"{name}.in"] = f"{len(values)}\n{' '.join(map(str, values))}\n"
        files[f"{name}.ans"] = f"{sum(values)}\n"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def timed(command: list[str], root: Path) -> tuple[float, float]:
    """Wall-clock and CPU seconds. Both tools keep what they build under `root`."""

    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    variables = os.environ | {"TMPDIR": str(root), "DUIPAI_CACHE": str(root / "cache")}
    started, before = time.monotonic(), cpu()
    done = subprocess.run(command, cwd=root / "sum", env=variables, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed: {done.stdout}{done.stderr}")
    return time.monotonic() - started, cpu() - before


def first_run_and_rerun(command: list[str]) -> list[tuple[float, float]]:
    with tempfile.TemporaryDirectory() as name:
        write_package(Path(name) / "sum")
        return [timed(command, Path(name)), min(timed(command, Path(name)) for _ in range(RERUNS))]


def measure() -> Iterator[Row]:
    if not (bt := shutil.which("bt")):
        yield "Against `bt run`", "", "skipped: BAPCtools' bt is not installed", True
        return
    ours = first_run_and_rerun([DUIPAI, "test"])
    theirs = first_run_and_rerun([bt, "run", "--no-generate", "--jobs", str(CORES)])
    for when, (wall, cpu), (bt_wall, bt_cpu) in zip(("first run", "rerun"), ours, theirs, strict=True):
        times = f"{wall:.2f} s against {bt_wall:.2f}; CPU {cpu:.2f} s against {bt_cpu:.2f}"
        yield f"Against `bt run`, {when}", "2x", f"{bt_wall / wall:.1f}x ({times})", bt_wall >= 2 * wall
