"""The randomness of one input, and the shape that its fields should take."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping, MutableSequence, Sequence
from functools import lru_cache
from hashlib import blake2b
from math import floor
from random import Random
from struct import Struct
from types import MappingProxyType
from typing import Any, TypeVar

from harness.inputs.faults import Rejected
from harness.inputs.special_numbers import special_numbers

T = TypeVar("T")
Items = TypeVar("Items", bound=MutableSequence[Any])

# What an integer field means for the size of an input. Any other is a plain value.
LENGTH, EDGES, SCALE = "length", "edges", "scale"

# Up to this width, scaling one float gives every integer a near-equal chance.
FLOAT_WIDTH = 1 << 44
MOST_SPECIAL_VALUES = 64  # a longer array repeats them


def capped(name: str, lo: int, hi: int, cap: int | None) -> tuple[int, int]:
    """The part of lo..hi whose magnitude is at most `cap`."""
    if cap is not None:
        if hi > cap:
            hi = cap
        if lo < -cap:
            lo = -cap
    if lo > hi:
        raise Rejected(f"no value of {name} is both at least {lo} and at most {hi}")
    return lo, hi


_WORDS = Struct("<8Q").unpack
_BELOW_ONE = (1 - 2**-53) / 2**64


def _hashed_floats(seed: int) -> Iterator[float]:
    block = b"%x" % seed
    while True:
        block = blake2b(block).digest()
        for word in _WORDS(block):
            yield word * _BELOW_ONE


@lru_cache(maxsize=256)
def _special_within(lo: int, hi: int) -> list[int]:
    # Limits that depend on other fields differ in every input, so they share the list of a round number.
    top = min(max(abs(lo), abs(hi), 1), 10**20)
    unit = 10 ** (len(str(top)) - 1)
    top = -(-top // unit) * unit
    numbers = special_numbers(-top, top)
    return [lo, *numbers[bisect_right(numbers, lo) : bisect_left(numbers, hi)], hi]


class Randomness:
    """Made from a `Random`, or from a seed alone: setting up a `Random` costs more than a small input."""

    # Few inputs change these, and a default on the class costs nothing to set up.
    depth = 0.0  # above 0, the share of a logarithmic scale by which sizes may fall short
    pinned: Collection[str] = ()  # sizes that are at their caps whatever else has to give way
    short: str | None = None  # a length that stays near its lower limit
    constants: tuple[int, ...] = ()  # from the solvers' sources
    _previous = 0  # the special value drawn last

    def __init__(
        self,
        source: Random | int,
        shape: str = "random",
        span: int | None = None,
        *,
        slack: float | None = None,
        roles: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        self._source = source
        self.random = _hashed_floats(source).__next__ if isinstance(source, int) else source.random
        self.shape = shape
        self.span = span  # how many different values an uncapped field may take; None for all
        self.slack = slack  # the share by which sizes may fall short of their caps; None for any size
        self.roles = roles

    @property
    def rng(self) -> Random:
        if isinstance(self._source, int):
            self._source = Random(self._source)
        return self._source

    def window(self, name: str, lo: int, hi: int, cap: int | None, need: int = 1) -> tuple[int, int]:
        """The range to draw values from: narrow in some inputs so that ties occur, but `need` wide."""
        lo, hi = capped(name, lo, hi, cap)
        span = self.span
        if span is None or (cap is not None and self.shape != "dense"):
            return lo, hi
        if span < need:
            span = need
        if hi - lo < span:
            return lo, hi
        start = lo if lo >= 0 else min(max(lo, -(span // 2)), hi - span + 1)
        return start, start + span - 1

    def between(self, lo: int, hi: int) -> int:
        width = hi - lo + 1
        return lo + (int(self.random() * width) if width < FLOAT_WIDTH else self.rng.randrange(width))

    def one_of(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def portion(self, width: int, share: float) -> int:
        """That share of `width`, below `width`. Low digits, which a float would leave at 0, are random."""
        if width < FLOAT_WIDTH:
            return min(width - 1, int(width * share))
        if not share:
            return 0
        return min(width - 1, (width * int(share * 2**53) + self.rng.randrange(width)) >> 53)

    def uniform(self, count: int, lo: int, hi: int) -> list[int]:
        width, random = hi - lo + 1, self.random
        if width < FLOAT_WIDTH:
            return [lo + floor(random() * width) for _ in range(count)]
        bits, size = self.rng.getrandbits, width.bit_length() + 16
        return [lo + bits(size) % width for _ in range(count)]

    def values(self, count: int, lo: int, hi: int) -> list[int]:
        """Numbers in lo..hi, of the kind that the shape asks for."""
        if self.shape == "boundary":
            pool = [lo, lo, hi, hi, min(lo + 1, hi), max(hi - 1, lo), min(max(0, lo), hi)]
        elif self.shape == "extreme":
            pool = [hi, hi, hi, max(hi - 1, lo)]
            if lo < 0:
                pool += [lo, lo, lo, lo]
        elif self.shape == "equal":
            return [self.between(lo, hi)] * count
        elif self.shape == "special":
            pool = [self.special(lo, hi) for _ in range(min(count, MOST_SPECIAL_VALUES))]
            if count <= MOST_SPECIAL_VALUES:
                return pool
        elif self.shape == "runs":
            return self._runs(count, lo, hi)
        elif self.shape in ("sorted", "reversed") and self.random() < 0.3:  # the largest values there are
            return self.uniform(count, max(lo, hi - count), hi)
        else:
            return self.uniform(count, lo, hi)
        return [pool[index] for index in self.uniform(count, 0, len(pool) - 1)]

    def special(self, lo: int, hi: int) -> int:
        """A number of lo..hi that a uniform draw would hardly ever give."""
        kind, step = self.random(), self.between(-1, 1)
        if kind < 0.2 and self.constants:
            constant = self.one_of(self.constants)
            value = constant - self._previous if kind < 0.07 else constant + step
        elif 0.2 <= kind < 0.3:
            value = self._previous + step
        elif 0.3 <= kind < 0.45:  # as likely of any number of digits
            value = self.between(0, 1 << self.between(0, max(hi, -lo).bit_length()))
        elif 0.45 <= kind < 0.55:
            exponent = self.between(2, 3)
            bits = -(-max(hi, -lo).bit_length() // exponent)
            if kind < 0.5:
                base = self.one_of(_special_within(0, 1 << bits))
            else:
                base = self.between(1, 1 << self.between(0, bits))
            value = base**exponent + step
        else:
            value = hi + 1
        if lo < 0 and value <= -lo and kind >= 0.3 and self.random() < 0.5:
            value = -value
        if not lo <= value <= hi:
            value = self.one_of(_special_within(lo, hi))
        self._previous = value
        return value

    def run_lengths(self, total: int) -> Iterator[int]:
        """Split `total` into a few long runs, or at times into many."""
        longest = max(2, round(total ** (0.5 + self.random() / 2)))
        while total > 0:
            length = min(total, self.between(1, longest))
            total -= length
            yield length

    def _runs(self, count: int, lo: int, hi: int) -> list[int]:
        """Stretches that stay level, or rise or fall by one."""
        values: list[int] = []
        for length in self.run_lengths(count):
            step = self.one_of((0, 0, 1, -1)) if length <= hi - lo + 1 else 0
            start = self.between(lo, hi - abs(step) * (length - 1))
            stretch = list(range(start, start + length)) if step else [start] * length
            values += stretch[::-1] if step < 0 else stretch
        return values

    def distinct(self, count: int, lo: int, hi: int) -> list[int]:
        """Different numbers in lo..hi, in random order."""
        if self.shape == "extreme":
            lo = max(lo, hi - count)
        if 2 * count > hi - lo:
            return self.shuffled(list(range(lo, hi + 1)))[:count]
        planted: list[int] = []
        if self.shape == "boundary":
            planted = [lo, hi][:count]
        elif self.shape == "special":
            planted = self.values(count, lo, hi)
        found = dict.fromkeys(planted)
        while len(found) < count:
            found.update(dict.fromkeys(self.uniform(count - len(found), lo, hi)))
        return self.shuffled(list(found)) if planted else list(found)

    def shuffled(self, items: Items) -> Items:
        """Shuffle in place, at about twice the speed of `Random.shuffle`."""
        random = self.random
        for i in range(1, len(items)):
            j = floor(random() * (i + 1))
            items[i], items[j] = items[j], items[i]
        return items

    def arranged(self, items: list[Any]) -> list[Any]:
        if self.shape in ("sorted", "reversed"):
            items.sort(reverse=self.shape == "reversed")
        return items
