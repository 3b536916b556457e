"""Whether each hack-style family reaches inputs that the rest of the mix does not.

The conditions are model-written, and each stands for a kind of bug. They are not programs.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from random import Random

from harness.inputs import Problem, Record

CASES = 1500
CONSTANTS = (998244353, 4242)


def number(f):
    f.integer("n", 1, 10**18)


def array(f):
    f.array("a", f.integer("n", 1, 200), 1, 10**9)


def text(f):
    f.string("s", f.integer("n", 1, 200))


def two_words(f):
    f.integer("n", 1, 10**12)
    f.word("s", 1, 10**4)
    f.word("t", 1, 10**4)


def maze(f):
    f.grid("g", f.integer("h", 1, 30), f.integer("w", 1, 30), ".#", counts={"S": 1})


def has_two_long_runs(items: Iterable) -> bool:
    return len({item for item, run in groupby(items) if len(list(run)) >= 10}) >= 2


def has_long_way(case: Record) -> bool:
    start = next((y, row.index("S")) for y, row in enumerate(case.g) if "S" in row)
    steps, queue = {start: 0}, deque([start])
    while queue:
        y, x = here = queue.popleft()
        for v, u in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)):
            if 0 <= v < case.h and 0 <= u < case.w and case.g[v][u] != "#" and (v, u) not in steps:
                steps[v, u] = steps[here] + 1
                queue.append((v, u))
    return max(steps.values()) > 3 * (case.h + case.w)


def rises_near_the_top(a: list[int]) -> bool:
    return len(set(a)) > 10 and a == sorted(a) and a[0] > 0.99 * 10**9


CONDITIONS: list[tuple[str, str, Callable, Callable[[Record], bool]]] = [
    ("special", "log2 in doubles is wrong", number, lambda c: int(math.log2(c.n)) != c.n.bit_length() - 1),
    ("special", "a value is the modulus", array, lambda c: 998244353 in c.a),
    ("special", "two values sum to a constant", array, lambda c: any(4242 - x in c.a for x in c.a)),
    (
        "lopsided",
        "one word is far longer",
        two_words,
        lambda c: len(c.s) > 999 * len(c.t) and len(set(c.s)) > 1,
    ),
    ("runs", "long runs of two letters", text, lambda c: has_two_long_runs(c.s)),
    ("runs", "long runs of two numbers", array, lambda c: has_two_long_runs(c.a)),
    ("winding", "a long way through a maze", maze, has_long_way),
    ("sorted", "sorted values near the limit", array, lambda c: rises_near_the_top(c.a)),
]


def hits(problem: Problem, holds: Callable[[Record], bool], left_out: str | None) -> int:
    """Among `CASES` inputs of the default mix, at any level."""
    weights = {name: family.weight for name, family in problem.families.items() if name != left_out}
    rng = Random(1)
    families = rng.choices(list(weights), list(weights.values()), k=CASES)
    texts = (
        problem.generate(family, seed, rng.randrange(problem.levels), constants=CONSTANTS)
        for seed, family in enumerate(families)
    )
    return sum(holds(problem.parse(text)) for text in texts)


def measure() -> Iterator[tuple[str, str, str, bool]]:
    for family, condition, declaration, holds in CONDITIONS:
        problem = Problem(declaration)
        with_it, without = hits(problem, holds, None), hits(problem, holds, family)
        figure = f"{with_it} of {CASES:,} inputs, and {without} without it"
        yield f"Family `{family}`: {condition}", "at least twice as often", figure, with_it > 2 * without
