"""Deletion and value passes by themselves, on bugs that searching again at small sizes cannot find."""

from random import Random

import pytest

from harness.programs.guest import draws_tape
from harness.shrinking.loop import Shrink
from harness.shrinking.tape.format import GAVE_UP
from harness.shrinking.tape.schedule import shrink_draws


class Dice:
    """A generator's randomness, in this process. Each site is named by its caller."""

    def __init__(self, tape, seed):
        self._tape, self._natural = tape, Random(seed)

    def between(self, site, lo, hi):
        return lo + self._take(site, draws_tape.RANGE, lo, hi - lo)

    def raw(self, site):
        return self._take(site, draws_tape.RAW, 0, 2**31 - 1)

    def _take(self, site, kind, lo, last):
        return self._tape.take(ord(site), object(), kind, lo, last, self._natural.randint(0, last))


def replayer(generate):
    def run(seed, script):
        tape = draws_tape.Tape([])
        tape.reset(script)
        try:
            return " ".join(map(str, generate(Dice(tape, seed)))).encode(), tape.recorded()
        except SystemExit:
            return b"", GAVE_UP

    return lambda batch: [run(*request) for request in batch]


def shrunk(generate, cause, seed=1):
    """`cause` is given the original numbers, and returns the test of whether an input fails."""
    replay = replayer(generate)
    [(text, _)] = replay([(seed, b"")])

    def numbers(text):
        return list(map(int, text.split()))

    fails = cause(numbers(text))
    shrink = Shrink(text, lambda texts: next((i for i, t in enumerate(texts) if fails(numbers(t))), None), 60)
    assert shrink_draws(shrink, replay, seed)
    return numbers(shrink.best)


def test_parallel_arrays_stay_aligned():
    def generate(dice):
        n = dice.between("n", 1, 3000)
        return [n, *(dice.between(site, 1, 10**9) for site in "ab" for _ in range(n))]

    def pairs(v):
        return list(zip(v[1 : v[0] + 1], v[v[0] + 1 :], strict=True))

    def cause(original):
        wanted = {pairs(original)[index] for index in (17, 300)}
        return lambda v: wanted <= set(pairs(v))

    assert shrunk(generate, cause)[0] == 2


def test_rows_and_columns_of_a_grid_go():
    def generate(dice):
        n, m = dice.between("n", 1, 90), dice.between("m", 1, 90)
        return [n, m, *(dice.between("a", 1, 10**9) for _ in range(n * m))]

    def cause(original):
        cell = original[len(original) * 2 // 3]
        return lambda v: cell in v

    assert shrunk(generate, cause)[:2] == [1, 1]


@pytest.mark.parametrize(
    "draw", [lambda dice, site, k: dice.between(site, 1, k), lambda dice, site, k: dice.raw(site) % k + 1]
)
def test_a_position_follows_its_element(draw):
    def generate(dice):
        n = draw(dice, "n", 2000)
        return [n, *(draw(dice, "a", 10**9) for _ in range(n)), draw(dice, "i", n)]

    def cause(original):
        return lambda v: v[v[-1]] == original[original[-1]]

    assert shrunk(generate, cause)[::2] == [1, 1]


def test_values_aim_at_zero():
    def generate(dice):
        return [dice.between("a", -(10**9), 10**9), dice.raw("b") % 2001 - 1000]

    assert shrunk(generate, lambda _: lambda v: True) == [0, 0]


@pytest.mark.parametrize(
    "generate",
    [lambda dice: [1, 2, 3], lambda dice: Random(dice.raw("s")).sample(range(10**6), 30)],
)
def test_draws_that_only_seed_are_not_control(generate):
    replay = replayer(generate)
    [(text, _)] = replay([(1, b"")])
    assert not shrink_draws(Shrink(text, lambda _: 0, 60), replay, 1)


def test_a_size_falls_to_the_least_special_value():
    def generate(dice):
        n = dice.between("n", 1, 1500)
        return [n, *(dice.between("a", 1, 10**9) for _ in range(n))]

    def cause(original):
        return lambda v: v[0] in (original[0], 37) and v[1] == original[1]

    assert shrunk(generate, cause)[0] == 37


def test_turns_go_from_a_loop_that_draws_to_decide_when_to_end():
    def generate(dice):
        values = []
        while dice.between("w", 0, 60):
            values.append(dice.between("a", 1, 10**9))
        return values

    def cause(original):
        return lambda v: original[-1] in v

    assert len(shrunk(generate, cause, seed=2)) == 1


def test_a_tree_from_raw_draws_keeps_its_shape_as_vertices_go():
    def generate(dice):
        n = dice.between("n", 1, 2000)
        parents = [dice.raw("p") % i + 1 for i in range(1, n)]
        return [n, *parents, *(dice.between("a", 1, 10**9) for _ in range(n))]

    def edges(v):
        n, weights = v[0], v[v[0] :]
        return [(weights[parent - 1], weights[child]) for child, parent in enumerate(v[1:n], 1)]

    def cause(original):
        return lambda v: set(edges(original)[-2:]) <= set(edges(v))

    assert shrunk(generate, cause)[0] <= 5
