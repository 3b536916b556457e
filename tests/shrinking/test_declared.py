from random import Random
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from inputs.format_zoo import ZOO, lines, problem_named

from harness.shrinking.declared import schedule as declared
from harness.shrinking.loop import Shrink, sort_key


@pytest.fixture(autouse=True)
def structure_alone(request, monkeypatch):
    """Searching again would hide a weak pass."""
    if "searching" not in request.node.name:
        for method in ("among_small", "with_a_size_lowered"):
            monkeypatch.setattr(declared.Regenerator, method, lambda _: False)


def shrunk(name, text, fails):
    problem = problem_named(name)

    def first_failing(candidates):
        # Parsing raises if a candidate is invalid.
        return next((i for i, text in enumerate(candidates) if fails(problem.parse(text), text)), None)

    shrink = Shrink(text, first_failing, seconds=60)
    declared.shrink_declared(shrink, problem)
    return shrink


def smallest(name, fails, level=11):
    problem = problem_named(name)
    texts = (
        problem.generate("random", seed, min(level, problem.levels - 2), full=True) for seed in range(100)
    )
    start = next(text for text in texts if fails(problem.parse(text)))
    return shrunk(name, start, lambda parsed, _: fails(parsed)).best


@pytest.mark.parametrize("name", [*ZOO, "key-maze-multikey", "tree-tac-toe", "array-game"])
def test_shrinking_never_grows_or_invalidates(name):
    problem = problem_named(name)

    @settings(max_examples=4, derandomize=True, database=None, deadline=None)
    @given(st.integers(0, 10**6), st.integers(1, 12))
    def check(seed, rarity):
        start = problem.generate("random", seed, problem.brute_level)
        keys = list(map(sort_key, shrunk(name, start, lambda _, text: crc32(text) % rarity == 0).history))
        assert keys == sorted(set(keys), reverse=True)

    check()


def degrees(edges):
    ends = [end for edge in edges for end in edge[:2]]
    return {end: ends.count(end) for end in ends}


def has_two_way_edge(parsed):
    return any((v, u) in parsed.edges for u, v in parsed.edges)


@pytest.mark.parametrize(
    ("name", "fails", "expected"),
    [
        ("numbers", lambda p: max(p.a) > 1000, "1 / 1001"),
        ("numbers", lambda p: min(p.a) < -7, "1 / -8"),
        ("nim", lambda p: any(len(set(c.a)) >= 3 for c in p.cases), "1 / 3 / 0 1 2"),
        ("parallel", lambda p: p.order != sorted(p.order), "2 / 1 2 / 0 0 / 2 1 / 1 1 1 1"),
        (
            "queries",
            lambda p: any(q.kind == "ask" and q.r - q.l >= 2 for q in p.queries),
            "3 1 / aaa / ask 1 3",
        ),
        (
            "matrices",
            lambda p: any(c.n > 1 and max(map(max, c.a)) > 99 for c in p.cases),
            "1 / 2 1 / 0 / 100",
        ),
        ("square", lambda p: sum(p.cells) >= 2, "2 / 0 0 1 1"),
        ("ragged", lambda p: any(s.k >= 2 for s in p.sets), "1 / 2 1 2"),
        ("maze", lambda p: any("S#E" in row for c in p.cases for row in c.grid), "1 3 / S#E / 0 0"),
        ("tree-game", lambda p: max(degrees(p.edges).values()) >= 3, "4 / 1 2 / 1 3 / 1 4"),
        ("weighted_tree", lambda p: any(w > 50 for *_, w in p.edges), "2 0 / 0 0 / 0 1 51"),
        ("rooted", lambda p: len(set(p.parent)) >= 2, "3 / 1 2 / 1 1 1"),
        ("connected", lambda p: p.m >= p.n, "3 3 / 1 2 0 / 1 3 0 / 2 3 0"),
        ("directed", has_two_way_edge, "2 2 / 1 2 / 2 1"),
        ("geometry", lambda p: p.radius > 2, "1 2.01 / 0 0 / 0 1 / 0.000"),
    ],
)
def test_the_smallest_input_is_reached(name, fails, expected):
    assert smallest(name, fails) == lines(expected)


def test_a_two_element_cause_among_many_numbers_takes_few_tries():
    rng = Random(1)
    a = [rng.randrange(10**6, 10**9) for _ in range(20_000)]
    a[3_000], a[17_000] = 777, -55

    def fails(parsed, _):
        return 777 in parsed.a and -55 in parsed.a

    shrink = shrunk("numbers", lines(f"{len(a)} / {' '.join(map(str, a))}"), fails)
    assert shrink.best == lines("2 / -55 777")
    assert shrink.tried < 500


def test_equal_values_are_lowered_together():
    start = lines("4 / 5 987654 3 987654")
    assert shrunk("chain", start, lambda p, _: any(v > 9 and p.a.count(v) > 1 for v in p.a)).best == lines(
        "2 / 10 10"
    )


def test_searching_again_leaves_a_local_minimum():
    start, far = lines("5 / 11 23 35 47 59"), lines("3 / 4 1 3")
    assert shrunk("chain", start, lambda _, text: text in (start, far)).best == far


def test_an_invalid_input_is_left_alone():
    assert shrunk("nim", b"nonsense", lambda *_: True).history == [b"nonsense"]


def test_searching_comes_first_when_nothing_near_a_large_input_can_be_judged():
    start = lines("2 133 / -248 -193 -187 / 97 101 202")
    shrink = shrunk("tricolore", start, lambda p, _: p.f == 3 and p.rows[0].tokens[2] <= 2)
    assert (shrink.best, shrink.tried < 2000) == (lines("1 3 / 0 1 2"), True)


def in_one_line(parsed):
    rows = [row for case in parsed.cases for row in case.grid]
    return len(rows) <= 2 and "".join(rows) == "S.#E"


@pytest.mark.parametrize(
    ("name", "start", "fails", "expected"),
    [
        (
            "numbers",
            "3 / 500 700 900",
            lambda p: p.n == 3 and p.a[2] - p.a[1] == p.a[1] - p.a[0] == 200,
            "3 / 0 200 400",
        ),
        ("numbers", "4 / 70 70 70 55", lambda p: p.a[3:] == [55] and len(set(p.a[:3])) == 1, "4 / 0 0 0 55"),
        ("numbers", "3 / 55 1 3", lambda p: {1, 3} < set(p.a) and p.a[0] > 50, "3 / 51 1 3"),
        ("numbers", "5 / 7 55 66 77 7", lambda p: p.a in ([7, 55, 66, 77, 7], [55, 66, 77]), "3 / 55 66 77"),
        (
            "numbers",
            "3 / 40 45 77",
            lambda p: p.n == 3 and p.a[2] == 77 and p.a[1] - p.a[0] == 5,
            "3 / 0 5 77",
        ),
        ("numbers", "2 / 400 500", lambda p: p.n == 2 and sum(p.a) == 900, "2 / 0 900"),
        (
            "numbers",
            "2 / 21 26",
            lambda p: (
                p.n == 2 and min(p.a) > 0 and (p.a[0] & 15, p.a[1] & 15) == (5, 10) and p.a[0] ^ p.a[1] == 15
            ),
            "2 / 5 10",
        ),
        ("numbers", "3 / 77 88 66", lambda p: p.a in ([77, 88, 66], [66, 77, 88]), "3 / 66 77 88"),
        ("numbers", "3 / 88 77 66", lambda p: p.a[2:] == [66] and {77, 88} <= set(p.a), "3 / 77 88 66"),
        ("maze", "2 2 / S. / #E / 0 0", in_one_line, "1 4 / S.#E / 0 0"),
        ("tree-game", "2 / 2 1", lambda p: p.n == 2, "2 / 1 2"),
    ],
    ids=[
        *("shift", "equal", "each", "distant pair", "difference"),
        *("sum", "xor", "sort", "swap", "flatten", "edge"),
    ],
)
def test_a_local_minimum_that_one_edit_leaves(name, start, fails, expected):
    assert shrunk(name, lines(start), lambda parsed, _: fails(parsed)).best == lines(expected)
