"""Each of the less usual fields shrinks to its smallest failing input."""

import pytest
from inputs.format_zoo import lines, problem_named

from harness.shrinking.declared.schedule import shrink_declared
from harness.shrinking.loop import Shrink


def has_late_boss(parsed):
    return any(parent > child for parent, child in parsed.boss)


@pytest.mark.parametrize(
    ("name", "fails", "expected"),
    [
        ("flows", lambda p: any(size > 9 and cost < -3 for *_, size, cost in p.pipes), "2 1 / 1 2 10 -4"),
        ("huge_numbers", lambda p: len(p.a) > 2 and "7" in p.b, "100 + 7"),
        ("budget", lambda p: p.n > 1 and max(p.at_most) > 20, "2 0 / 1 21 / 0 0"),
        ("bosses", has_late_boss, "3 / 3 1"),
        ("marked_root", has_late_boss, "2 / 1 -1 / 1 1"),
        ("matching", lambda p: len({v for _, v, _ in p.edges}) < p.m, "2 1 2 / 1 1 1 / 2 1 1"),
        ("two-colour", lambda p: p.m >= p.n, "4 4 / 1 2 / 1 3 / 2 4 / 3 4"),
        (
            "cuts",
            lambda p: sum(q.kind == "cut" for q in p.queries) > 1,
            "3 2 / 1 2 / 1 3 / cut 1 2 / cut 1 3",
        ),
    ],
)
def test_an_input_as_short_as_the_shortest_is_reached(name, fails, expected):
    problem = problem_named(name)

    def first_failing(candidates):
        return next((index for index, text in enumerate(candidates) if fails(problem.parse(text))), None)

    texts = (problem.generate("random", seed, problem.middle_levels[-1], full=True) for seed in range(100))
    shrink = Shrink(next(text for text in texts if fails(problem.parse(text))), first_failing, seconds=60)
    shrink_declared(shrink, problem)
    assert len(shrink.best) == len(lines(expected))
