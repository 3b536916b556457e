"""The randomness of one input, and the shape that its fields should take."""

from collections.abc import Iterator, Mapping, MutableSequence
from hashlib import blake2b
from math import floor
from random import Random
from struct import Struct
from types import MappingProxyType
from typing import Any, TypeVar

from harness.inputs.faults import Rejected

Items = TypeVar("Items", bound=MutableSequence[Any])

# What an integer field means for the size of an input. Any other is a plain value.
LENGTH, EDGES, SCALE = "length", "edges", "scale"

# Up to this width, scaling one float gives every integer a near-equal chance.
FLOAT_WIDTH = 1 << 44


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


class Randomness:
    """Made from a `Random`, or from a seed alone: setting up a `Random` costs more than a small input."""

    __slots__ = ("_source", "depth", "random", "roles", "shape", "slack", "span")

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
        self.depth = 0.0  # above 0, the share of a logarithmic scale by which sizes may fall short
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
        """Numbers in lo..hi, at the ends of the range if the shape asks for that."""
        if self.shape == "boundary":
            pool = [lo, lo, hi, hi, min(lo + 1, hi), max(hi - 1, lo), min(max(0, lo), hi)]
        elif self.shape == "extreme":
            pool = [hi, hi, hi, max(hi - 1, lo)]
            if lo < 0:
                pool += [lo, lo, lo, lo]
        elif self.shape == "equal":
            return [self.between(lo, hi)] * count
        else:
            return self.uniform(count, lo, hi)
        return [pool[index] for index in self.uniform(count, 0, len(pool) - 1)]

    def distinct(self, count: int, lo: int, hi: int) -> list[int]:
        """Different numbers in lo..hi, in random order."""
        if self.shape == "extreme":
            lo = max(lo, hi - count)
        if 2 * count > hi - lo:
            return self.shuffled(list(range(lo, hi + 1)))[:count]
        found = dict.fromkeys((lo, hi)[:count] if self.shape == "boundary" else ())
        while len(found) < count:
            found.update(dict.fromkeys(self.uniform(count - len(found), lo, hi)))
        return self.shuffled(list(found)) if self.shape == "boundary" else list(found)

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
