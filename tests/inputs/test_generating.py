import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from inputs.format_zoo import CATALOGUE, ROOT, ZOO, problem_named

from harness.inputs import Problem
from harness.model.errors import DuipaiError

quick = settings(
    max_examples=15,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


@pytest.mark.parametrize("name", [*ZOO, *CATALOGUE])
@quick
@given(seed=st.integers(), step=st.integers(0, 12), full=st.booleans())
def test_every_family_is_valid_within_its_level_and_round_trips(name, seed, step, full):
    problem = problem_named(name)
    level = min(step, problem.levels - 1)
    for family in problem.families:
        text = problem.generate(family, seed, level, full=full)
        assert problem.fits_level(text, level)
        assert problem.canonical(text) == text


@pytest.mark.parametrize("name", sorted(ZOO.keys() - {"numbers"}))
def test_the_official_maximum_is_valid(name):
    problem = problem_named(name)
    for seed, family in enumerate(problem.families):
        problem.validate(problem.generate(family, seed, problem.levels - 1, full=True))


@pytest.mark.parametrize("name", [*ZOO, "key-maze-portals", "tree-tac-toe"])
def test_the_strategy_gives_valid_inputs(name):
    problem = problem_named(name)

    @quick
    @given(problem.strategy())
    def check(text):
        assert problem.fits_level(text.encode(), problem.brute_level)

    check()


def test_a_strategy_too_large_for_hypothesis_is_refused():
    problem = problem_named("numbers")
    with pytest.raises(DuipaiError, match="n <= 100000 is too large"):
        problem.strategy(problem.levels - 1)


def test_the_same_arguments_give_the_same_input_in_another_process():
    script = (
        "import sys; from harness.inputs.loading import load_problem\n"
        "p = load_problem('generators/key-maze-portals.py')\n"
        "assert not {'hypothesis', 'numpy'} & set(sys.modules)\n"
        "sys.stdout.buffer.write(b''.join(p.generate(f, 7, 5) for f in p.families))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    there = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, env=environment, capture_output=True, check=True
    )
    problem = problem_named("key-maze-portals")
    assert there.stdout == b"".join(problem.generate(family, 7, 5) for family in problem.families)


def test_the_ladder_runs_from_tiny_through_brute_to_official():
    problem = problem_named("nim")
    sizes = [problem.size(level) for level in range(problem.levels)]
    assert sizes == sorted(sizes)
    assert (sizes[0], sizes[problem.brute_level], sizes[problem.brute_level + 1], sizes[-1]) == (
        2,
        4,
        5,
        10**4,
    )
    assert problem.describe(problem.brute_level) == "t <= 2, n <= 4, a <= 7"


def test_levels_with_no_valid_input_are_left_out():
    def triangle(f):
        n = f.integer("n", 1, 100)
        f.require(n >= 3, "a polygon has three corners")
        f.points("corners", n, 0, 9)

    assert Problem(triangle).size(0) == 3


def test_values_without_a_brute_size_are_often_tied_and_sometimes_huge():
    problem = problem_named("numbers")
    arrays = [problem.parse(problem.generate("random", seed, problem.brute_level)).a for seed in range(200)]
    assert sum(len(set(a)) < len(a) for a in arrays) > 60
    assert sum(max(map(abs, a)) > 10**6 for a in arrays) > 20


def test_a_total_is_filled_by_one_huge_case_or_by_many_small_ones():
    problem = problem_named("staircase-nim")
    level = problem.level_within({"n": 2000})
    inputs = [problem.parse(problem.generate("random", seed, level, full=True)) for seed in range(12)]
    assert min(parsed.t for parsed in inputs) == 1 < max(parsed.t for parsed in inputs)
    assert {sum(case.n for case in parsed.cases) for parsed in inputs} == {problem.size(level)}


def test_bounds_lower_the_caps_of_every_family():
    problem = problem_named("chain")
    top, bounds = problem.levels - 1, {"n": 20, "a": 50}
    assert problem.parse(problem.generate("random", 1, top, full=True, bounds=bounds)).n == 20
    assert all(problem.fits(problem.generate(f, 1, top, bounds=bounds), bounds) for f in problem.families)


def test_level_within():
    problem = problem_named("chain")
    level = problem.level_within({"n": 20})
    assert problem.size(level) <= 20 < problem.size(level + 1)
    assert problem.level_within({"N": 20}) == level
    assert problem.level_within({"n": 1}) == problem.level_within({"a": 1000}) == -1
    assert problem_named("queries").level_within({"r": 8}) == problem_named("queries").level_within({"n": 8})
    with pytest.raises(DuipaiError, match="no numeric field named 'nn'; did you mean 'n'"):
        problem.level_within({"nn": 5})


def test_only_shapes_that_mean_something_are_listed():
    assert {"path", "star"} <= problem_named("tree-game").families.keys()
    assert not {"sorted", "extreme", "periodic"} & problem_named("tree-game").families.keys()
    assert "thue-morse" in problem_named("queries").families


def test_shapes_have_their_shape():
    def sample(name, family):
        problem = problem_named(name)
        return problem.parse(problem.generate(family, 3, problem.brute_level, full=True))

    assert len(set(sample("numbers", "equal").a)) == 1
    assert sample("numbers", "reversed").a == sorted(sample("numbers", "reversed").a, reverse=True)
    assert sample("rooted", "path").parent == list(range(1, 8))
    assert sample("rooted", "binary").parent == [1, 1, 2, 2, 3, 3, 4]
    s = sample("queries", "thue-morse").s
    assert [letter != s[0] for letter in s] == [0, 1, 1, 0, 1, 0, 0, 1]


@pytest.mark.parametrize("name", CATALOGUE)
def test_each_catalogue_problem_has_its_families_and_accepts_its_samples(name):
    problem = problem_named(name)
    assert {"random", "dense", "sparse"} <= problem.families.keys()
    assert (
        sum(bool(f.edit) for f in problem.families.values() if f.name not in ("random", "dense", "sparse"))
        >= 2
    )
    for sample in (ROOT / "solvers" / name / "samples").glob("*.in"):
        problem.validate(sample.read_bytes())


def test_huge_integers_are_odd_as_often_as_even():
    problem = Problem(lambda f: f.array("a", 1, 1, f.integer("n", 1, 10**30)))
    values = {problem.parse(problem.generate("random", seed, problem.levels - 1)).n for seed in range(300)}
    huge = [value for value in values if value > 2**64]
    assert 0.3 < sum(value % 2 for value in huge) / len(huge) < 0.7


def divides_by_the_last(f):
    last = 1
    for _ in f.rows("rows", f.integer("q", 1, 100)):
        x = f.integer("x", 0, 12 // last)
        f.require(x != 0, "x is not zero")
        last = x


def keeps_a_balance(f):
    balance = 0
    for _ in f.rows("rows", f.integer("q", 1, 100)):
        balance += f.integer("change", -3, 3)
        f.require(0 <= balance <= 4, "the balance should stay from 0 to 4")


def pops_a_stack(f):
    stack = []
    for _ in f.rows("rows", f.integer("q", 1, 100)):
        x = f.integer("x", 0, 5)
        f.require(x < 4 and (x or stack), "an empty stack cannot be popped")
        if x:
            stack.append(x)
        else:
            f.integer("top", stack[-1], stack.pop())


@pytest.mark.parametrize("declaration", [divides_by_the_last, keeps_a_balance, pops_a_stack])
def test_a_rejected_row_leaves_nothing_in_the_variables_of_the_declaration(declaration):
    problem = Problem(declaration)
    for seed in range(5):
        assert problem.parse(problem.generate("random", seed, problem.levels - 1, full=True)).q == 100


def test_an_error_in_a_declaration_is_not_mistaken_for_a_rejected_row():
    def declaration(f):
        for row in f.rows("rows", f.integer("q", 1, 100)):
            f.require(f.integer("x", 0, 1), "x is not zero")
            assert row != 60

    problem = Problem(declaration)
    with pytest.raises(DuipaiError, match="AssertionError"):
        problem.generate("random", 1, problem.levels - 1, full=True)


def many_cases(f):
    for _ in f.cases("t", 1, 500, total={"n": 3000}):
        f.array("a", f.integer("n", 1, 3000), 1, 9)


@pytest.mark.parametrize("cases", [1, 7, 500])
def test_a_bound_on_the_number_of_cases_is_met_at_full_size(cases):
    problem = Problem(many_cases)
    for seed, family in enumerate(problem.families):
        parsed = problem.parse(
            problem.generate(family, seed, problem.levels - 1, full=True, bounds={"t": cases})
        )
        assert (parsed.t, sum(case.n for case in parsed.cases)) == (cases, 3000)


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("bounded_area", {"n": 50_000}),
        ("bounded_area", {"m": 2000}),
        ("matrices", {"m": 5000}),
        ("matrices", {"t": 1000}),
        ("staircase-nim", {"n": 777}),
        ("huge_numbers", {"b": 10**5}),
        ("two_integers", {"a": 1234}),
    ],
)
def test_a_size_is_met(name, sizes):
    problem = problem_named(name)
    for seed in range(3):
        reach = problem.reach(problem.generate_sized("random", seed, problem.levels - 1, sizes))
        assert {field: reach[field][1] for field in sizes} == sizes


def test_a_size_that_cannot_be_met_is_refused():
    problem = problem_named("matching")
    with pytest.raises(DuipaiError, match="m reaches 6"):
        problem.generate_sized("random", 0, problem.levels - 1, {"left": 2, "right": 3, "m": 7})


def test_the_middle_levels_run_from_the_brute_force_to_about_a_hundred():
    problem = problem_named("numbers")
    sizes = [problem.size(level) for level in problem.middle_levels]
    assert sizes[0] == 9
    assert 75 <= sizes[-1] <= 150
