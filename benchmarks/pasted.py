"""Time and memory to shrink long pasted inputs under a validator: `python benchmarks/pasted.py`.

In the array, the solution goes wrong on two values that lie far apart; its programs are Python. In the
queries, it goes wrong on one query after one update; its programs are C++. All are model-written.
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

QUERIES = 500_000  # and as many elements, for 2,000,000 tokens
# `0 p x` sets an element; `1 l r` asks for the value that fills more than half of [l, r), or -1.
MAJORITY = """#include <cstdio>
#include <vector>
int main() {
    int n, q, type, x, y;
    scanf("%d %d", &n, &q);
    std::vector<int> a(n);
    for (int &value : a) scanf("%d", &value);
    while (q--) {
        scanf("%d %d %d", &type, &x, &y);
        if (type == 0) { a[x] = y; continue; }
        int leader = -1, lead = 0, votes = 0;
        for (int i = x; i < y; i++) {
            if (lead == 0) leader = a[i];
            lead += a[i] == leader ? 1 : -1;
        }
        for (int i = x; i < y; i++) votes += a[i] == leader;
        printf("%d\\n", WINS ? leader : -1);
    }
}
"""
MAJORITY_PROGRAMS = {
    "brute.cpp": MAJORITY.replace("WINS", "2 * votes > y - x"),
    "fast.cpp": MAJORITY.replace("WINS", "2 * votes + (votes > 2) > y - x"),
    "valid.cpp": """#include <cstdio>
int next(long low, long high, bool &ok) {
    long value = 0;
    ok = ok && scanf("%ld", &value) == 1 && low <= value && value <= high;
    return ok ? value : 0;
}
int main() {
    bool ok = true;
    int n = next(1, 500000, ok), q = next(1, 500000, ok);
    for (int i = 0; i < n; i++) next(1, 1000000000, ok);
    while (q--) {
        int type = next(0, 1, ok), x = next(0, n - 1, ok);
        type ? next(x + 1, n, ok) : next(1, 1000000000, ok);
    }
    return !ok || scanf("%d", &n) == 1;
}
""",
}


class Cost(NamedTuple):
    shrunk: str
    seconds: float  # the whole command
    megabytes: float  # the peak of its largest process

    @property
    def is_minimum(self) -> bool:
        return self.shrunk == f"2\n{CAUSE[0]} {CAUSE[1]}\n"


def shrink(programs: dict[str, str], test: str) -> Cost:
    validator = next(name for name in programs if name.startswith("valid"))
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, text in (programs | {"test.txt": test}).items():
            (folder / name).write_text(text)
        command = [DUIPAI, "shrink", ".", "--input", "test.txt", "--validator", validator, "--json"]
        start = time.monotonic()
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
            report = json.load(run.stdout)
            usage = os.wait4(run.pid, 0)[2]
        seconds = time.monotonic() - start
        [finding] = report["findings"]
        shrunk = (folder / finding["input"]).read_text()
    return Cost(shrunk, seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def shrink_array(length: int) -> Cost:
    random = Random(length)
    values = [random.randint(1000, 10**9) for _ in range(length)]
    values[length // 7], values[length * 4 // 5] = CAUSE
    return shrink(PROGRAMS, f"{length}\n{' '.join(map(str, values))}\n")


def majority_test(size: int) -> str:
    """One update makes a value fill exactly half of the range that one later query asks about."""
    random, at = Random(size), size * 2 // 3
    values = [random.randint(1, 10**9) for _ in range(size)]
    rows = []
    for _ in range(size):
        left = random.randrange(size - 40)
        is_update = random.random() < 0.5 and not at <= left < at + 6
        rows.append(f"0 {left} {random.randint(1, 10**9)}" if is_update else f"1 {left} {left + 40}")
    values[at + 1] = values[at] = 777
    rows[size // 7], rows[size * 4 // 5] = f"0 {at + 2} 777", f"1 {at} {at + 6}"
    return "\n".join([f"{size} {size}", " ".join(map(str, values)), *rows, ""])


def measure() -> list[tuple[str, str, str, bool]]:
    small, large = shrink_array(LENGTH), shrink_array(10 * LENGTH)
    slower, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
    queries = shrink(MAJORITY_PROGRAMS, majority_test(QUERIES))
    tokens = len(queries.shrunk.split())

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
        (
            f"Pasted array and queries of {4 * QUERIES:,} tokens, with a validator",
            "under 100 tokens in the default 30 s",
            f"{tokens:,} tokens in {queries.seconds:.1f} s and {queries.megabytes:.0f} MB",
            tokens < 100,
        ),
    ]


if __name__ == "__main__":
    for name, target, figure, met in measure():
        print(f"{name}: {figure} (target: {target}; {'met' if met else 'MISSED'})")
