import re
from contextlib import suppress
from itertools import product
from math import factorial

import pytest
from inputs.format_zoo import ZOO, graph, lines, problem_named

from harness.inputs import Problem, at_least
from harness.model.errors import InvalidInput


def bounds_of(description):
    return {name: int(bound) for name, bound in re.findall(r"(\w+)\|? <= (\d+)", description)}


def valid_among(problem, texts):
    found = set()
    for text in texts:
        with suppress(InvalidInput):
            found.add(problem.canonical(lines(text)))
    return found


def test_arrays():
    tiny = problem_named("chain").tiny(2000)
    assert tiny.description == "n <= 5 and a <= 4"
    assert len(set(tiny.inputs)) == sum(4**n for n in range(1, 6)) == 1364


def test_trees_come_in_every_order_and_direction():
    tiny = problem_named("tree-game").tiny(2000)
    assert tiny.description == "n <= 4"
    assert len(tiny.inputs) == sum(n ** (n - 2) * factorial(n - 1) * 2 ** (n - 1) for n in (2, 3, 4))


def test_situation_has_all_its_states():
    problem = problem_named("situation")
    tiny = problem.tiny(50_000)
    assert (len(set(tiny.inputs)), tiny.description) == (2 * 3**9, "t <= 1")
    assert problem.tiny(2000) is None


@pytest.mark.parametrize("switches", list(product([False, True], repeat=4)))
def test_graphs_are_exactly_those_that_validate(switches):
    problem = Problem(
        graph(**dict(zip(("directed", "connected", "acyclic", "simple"), switches, strict=True)))
    )
    tiny = problem.tiny(900)
    most = bounds_of(tiny.description)
    edge_lists = (
        " / ".join([f"{n} {m}", *(f"{u} {v}" for u, v in edges)])
        for n in range(1, most["n"] + 1)
        for m in range(min(most["m"], 3) + 1)
        for edges in product(product(range(1, n + 1), repeat=2), repeat=m)
        if n <= 4
    )
    listed = {text for text in tiny.inputs if problem.fits(text, {"n": 4, "m": 3})}
    assert listed == valid_among(problem, edge_lists)


def test_grids_with_counted_cells_are_exactly_those_that_validate():
    def declaration(f):
        f.grid("g", 1, f.integer("m", 1, 5), ".", counts={"S": at_least(1), "xy": (0, 2)})

    problem = Problem(declaration)
    rows = (f"{m} / {''.join(row)}" for m in range(1, 6) for row in product(".Sxy", repeat=m))
    tiny = problem.tiny(2000)
    assert (set(tiny.inputs), tiny.description) == (valid_among(problem, rows), "any values")


@pytest.mark.parametrize(("distinct", "ordered"), list(product([False, True], repeat=2)))
def test_constrained_arrays_are_exactly_those_that_validate(distinct, ordered):
    problem = Problem(lambda f: f.array("a", 3, -2, 3, distinct=distinct, sorted=ordered))
    texts = (" ".join(map(str, a)) for a in product(range(-2, 4), repeat=3))
    assert set(problem.tiny(2000).inputs) == valid_among(problem, texts)


@pytest.mark.parametrize("name", [*ZOO, "array-game", "key-maze", "tree-tac-toe", "future-failure"])
def test_every_generated_input_within_the_stated_bounds_is_listed(name):
    problem = problem_named(name)
    tiny = problem.tiny(500)
    if tiny is None:
        assert name == "geometry"  # reals have no finite list
        return
    bounds, listed = bounds_of(tiny.description), set(tiny.inputs)
    assert len(listed) == len(tiny.inputs) <= 500
    assert all(problem.fits(text, bounds) for text in listed)
    assert {
        problem.generate("random", seed, problem.brute_level, bounds=bounds) for seed in range(40)
    } <= listed


@pytest.mark.parametrize(
    ("declaration", "values", "count"),
    [
        (lambda f: f.array("a", 3, -1, 3, sum_at_least=2, sum_at_most=3), 3, 37),
        (lambda f: f.rooted_tree("p", 4), 3, 4**2),
        (lambda f: f.rooted_tree("p", 4, root_mark=0), 4, 4**3),
    ],
)
def test_constrained_lines_are_exactly_those_that_validate(declaration, values, count):
    problem = Problem(declaration)
    listed = problem.tiny(2000).inputs
    texts = (" ".join(map(str, line)) for line in product(range(-1, 6), repeat=values))
    assert set(listed) == valid_among(problem, texts)
    assert len(listed) == count


def test_bipartite_graphs_are_counted_right():
    assert len(Problem(lambda f: f.bipartite("e", 2, 3, 2)).tiny(2000).inputs) == 6 * 5
    # Of the 20 sets of three edges on four vertices, four are triangles.
    assert len(Problem(lambda f: f.graph("e", 4, 3, bipartite=True)).tiny(2000).inputs) == 16 * 6 * 2**3


@pytest.mark.parametrize("least", [1, 5000])
def test_tiny_arrays_hold_two_different_values(least):
    def declaration(f):
        n = f.integer("n", 2, 100)
        f.permutation("p", n)
        f.string("s", n, "ab")
        f.array("a", n, least, 10**9)

    problem = Problem(declaration)
    assert any(len(set(problem.parse(text).a)) == 2 for text in problem.tiny(100).inputs)


def test_there_is_no_tiny_list_if_it_could_hold_only_one_value():
    assert Problem(lambda f: f.array("a", f.integer("n", 30, 100), 1, 9)).tiny(2000) is None
