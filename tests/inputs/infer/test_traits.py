from random import Random

import pytest

from harness.inputs.infer.traits import Traits


def printed(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows).encode()


def learn(generator, count=200):
    return Traits([printed(*generator(Random(seed))) for seed in range(count)])


def wide(random):
    n = random.randint(2, 8)
    return [n], [random.randint(1, 10**18) for _ in range(n)]


def narrow(random):
    n = random.randint(1, 8)
    return [n], [random.randint(-3, 3) for _ in range(n)]


def ascending(random):
    n = random.randint(1, 8)
    return [n], sorted(random.randint(0, 9) for _ in range(n))


def ranges(random):
    n, q = random.randint(1, 9), random.randint(1, 9)
    queries = [sorted(random.choices(range(1, n + 1), k=2)) for _ in range(q)]
    return [n, q], [random.randint(1, 50) for _ in range(n)], *queries


def tree(random):
    n = random.randint(2, 9)
    return [n], *(random.sample([child, random.randint(1, child - 1)], 2) for child in range(2, n + 1))


def budget(random):
    n = random.randint(1, 8)
    return [n, random.randint(1, 10**9)], [random.randint(1, 5) for _ in range(n)]


def shapeless(random):
    return [random.sample(range(1, 100), random.randint(1, 30)) for _ in range(random.randint(15, 30))]


@pytest.mark.parametrize(
    ("generator", "text", "breach"),
    [
        (wide, b"2\n1 1\n", "has equal values"),
        (wide, b"2\n0 1\n", "has a zero"),
        (wide, b"1\n5\n", "has a size below 2"),
        (ascending, b"2\n2 1\n", "is not sorted"),
        (ranges, b"2 1\n1 1\n2 1\n", "has a pair out of order"),
        (ranges, b"2 1\n1 1\n1 3\n", "has a value too large for its size"),
        (tree, b"4\n1 2\n2 3\n3 1\n", "is not connected"),
        (shapeless, b"1 1\n", "has equal values"),
    ],
)
def test_names_what_no_example_has(generator, text, breach):
    assert breach in learn(generator).broken(text)


@pytest.mark.parametrize(
    ("generator", "text"),
    [
        (wide, b"2\n1 2\n"),
        (narrow, b"2\n0 0\n"),
        (budget, b"3 1\n5 5 5\n"),
        (ranges, printed([30, 1], [10**9] * 30, [30, 30])),
    ],
)
def test_magnitudes_and_sizes_are_not_traits(generator, text):
    assert learn(generator).broken(text) == []


def test_one_late_example_refutes_a_trait():
    examples = [printed(*wide(Random(seed))) for seed in range(200)]
    assert Traits([*examples, b"2\n7 7\n"]).broken(b"2\n1 1\n") == []


def test_keeper_asks_only_for_what_the_original_has():
    traits = learn(wide)
    keeps = traits.keeper(b"3\n70 50 90\n")
    assert keeps(b"2\n2 1\n")
    assert not keeps(b"2\n1 1\n")
    keeps = traits.keeper(b"3\n70 70 90\n")
    assert keeps(b"2\n1 1\n")
    assert not keeps(b"2\n0 1\n")


def test_no_examples_give_no_traits():
    assert Traits([b""]).broken(b"0 0 -1\n") == []
