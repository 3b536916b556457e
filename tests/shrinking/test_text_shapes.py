"""How small, and how valid, inputs of many shapes come out."""

import pytest
from shrinking.shapes import SHAPES
from shrinking.toy_problem import shrunk

# Tokens above the minimum: a maze of two rows often survives, as each row holds a mark that must stay.
SLACK = {"mazes_to_the_end": 1}


def only_valid(shape):
    def fails(text):
        verdict = shape.judge(text)
        assert verdict is not None, text
        return verdict

    return fails


@pytest.mark.parametrize("name", SHAPES)
def test_with_a_validator_reaches_the_minimum(name):
    shape = SHAPES[name]
    for seed in range(2):
        result = shrunk(shape.failing(seed), shape.judge, validated=True).best
        assert len(result.split()) <= shape.smallest + SLACK.get(name, 0)


@pytest.mark.parametrize("name", SHAPES)
def test_with_examples_reaches_the_minimum_through_valid_inputs(name):
    shape = SHAPES[name]
    result = shrunk(shape.failing(2), only_valid(shape), shape.examples()).best
    assert len(result.split()) <= shape.smallest + SLACK.get(name, 0)


@pytest.mark.parametrize("name", SHAPES)
def test_with_the_input_alone_comes_close_through_valid_inputs(name):
    shape = SHAPES[name]
    for seed in range(3):
        result = shrunk(shape.failing(seed), only_valid(shape)).best
        assert len(result.split()) <= 2 * shape.smallest
