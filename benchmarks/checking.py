"""`check` against the same tests under Hypothesis's `@given`, on model-written pairs with planted bugs."""

import ast
import bisect
import heapq
import itertools
import math
import os
import re
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from statistics import median
from typing import get_type_hints
from unittest.mock import patch

import hypothesis
from duipai import check
from hypothesis import strategies as st

SECONDS = 2.0  # for each tool to find each bug
MANY = 10**9


def best_run(a: list[int]):
    best = here = 0
    for x in a:
        here = max(0, here + x)
        best = max(best, here)
    return best if a else None


def rising(a: list[int]):
    tails = []
    for x in a:
        at = bisect.bisect_right(tails, x)
        tails[at : at + 1] = [x]
    return len(tails)


def rising_naive(a):
    best = []
    for x in a:
        best.append(1 + max((b for b, y in zip(best, a, strict=False) if y < x), default=0))
    return max(best, default=0)


def has_pair(a: list[int], total: int):
    return any(total - x in set(a) for x in a)


def majority(a: list[int]):
    lead, votes = None, 0
    for x in a:
        lead = lead if votes else x
        votes += 1 if x == lead else -1
    return lead if votes else None


def run_lengths(s: str):
    return "".join(f"{letter}{len(list(run)) % 10}" for letter, run in itertools.groupby(s))


def common(a: list[int], b: list[int]):
    return sorted(x for x in a if x in b)


def root(n: int):
    return int(math.sqrt(abs(n)))


def halve(a: int, b: int):
    return int((a + b) / 2)


def three_least(a: list[int]):
    a = a[:]
    heapq.heapify(a)
    return a[:3]


def occurrences(s: str, part: str):
    return s.count(part) if part else 0


def merged(spans: list[tuple[int, int]]):
    out = []
    for lo, hi in sorted(map(sorted, spans)):
        if out and lo <= out[-1][1]:
            out[-1][1] = hi
        else:
            out.append([lo, hi])
    return sum(hi - lo for lo, hi in out)


def merged_naive(spans):
    ends = sorted({end for span in spans for end in span})
    return sum(b - a for a, b in itertools.pairwise(ends) if any(min(s) <= a and b <= max(s) for s in spans))


def wrapped_sum(a: list[int]):
    return (sum(a) + 2**31) % 2**32 - 2**31


def blocks_max(a: list[int]):
    whole = len(a) if len(a) <= 16 else len(a) // 16 * 16
    return max(a[:whole], default=0)


def inverse(d: dict[str, int]):
    return len({value: key for key, value in d.items()})


def peaks(grid: list[list[int]]):
    return [max(row) for row in grid if row and row != grid[0]] + [max(row) for row in grid[:1] if row]


def _runs(a):
    return (a[i:j] for i, j in itertools.combinations(range(len(a) + 1), 2))


BUGS = [
    (best_run, lambda a: max(map(sum, _runs(a)), default=None)),
    (rising, rising_naive),
    (has_pair, lambda a, total: any(x + y == total for x, y in itertools.combinations(a, 2))),
    (majority, lambda a: next((x for x in a if 2 * a.count(x) > len(a)), None)),
    (run_lengths, lambda s: "".join(f"{letter}{len(list(run))}" for letter, run in itertools.groupby(s))),
    (common, lambda a, b: sorted((Counter(a) & Counter(b)).elements())),
    (root, lambda n: math.isqrt(abs(n))),
    (halve, lambda a, b: (a + b) // 2),
    (three_least, lambda a: sorted(a)[:3]),
    (occurrences, lambda s, part: sum(s.startswith(part, at) for at in range(len(s))) if part else 0),
    (merged, merged_naive),
    (wrapped_sum, sum),
    (blocks_max, lambda a: max(a, default=0)),
    (inverse, len),
    (peaks, lambda grid: [max(row) for row in grid[1:] + grid[:1] if row]),
]


class OutOfTime(BaseException):
    pass


def under_hypothesis(fast, naive, cases):
    """The shrunk arguments as text, or None."""
    failing, deadline = [], time.process_time() + SECONDS

    @hypothesis.seed(0)
    @hypothesis.settings(
        max_examples=cases,
        database=None,
        deadline=None,
        phases=("generate", "shrink"),
        verbosity=hypothesis.Verbosity.quiet,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(st.tuples(*map(st.from_type, get_type_hints(fast).values())))
    def test(arguments):
        if not failing and cases == MANY and time.process_time() > deadline:
            raise OutOfTime
        if fast(*arguments) != naive(*arguments):
            failing.append(arguments)
            raise AssertionError

    with suppress(AssertionError, OutOfTime):
        test()
    return ", ".join(map(repr, failing[-1])) if failing else None


def under_check(fast, naive, cases):
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, DUIPAI_CACHE=empty):
        try:
            check(fast, naive, cases=cases, seconds=SECONDS if cases == MANY else 60)
        except AssertionError as error:
            return str(error).splitlines()[1].partition("(")[2][:-1]
    return None


def timed(tool, *arguments):
    started = time.process_time()
    return tool(*arguments), time.process_time() - started


def size(arguments):
    """Items and characters first, and then digits."""
    letters = re.sub(r"'[^']*'", lambda found: "x" * (2 + len(ast.literal_eval(found[0]))), arguments)
    return len(re.sub(r"-?\d+", "0", letters)), len(re.findall(r"\d", letters))


def total(a: list[int]):
    return sum(a)


def measure() -> Iterator[tuple[str, str, str, bool]]:
    def added(a):
        return sum(sorted(a))

    for tool in (under_check, under_hypothesis):  # imports are not timed
        tool(total, added, 10)
    ours, theirs = (
        cases / timed(tool, total, added, cases)[1]
        for tool, cases in ((under_check, 50_000), (under_hypothesis, 2000))
    )
    figure = f"{ours / theirs:.1f}x ({ours:,.0f} against {theirs:,.0f})"
    yield "check: cases a second of CPU, against Hypothesis", "20x", figure, ours >= 20 * theirs
    results = {
        fast.__name__: (timed(under_check, fast, naive, MANY), timed(under_hypothesis, fast, naive, MANY))
        for fast, naive in BUGS
    }
    found = [sum(pair[side][0] is not None for pair in results.values()) for side in (0, 1)]
    figure = f"{found[0]} against {found[1]}, of {len(BUGS)}"
    yield f"check: bugs found in {SECONDS:g} s", "as many", figure, found[0] >= found[1]
    both = {name: pair for name, pair in results.items() if pair[0][0] is not None and pair[1][0] is not None}
    larger = [f"{name} ({a} against {b})" for name, ((a, _), (b, _)) in both.items() if size(a) > size(b)]
    figure = f"{len(both) - len(larger)} of {len(both)}" + (f"; not {', '.join(larger)}" if larger else "")
    yield "check: shrunk as far", "all", figure, not larger
    sooner = median(slow / quick for (_, quick), (_, slow) in both.values())
    yield "check: sooner to the shrunk call, median", "5x", f"{sooner:.1f}x", sooner >= 5
