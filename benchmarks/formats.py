"""Declared formats against a hand-written script, a Hypothesis strategy and CYaRon, in CPU time."""

import contextlib
import importlib.util
import io
import random
import time
from collections.abc import Callable
from functools import partial

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from harness.inputs import Problem

Row = tuple[str, str, str, bool]

SMALL_CASES = 5000
STRATEGY_CASES = 500
MILLION = 10**6
LINEAR = 20  # ten times the items may cost this much more, as a million no longer fit the processor's cache


def cpu_seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def small_array(f):
    n = f.integer("n", 1, 10, brute=10)
    f.array("a", n, 1, 30, brute=30)


def by_declaration(problem: Problem) -> None:
    for seed in range(SMALL_CASES):
        problem.generate("random", seed, problem.brute_level)


def by_hand() -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        for seed in range(SMALL_CASES):
            random.seed(seed)
            n = random.randint(1, 10)
            print(n)
            print(*[random.randint(1, 30) for _ in range(n)])


@settings(
    max_examples=STRATEGY_CASES,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(st.integers(1, 30), min_size=1, max_size=10))
def by_strategy(a: list[int]) -> None:
    f"{len(a)}\n{' '.join(map(str, a))}\n".encode()


def small_rows() -> list[Row]:
    declared = SMALL_CASES / cpu_seconds(partial(by_declaration, Problem(small_array)), 7)
    rivals = [
        ("a warm hand-written script", 1, SMALL_CASES / cpu_seconds(by_hand, 7)),
        ("a Hypothesis strategy", 20, STRATEGY_CASES / cpu_seconds(by_strategy, 2)),
    ]
    return [
        (
            f"Small declared cases against {rival}",
            f">= {target}x",
            f"{declared / rate:.2f}x ({declared:,.0f}/s against {rate:,.0f}/s)",
            declared >= target * rate,
        )
        for rival, target, rate in rivals
    ]


def large_problem(kind: str, items: int) -> Problem:
    def declaration(f):
        n = f.integer("n", 2, items // 2 if kind == "graph" else items)
        if kind == "array":
            f.array("a", n, 1, 10**9)
        elif kind == "tree":
            f.tree("edges", n)
        else:
            f.graph("edges", n, f.integer("m", 0, items))

    return Problem(declaration)


def ours(kind: str, items: int) -> tuple[float, float]:
    """Seconds to generate, and to validate."""
    problem = large_problem(kind, items)
    generate = partial(problem.generate, "random", 1, problem.levels - 1, full=True)
    text, repeats = generate(), 1 if items == MILLION else 3
    return cpu_seconds(generate, repeats), cpu_seconds(partial(problem.validate, text), repeats)


def by_cyaron(kind: str) -> str:
    from cyaron import Graph, Vector

    if kind == "array":
        return " ".join(str(row[0]) for row in Vector.random(MILLION, [(1, 10**9)], 1))
    if kind == "tree":
        graph = Graph.tree(MILLION)
    else:
        graph = Graph.graph(MILLION // 2, MILLION, self_loop=False, repeated_edges=False)
    return graph.to_str(output=lambda edge: f"{edge.start} {edge.end}")


def large_rows(kind: str) -> list[Row]:
    tenth, whole = ours(kind, MILLION // 10), ours(kind, MILLION)
    theirs = cpu_seconds(partial(by_cyaron, kind), 1) if importlib.util.find_spec("cyaron") else None
    rows = []
    for action, small, large in zip(("Generate", "Validate"), tenth, whole, strict=True):
        what = f"{action} a 10^6-item {kind}"
        rival = "CYaRon is not installed: comparison skipped" if theirs is None else f"CYaRon {theirs:.2f} s"
        rows.append((what, "<= CYaRon's generation", f"{large:.2f} s ({rival})", large <= (theirs or large)))
        rows.append(
            (f"{what}, against 10^5", f"<= {LINEAR}x", f"{large / small:.1f}x", large <= LINEAR * small)
        )
    return rows


def measure() -> list[Row]:
    """Rows of (measure, target, figure, met)."""
    return small_rows() + [row for kind in ("array", "tree", "graph") for row in large_rows(kind)]


if __name__ == "__main__":
    for name, target, figure, met in measure():
        print(f"{name:58} {target:24} {figure:48} {'met' if met else 'MISSED'}")
