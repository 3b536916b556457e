"""The habits that a site can be given for one case. Each turns what is known of the site into moves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from harness.inputs.special_numbers import special_numbers
from harness.steering.rules import ANYWHERE, HERE, Formula, FormulaTerm, Move, Quantity, Remainder

LARGEST = 2**63 - 1  # a formula's constant is one signed word
SPREADS = (0, 0, 0, 1, 2, 2, 5, 20)
ODDS = (2, 6, 20, 80)  # how many draws keep to a habit for each that breaks it

# One less than a multiple of many moduli, and so the top of `rand() % k` for most small or round k.
RAW_TOPS = (2**5 * 3**3 * 5**3 * 7 * 11 * 13 * 19 - 1, 2**4 * 3**2 * 5 * 7 * 11 * 13 * 17 * 19 - 1)

LOW = Formula(0, (FormulaTerm(Quantity.LOW),))
HIGH = Formula(0, (FormulaTerm(Quantity.HIGH),))
NATURAL = Formula(0, (FormulaTerm(Quantity.NATURAL),))


@dataclass(frozen=True)
class SiteProfile:
    """What is known of a site."""

    name: int
    lo: int = 0  # the widest that its range was seen to be
    hi: int = 0
    most_draws: int = 0
    is_shuffle: bool = False
    is_opaque: bool = False  # a raw draw whose modulus is unknown
    remainder: Remainder = Remainder()  # noqa: RUF009
    earlier: tuple[int, ...] = ()  # the sites that drew before it
    constants: tuple[int, ...] = ()  # from the solvers' sources


Habit = Callable[[SiteProfile, Random], Sequence[Move]]


def plain(site: SiteProfile, dice: Random) -> list[Move]:
    return [Move(NATURAL)]


def low(site: SiteProfile, dice: Random) -> list[Move]:
    return [Move(LOW, _spread(site, dice))]


def high(site: SiteProfile, dice: Random) -> list[Move]:
    spread = _spread(site, dice)
    return [Move(_top(site, dice), -spread)]


def zero(site: SiteProfile, dice: Random) -> list[Move]:
    spread = _spread(site, dice) // 2
    return [Move(Formula(-spread), 2 * spread)]


def ends(site: SiteProfile, dice: Random) -> list[Move]:
    """Both ends of the range, or one end with a rare exception."""
    spread, odds = dice.choice((0, 0, 1, 2)), dice.choice((1, *ODDS))
    usual, rare = dice.sample([Move(LOW, spread), Move(_top(site, dice), -spread)], 2)
    return [usual._replace(weight=odds), dice.choice([rare, Move(NATURAL)])]


def runs(site: SiteProfile, dice: Random) -> list[Move]:
    """Stretches of one value, or of two or three in turn."""
    repeat = Move(_value(HERE, back=dice.choice((1, 1, 1, 2, 2, 3))), weight=dice.choice(ODDS))
    return dice.choice([[repeat], [repeat, Move(NATURAL)]])


def steps(site: SiteProfile, dice: Random) -> list[Move]:
    """Rising or falling values. For a shuffle, the order as it was or reversed."""
    direction, spread = dice.choice((1, -1)), dice.choice(SPREADS)
    if site.is_shuffle or dice.random() < 0.5:
        start = FormulaTerm(Quantity.LOW if direction > 0 else Quantity.HIGH)
        return [Move(Formula(0, (start, FormulaTerm(Quantity.TURNS, factor=direction))), direction * spread)]
    step = Move(_value(HERE)._replace(constant=direction), direction * spread, dice.choice(ODDS))
    return dice.choice([[step], [step, Move(NATURAL)]])


def ties(site: SiteProfile, dice: Random) -> list[Move]:
    """An earlier value of this site or of another, another site's total, or a neighbour of those."""
    other = dice.choice(site.earlier or (HERE,))
    term = dice.choice(
        (
            FormulaTerm(Quantity.VALUE, ANYWHERE, back=0),
            FormulaTerm(Quantity.VALUE, other, back=0),
            FormulaTerm(Quantity.VALUE, other),
            FormulaTerm(Quantity.TOTAL, other),
        )
    )
    spread = dice.choice((0, 0, 1))
    tie = Move(Formula(-spread, (term,)), 2 * spread)
    return dice.choice([[tie], [tie, Move(NATURAL)]])


def special(site: SiteProfile, dice: Random) -> list[Move]:
    """Powers, primes and the edges of words, with their neighbours."""
    numbers = special_numbers(max(site.lo, -LARGEST), min(site.hi, LARGEST)) or [0]
    return _some_of([Move(Formula(number)) for number in dice.choices(numbers, k=_variety(site, dice))], dice)


def multiples(site: SiteProfile, dice: Random) -> list[Move]:
    """Multiples of one number. Sites that share the habit and a range also share the number."""
    top = min(max(site.hi, 1), LARGEST)
    divisor = _any_magnitude(top, dice)
    most = min(top // divisor, dice.choice((3, 12, top)))
    return [Move(Formula(divisor * dice.randint(1, most))) for _ in range(6)]


def constant(site: SiteProfile, dice: Random) -> list[Move]:
    """A constant from the solvers' sources, a multiple of it or its negative, or a neighbour of those."""
    number, spread = _constant(site, dice, site.hi + 1), dice.choice((0, 0, 1))
    targets = [number]
    if number and site.hi >= 2 * number and dice.random() < 0.5:
        targets = [number * dice.randint(1, min(site.hi, LARGEST) // number) for _ in range(3)]
    if site.lo <= -number and dice.random() < 0.3:
        targets.append(-number)
    return _some_of([Move(Formula(target - spread), 2 * spread) for target in targets], dice)


def complement(site: SiteProfile, dice: Random) -> list[Move]:
    """What brings the previous draw, or all of this site's, to a constant or to an earlier value."""
    part = dice.choice(
        (FormulaTerm(Quantity.VALUE), FormulaTerm(Quantity.VALUE, ANYWHERE), FormulaTerm(Quantity.TOTAL))
    )
    part = part._replace(factor=-1)
    if site.earlier and dice.random() < 0.3:
        target = Formula(0, (part, FormulaTerm(Quantity.VALUE, dice.choice(site.earlier))))
    else:
        target = Formula(_constant(site, dice, site.hi * max(2, site.most_draws)), (part,))
    return dice.choice([[Move(target)], [Move(target), Move(NATURAL)]])


def sums(site: SiteProfile, dice: Random) -> list[Move]:
    """The sum of the two latest draws, or their difference."""
    first, second = dice.choice(((1, 1), (1, 1), (1, -1), (-1, 1)))
    terms = (
        FormulaTerm(Quantity.VALUE, ANYWHERE, 1, first),
        FormulaTerm(Quantity.VALUE, ANYWHERE, 2, second),
    )
    return dice.choice([[Move(Formula(0, terms))], [Move(Formula(0, terms)), Move(NATURAL)]])


def _spread(site: SiteProfile, dice: Random) -> int:
    if dice.random() < 0.7:
        return dice.choice(SPREADS)
    return _any_magnitude(min(site.hi - site.lo, LARGEST), dice)


def _any_magnitude(most: int, dice: Random) -> int:
    """A number from 1 to `most`, as likely to be short as long."""
    return max(1, min(most, int(max(most, 1) ** dice.random())))


def _variety(site: SiteProfile, dice: Random) -> int:
    """How many numbers to choose among. Few give ties, which a site that draws once cannot have."""
    return 8 if site.most_draws == 1 else dice.choice((1, 2, 8))


def _value(site: int, back: int = 1) -> Formula:
    return Formula(0, (FormulaTerm(Quantity.VALUE, site, back),))


def _top(site: SiteProfile, dice: Random) -> Formula:
    return dice.choice((HIGH, *map(Formula, RAW_TOPS))) if site.is_opaque else HIGH


def _constant(site: SiteProfile, dice: Random, most: int) -> int:
    return dice.choice([number for number in site.constants if number <= min(most, LARGEST)] or [0])


def _some_of(moves: list[Move], dice: Random) -> list[Move]:
    """Either these moves alone, or among natural draws."""
    return moves if dice.random() < 0.7 else [*moves, Move(NATURAL, weight=len(moves))]


WEIGHTS: dict[Habit, int] = {
    plain: 3,
    low: 3,
    high: 4,
    zero: 1,
    ends: 2,
    runs: 2,
    steps: 2,
    ties: 2,
    special: 3,
    multiples: 1,
    sums: 1,
    constant: 2,
    complement: 1,
}
SHUFFLE_HABITS = (plain, steps)
SEQUENCE_HABITS = (runs, steps)


def choose(site: SiteProfile, dice: Random) -> Sequence[Move]:
    """The moves of a habit picked at random."""
    [habit] = dice.choices(list(WEIGHTS), list(WEIGHTS.values()))
    if site.is_shuffle and habit not in SHUFFLE_HABITS:
        habit = dice.choice(SHUFFLE_HABITS)
    elif site.most_draws == 1 and habit in SEQUENCE_HABITS:
        habit = dice.choice((special, high))
    return habit(site, dice)
