"""Single tokens: integers, and a choice among fixed words."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from harness.inputs.faults import Rejected
from harness.inputs.fields.base import Choose, Field, integer_fault, nth_simplest
from harness.inputs.randomness import EDGES, Randomness, capped
from harness.inputs.reader import LineReader, quoted
from harness.model.errors import DuipaiError

Predicate = Callable[[int], object]

LONGEST_SCAN = 10_000  # numbers tried in search of one that satisfies `where`
WIDEST_LISTED = 512


@lru_cache(maxsize=64)
def _satisfying(where: Predicate, lo: int, hi: int) -> list[int]:
    return sorted(filter(where, range(lo, hi + 1)), key=abs)


class Integer(Field):
    inline = True
    measured = True

    def __init__(
        self, name: str, lo: int, hi: int, brute: int | None, where: Predicate | None = None
    ) -> None:
        self.name = name
        self.lo = lo
        self.hi = hi
        self.brute = brute
        self.where = where

    def shapes(self) -> tuple[str, ...]:
        return ("dense", "sparse", "extreme", "special")

    def reach(self, value: int) -> tuple[int, int]:
        return value, value

    def draw(self, rand: Randomness, cap: int | None) -> int:
        role = rand.roles.get(self.name)
        if role is None and self.name not in rand.pinned:
            lo, hi = rand.window(self.name, self.lo, self.hi, cap)
            is_shaped = rand.shape in ("boundary", "extreme", "special")
            value = rand.values(1, lo, hi)[0] if is_shaped else rand.between(lo, hi)
        else:
            lo, hi = capped(self.name, self.lo, self.hi, cap)
            if self.name in rand.pinned:
                value = hi
            elif self.name == rand.short:
                value = rand.between(lo, min(hi, lo + 2))
            elif rand.depth:
                kept = 2 ** (-(hi - lo).bit_length() * rand.depth * rand.random())
                value = lo + rand.portion(hi - lo + 1, kept)
            elif rand.slack is not None:
                value = hi - rand.portion(hi - lo + 1, rand.slack * rand.random())
            elif rand.shape in ("boundary", "special"):
                value = rand.values(1, lo, hi)[0]
            elif role == EDGES and rand.shape in ("dense", "sparse"):
                step = rand.between(0, (hi - lo + 2) // 4)
                value = hi - step if rand.shape == "dense" else lo + step
            else:  # lean to the large end, as small sizes have few different inputs
                value = hi - rand.portion(hi - lo + 1, rand.random() ** 1.5)
        return value if self.where is None else self.satisfying_near(value, cap)

    def satisfying_near(self, value: int, cap: int | None = None) -> int:
        lo, hi = capped(self.name, self.lo, self.hi, cap)
        upwards, downwards = range(value, hi + 1), range(value - 1, lo - 1, -1)
        for number in chain(islice(upwards, LONGEST_SCAN), islice(downwards, LONGEST_SCAN)):
            if self.where is None or self.where(number):
                return number
        raise Rejected(f"no value of {self.name} near {value} satisfies its condition")

    def pick(self, choose: Choose, cap: int | None) -> int:
        lo, hi = capped(self.name, self.lo, self.hi, cap)
        if self.where and hi - lo < WIDEST_LISTED and (options := _satisfying(self.where, lo, hi)):
            return options[choose(len(options))]
        value = nth_simplest(lo, hi, choose(hi - lo + 1))
        return value if self.where is None else self.satisfying_near(value, cap)

    def placeholder(self) -> int:
        return int(self.lo)

    def fit(self, value: int) -> int:
        return self.satisfying_near(int(max(self.lo, min(self.hi, value))))

    def read(self, reader: LineReader) -> int:
        (token,) = reader.take(self.name, 1)
        if fault := integer_fault(token, self.lo, self.hi):
            raise reader.error(f"{self.name} {fault}")
        value = int(token)
        if self.where and not self.where(value):
            condition = getattr(self.where, "__name__", "<").partition("<")[0] or "its condition"
            raise reader.error(f"{self.name} is {value}, which does not satisfy {condition}")
        return value

    def show(self, value: int) -> str:
        return str(value)


class CaseCount(Integer):
    """The `t` that comes before the cases."""

    def shapes(self) -> tuple[str, ...]:
        return ()


class UnwrittenCount(CaseCount):
    """The number of cases of an input that does not state it. `hi` limits only generation."""

    last_line = ""

    def fit(self, value: int) -> int:
        return value

    def show(self, value: int) -> str:
        return ""


class Choice(Field):
    inline = True

    def __init__(self, name: str, options: Sequence[Any]) -> None:
        self.name = name
        self.options = options

    def vet(self) -> None:
        if not self.options or any(str(option).split() != [str(option)] for option in self.options):
            raise DuipaiError(f"{self.name} needs one or more options, each a single token")

    def draw(self, rand: Randomness, cap: int | None) -> Any:
        return rand.one_of(self.options)

    def pick(self, choose: Choose, cap: int | None) -> Any:
        return self.options[choose(len(self.options))]

    def placeholder(self) -> Any:
        return self.options[0]

    def read(self, reader: LineReader) -> Any:
        (token,) = reader.take(self.name, 1)
        for option in self.options:
            if str(option) == token:
                return option
        listed = ", ".join(map(str, self.options))
        raise reader.error(f"{self.name} is {quoted(token)}, but should be one of {listed}")

    def show(self, value: Any) -> str:
        return str(value)
