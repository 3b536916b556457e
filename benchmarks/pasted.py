"""Time and memory to shrink a long pasted array: `python benchmarks/pasted.py`.

The solution goes wrong on two values that lie far apart. All programs, and the validator, are Python.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

DUIPAI = Path(sys.executable).with_name("duipai")
LENGTH = 20_000
CAUSE = (555, 777)

READ = "n = int(input())\na = list(map(int, input().split()))\n"
PROGRAMS = {
    "brute.py": READ + "print(sum(a))\n",
    "fast.py": READ + f"print(sum(a) + ({CAUSE[0]} in a and {CAUSE[1]} in a))\n",
    "valid.py": READ + "assert 1 <= n == len(a) and all(1 <= x <= 10**9 for x in a)\n",
}


class Cost(NamedTuple):
    is_minimum: bool
    seconds: float  # the whole command
    megabytes: float  # the peak of its largest process


def shrink_array(length: int) -> Cost:
    random = Random(length)
    values = [random.randint(1000, 10**9) for _ in range(length)]
    values[length // 7], values[length * 4 // 5] = CAUSE
    files = PROGRAMS | {"test.txt": f"{length}\n{' '.join(map(str, values))}\n"}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, text in files.items():
            (folder / name).write_text(text)
        command = [DUIPAI, "shrink", ".", "--input", "test.txt", "--validator", "valid.py", "--json"]
        start = time.monotonic()
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
            report = json.load(run.stdout)
            usage = os.wait4(run.pid, 0)[2]
        seconds = time.monotonic() - start
        shrunk = [(folder / finding["input"]).read_text() for finding in report["findings"]]
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(shrunk == [f"2\n{CAUSE[0]} {CAUSE[1]}\n"], seconds, megabytes)


def measure() -> list[tuple[str, str, str, bool]]:
    small, large = shrink_array(LENGTH), shrink_array(10 * LENGTH)
    slower, larger = large.seconds / small.seconds, large.megabytes / small.megabytes

    def described(cost: Cost) -> str:
        reached = "minimum" if cost.is_minimum else "not the minimum"
        return f"{reached} in {cost.seconds:.2f} s and {cost.megabytes:.0f} MB"

    return [
        (
            f"Pasted array of {LENGTH:,} numbers, two-element cause, with a validator",
            "minimum in under 5 s",
            described(small),
            small.is_minimum and small.seconds < 5,
        ),
        (
            "Ten times that input",
            "no more than 15x the time and memory",
            f"{described(large)}: {slower:.1f}x the time, {larger:.1f}x the memory",
            large.is_minimum and max(slower, larger) <= 15,
        ),
    ]


if __name__ == "__main__":
    for name, target, figure, met in measure():
        print(f"{name}: {figure} (target: {target}; {'met' if met else 'MISSED'})")
