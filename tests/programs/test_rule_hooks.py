"""The Python and the native hook obey rules alike."""

import pytest

from harness.steering.habits import HIGH, LOW, NATURAL
from harness.steering.rules import (
    ANYWHERE,
    Formula,
    FormulaTerm,
    Move,
    Quantity,
    Remainder,
    encode_head,
    encode_rule,
)

# Both print a number below 100 and then six more, twice, from raw draws.
PYTHON = """
    import random
    for _ in range(2):
        print(random.getrandbits(31) % 100)
        for _ in range(6):
            print(random.getrandbits(31) % 100)
"""
C = r"""
    #include <stdio.h>
    #include <stdlib.h>
    int main(void) {
        for (int round = 0; round < 2; round++) {
            printf("%d\n", rand() % 100);
            for (int i = 0; i < 6; i++) printf("%d\n", rand() % 100);
        }
    }
"""
BELOW_100 = Remainder(modulus=Formula(100))


@pytest.fixture(params=["python", "c"])
def generator(request, python_generator, native_generator):
    return python_generator(PYTHON) if request.param == "python" else native_generator(C, "gnu11")


def script(*rules, patience=99, limit=99):
    return encode_head(False, limit, patience, len(rules)) + b"".join(rules)


def test_each_reading(generator):
    outer, _ = generator.run(1, b"")[1].sites

    def inner_values(target, remainder=BELOW_100):
        rules = (
            encode_rule(outer, BELOW_100, [Move(Formula(40))]),
            encode_rule(ANYWHERE, remainder, [Move(target)]),
        )
        values = list(map(int, generator.lines(1, script(*rules))))
        assert values[0] == values[7] == 40
        return values[1:7] + values[8:]

    def reading(constant, *term, **options):
        return Formula(constant, (FormulaTerm(*term, **options),))

    natural = inner_values(NATURAL)
    assert len(set(natural)) > 6
    assert inner_values(LOW) == inner_values(Formula(-5)) == [0] * 12
    assert inner_values(HIGH) == inner_values(Formula(500)) == [99] * 12
    assert inner_values(reading(0, Quantity.TURNS)) == list(range(12))
    assert inner_values(reading(0, Quantity.TURNS, outer)) == list(range(6)) * 2
    assert inner_values(reading(0, Quantity.VALUE, back=2)) == natural[:2] * 6
    assert inner_values(reading(1, Quantity.VALUE, ANYWHERE)) == list(range(41, 47)) * 2
    assert inner_values(reading(1, Quantity.TOTAL)) == [1, 2, 4, 8, 16, 32, 64] + [99] * 5
    assert inner_values(reading(90, Quantity.TOTAL, outer, factor=-1)) == [50] * 6 + [10] * 6
    assert inner_values(reading(0, Quantity.VALUE, outer, back=0)) == [40] * 12
    assert inner_values(Formula(1007), Remainder(Formula(1000), Formula(100))) == [7] * 12
    assert inner_values(HIGH, Remainder(modulus=reading(0, Quantity.VALUE, outer))) == [39] * 12


def test_moves_are_picked_by_weight_and_spread_from_their_target(generator):
    moves = [Move(LOW, spread=2, weight=4), Move(HIGH, spread=-1)]
    rules = script(encode_rule(ANYWHERE, BELOW_100, moves))
    values = [int(line) for seed in range(8) for line in generator.lines(seed, rules)]
    assert set(values) == {0, 1, 2, 98, 99}
    assert 0.7 < sum(value < 3 for value in values) / len(values) < 0.9


def test_a_site_out_of_patience_draws_naturally_and_a_run_at_its_limit_gives_up(generator):
    rule = encode_rule(ANYWHERE, BELOW_100, [Move(LOW)])
    assert generator.lines(1, script(rule, patience=6)) == ["0"] * 8 + generator.lines(1)[8:]
    assert generator.run(1, script(rule, limit=13)) is None


def test_numpy_obeys_rules(python_generator):
    generator = python_generator("""
        import numpy as np
        print(*np.random.default_rng().integers(-5, 50, 3), *np.random.randint(7, size=2))
        print(*np.random.permutation(4))
    """)
    falling = Formula(0, (FormulaTerm(Quantity.HIGH), FormulaTerm(Quantity.TURNS, factor=-1)))
    rules = script(encode_rule(ANYWHERE, Remainder(), [Move(falling)]))
    assert generator.lines(1, rules) == ["49 48 47 6 5", "3 2 1 0"]
