"""Draws a column's numbers afresh, at random."""

from random import Random

from harness.edits.view import Column


def nudged(column: Column, random: Random) -> list[int]:
    """One number moves by one, to another's value or next to it, or to a limit. Now and then all follow."""
    numbers = column.numbers.copy()
    at, other, step = random.randrange(len(numbers)), random.choice(numbers), random.choice((-1, 1))
    anywhere = random.randint(column.low, column.high)
    choices = (
        numbers[at] + step,
        numbers[at] + step,
        other,
        other + step,
        column.simplest,
        column.high,
        anywhere,
    )
    numbers[at] = random.choice(choices)
    return [numbers[at]] * len(numbers) if random.random() < 0.1 else numbers


def redrawn(column: Column, whole: Column, random: Random) -> list[int]:
    """`whole` is the column before it lost any items."""
    numbers, low, high = column.numbers, column.low, column.high
    style = random.randrange(6)
    if column.is_symbol and style < 3:
        # The rarest letters stay, so a smaller grid still has its start and its exit.
        rarest = sorted(whole.numbers, key=lambda letter: whole.numbers.count(letter) + 2 * random.random())
        return random.sample(rarest[: len(numbers)], len(numbers))
    if style == 0:
        return random.sample(numbers, len(numbers))
    if style == 1:
        return [random.choice((high, high, low))] * len(numbers)
    if style in (2, 3):
        reach = random.choice((1, 3, 10))
        low, high = max(low, column.simplest - reach), min(high, column.simplest + reach)
    share, drawn = random.choice((0.15, 0.4, 1.0)), numbers.copy()
    for at in range(len(drawn)):
        if random.random() < share:
            drawn[at] = random.choice(numbers) if style == 4 else random.randint(low, high)
    return (
        sorted(drawn) if len(numbers) > 2 and numbers == sorted(numbers) and random.random() < 0.5 else drawn
    )
