"""The families that aim at particular kinds of bug."""

from itertools import groupby, pairwise

import pytest
from inputs.format_zoo import problem_named

from harness.inputs import Problem
from harness.inputs.collisions import against_dict, against_unordered_map


def samples(problem, family, count, level=None, **options):
    level = problem.levels - 1 if level is None else level
    return [problem.parse(problem.generate(family, seed, level, **options)) for seed in range(count)]


def test_special_values_include_powers_primes_and_constants():
    problem = problem_named("numbers")
    arrays = [case.a for case in samples(problem, "special", 2000, problem.brute_level, constants=(424242,))]
    assert {2**29 - 1, -(2**20), 999999937, 31607**2, 424242, 424243} <= {
        value for a in arrays for value in a
    }
    assert any(x + y == 424242 and min(x, y) > 2 for a in arrays for x in a for y in a)


def test_lopsided_inputs_have_each_length_short_in_turn():
    problem = Problem(lambda f: (f.word("s", 1, 1000), f.word("t", 1, 1000)))
    lengths = [(len(case.s), len(case.t)) for case in samples(problem, "lopsided", 10)]
    assert all(min(pair) <= 3 and max(pair) >= 500 for pair in lengths)
    assert {s < t for s, t in lengths} == {False, True}
    assert {len(case.s) for case in samples(problem, "lopsided", 10, full=True)} == {1000}


def test_runs_are_long():
    problem = Problem(lambda f: (f.string("s", 400), f.array("a", 400, 1, 10**9)))
    for case in samples(problem, "runs", 10):
        assert len(list(groupby(case.s))) < 100
        assert sum(abs(x - y) > 1 for x, y in pairwise(case.a)) < 100


def test_a_winding_grid_is_one_corridor_from_the_start_to_the_exit():
    problem = Problem(lambda f: f.grid("g", 5, 4, ".#", counts={"S": 1, "E": 1}))
    assert ["S...", "###.", "....", ".###", "...E"] in [case.g for case in samples(problem, "winding", 30)]


def test_a_winding_matrix_climbs_along_its_corridor():
    problem = Problem(lambda f: f.matrix("a", 3, 5, 0, 99))
    expected = [(99, 98, 97, 96, 95), (0, 0, 0, 0, 94), (89, 90, 91, 92, 93)]
    assert expected in [case.a for case in samples(problem, "winding", 30)]


def test_sorted_arrays_are_at_times_near_the_limit():
    problem = Problem(lambda f: f.array("a", 50, 1, 10**9))
    assert any(case.a[0] >= 10**9 - 50 for case in samples(problem, "sorted", 30, full=True))


@pytest.mark.parametrize(("hi", "before", "buckets"), [(10**9, 20753, 42043), (10**18, 85229, 172933)])
def test_keys_share_a_bucket_of_the_table_that_they_fill(hi, before, buckets):
    keys = set(against_unordered_map(2 * 10**5, 1, hi))
    assert before < len(keys) <= buckets
    assert len({key % buckets for key in keys}) == 1


def test_the_last_key_probes_every_other_one_in_a_dict():
    *keys, target = dict.fromkeys(against_dict(5000, 1, 10**6))
    slots = 4096
    assert slots // 3 < len(keys) < 2 * slots // 3
    taken, probed, slot, perturb = {key % slots for key in keys}, set(), target % slots, target
    while slot in taken:
        probed.add(slot)
        perturb >>= 5
        slot = (5 * slot + perturb + 1) % slots
    assert probed == taken


@pytest.mark.parametrize("collide", [against_dict, against_unordered_map])
def test_colliding_keys_stay_within_any_limits(collide):
    for count in (1, 2, 7, 100):
        for lo, hi in [(0, 0), (1, 2), (5, 17), (-9, -2), (-50, 50), (999, 1400)]:
            keys = collide(count, lo, hi)
            assert len(keys) == count
            assert lo <= min(keys) <= max(keys) <= hi


def test_lopsided_lengths_also_come_with_extreme_values():
    problem = Problem(lambda f: (f.integer("n", 1, 10**12), f.word("s", 1, 1000), f.word("t", 1, 1000)))
    cases = samples(problem, "lopsided", 20)
    assert any(case.n == 10**12 and len(case.t) <= 3 and set(case.s) == {"a", "z"} for case in cases)
