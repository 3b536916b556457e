"""Mutants are valid, repeatable, and near their parent."""

from itertools import islice
from random import Random

import pytest
from inputs.format_zoo import ZOO, lines, problem_named
from shrinking.shapes import SHAPES

from harness.edits.declared.mutator import DeclaredMutator
from harness.edits.text.mutator import TextMutator


def some(mutator, parent, count=150, seed=1):
    return list(islice(mutator.mutants(parent, Random(seed)), count))


def sample_of(problem):
    return problem.generate("random", 1, problem.brute_level, full=True)


@pytest.mark.parametrize("name", [*ZOO, "key-maze-multikey", "tree-tac-toe", "array-game"])
def test_declared_mutants_are_valid_distinct_and_within_the_level(name):
    problem = problem_named(name)
    parent = sample_of(problem)
    free = some(DeclaredMutator(problem), parent)
    assert len(set(free) - {parent}) == len(free) >= 10
    for mutant in free:
        problem.validate(mutant)
    held = some(DeclaredMutator(problem, problem.brute_level), parent, 50)
    assert len(held) >= 5
    assert all(problem.fits_level(mutant, problem.brute_level) for mutant in held)


@pytest.mark.parametrize("name", SHAPES)
def test_text_mutants_keep_the_rules_that_the_examples_show(name):
    shape = SHAPES[name]
    mutants = some(TextMutator(shape.examples(), validated=False), shape.failing(2), 60)
    assert len(set(mutants)) == len(mutants) >= 20
    assert [mutant for mutant in mutants if shape.judge(mutant) is None] == []


def test_only_a_validator_lets_values_leave_the_range_shown():
    def values(validated):
        mutants = some(TextMutator([], validated), lines("5 / 310 120 950 120 880"))
        return {int(word) for mutant in mutants for word in mutant.split()[1:]}

    assert (min(values(False)), max(values(False))) == (120, 950)
    assert min(values(True)) < 120 < 950 < max(values(True))


@pytest.mark.parametrize(
    "mutator", [DeclaredMutator(problem_named("matrices")), TextMutator([], True)], ids=["declared", "text"]
)
def test_rows_and_blocks_move_and_the_seed_decides(mutator):
    parent = lines("1 / 3 4 / 10 20 30 40 / 50 60 70 80 / 90 99 15 25")
    mutants = some(mutator, parent, 4000)
    for expected in (
        "1 / 3 4 / 10 20 30 40 / 80 50 60 70 / 90 99 15 25",  # a row rotates
        "1 / 3 4 / 10 20 30 40 / 51 61 71 81 / 90 99 15 25",  # a row rises
        "1 / 3 4 / 10 20 30 25 / 50 60 70 40 / 90 99 15 80",  # a column rotates
        "1 / 4 4 / 10 20 30 40 / 50 60 70 80 / 50 60 70 80 / 90 99 15 25",  # a row repeats
    ):
        assert lines(expected) in mutants
    assert some(mutator, parent) == mutants[:150] != some(mutator, parent, seed=2)


def test_an_input_that_no_layout_explains_keeps_its_shape():
    rows = [" ".join(["ab#", *(str(500 + k) for k in range(11 + i * 7 % 5))]) for i in range(4)]
    parent = lines(" / ".join(["17 2.5", *rows, "7", *rows]))

    def shape_of(text):
        return [len(line.split()) for line in text.splitlines()]

    mutants = some(TextMutator([], False), parent)
    assert len(mutants) == 150
    assert all(shape_of(mutant) == shape_of(parent) and mutant.startswith(b"17 2.5\n") for mutant in mutants)
    assert any(b"a##" in mutant for mutant in mutants)


def test_an_edge_moves_to_another_vertex():
    assert lines("4 / 1 2 / 2 3 / 1 4") in some(
        DeclaredMutator(problem_named("tree-game")), lines("4 / 1 2 / 2 3 / 3 4")
    )


def test_the_mutants_end_when_there_are_no_more():
    assert some(DeclaredMutator(problem_named("nim")), b"nonsense") == []
    assert some(TextMutator([], False), b"") == []
    assert some(TextMutator([b"1\n"], False), b"2\n") == [b"1\n"]


def test_a_sample_saved_with_other_line_ends_has_the_same_mutants():
    parent = lines("4 / 5 3 9 3")
    for mutator in (DeclaredMutator(problem_named("numbers")), TextMutator([], False)):
        assert some(mutator, parent.replace(b"\n", b"\r\n").rstrip()) == some(mutator, parent)
