"""The tape that a generator's hook records, and the script that it obeys. Both are native 64-bit words.

Tape: for each draw, in order: site, kind, lo, last, offset. Its value is lo + offset, with offset <= last.

Script: whether to record, the most draws allowed, the padding of unknown sites, the number of queues;
then for each queue: site, padding, count, offsets. An offset above a draw's `last` is cut down to it.
Rules may follow, and then decide every draw instead: see harness/steering/rules.py.
"""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

WORDS_PER_DRAW = 5
GAVE_UP = b"!"  # in place of a tape: the script could not be followed, so the output means nothing


class Kind(IntEnum):
    RANGE = 0  # an integer between known limits
    RAW = 1  # random bits, which the generator probably reduces with %
    UNIT = 2  # a fraction of 2**53
    KEY = 3  # an element's sort key in a shuffle


class Padding(NamedTuple):
    """What a site draws once its queue is empty: `base` plus a random number below `cap`.

    A cap of 0 means natural draws. After `patience` draws the cap keeps doubling, so retry loops end.
    """

    base: int = 0
    cap: int = 0
    from_top: bool = False
    patience: int = 0


LOWEST = Padding(cap=1, patience=2)

Queues = Mapping[int, Sequence[int]]


class Script(NamedTuple):
    seed: int
    queues: Queues
    limit: int
    paddings: Mapping[int, Padding]
    default: Padding

    def encode(self, record: bool) -> bytes:
        sites = self.queues.keys() | self.paddings.keys()
        words = array("Q", (record, self.limit, *self.default, len(sites)))
        for site in sites:
            offsets = self.queues.get(site, ())
            words.extend((site, *self.paddings.get(site, self.default), len(offsets)))
            words.extend(offsets)
        return words.tobytes()


@dataclass
class Site:
    """The draws made at one place in the generator, in order."""

    name: int
    times: Sequence[int]
    words: Sequence[int]

    def __len__(self) -> int:
        return len(self.times)

    @cached_property
    def offsets(self) -> "array[int]":
        return array("Q", [self.words[WORDS_PER_DRAW * time + 4] for time in self.times])

    @property
    def kind(self) -> Kind:
        return Kind(self.words[WORDS_PER_DRAW * self.times[0] + 1])

    def lo(self, index: int) -> int:
        word = self.words[WORDS_PER_DRAW * self.times[index] + 2]
        return word - (word >> 63 << 64)

    @cached_property
    def los(self) -> list[int]:
        return list(map(self.lo, range(len(self))))

    def last(self, index: int) -> int:
        return self.words[WORDS_PER_DRAW * self.times[index] + 3]


class Tape:
    def __init__(self, recorded: bytes) -> None:
        whole_draws = len(recorded) - len(recorded) % (8 * WORDS_PER_DRAW)
        words = memoryview(recorded)[:whole_draws].cast("Q")
        self.names = words[::WORDS_PER_DRAW]
        times: dict[int, list[int]] = {name: [] for name in dict.fromkeys(self.names)}
        for time, name in enumerate(self.names):
            times[name].append(time)
        self.sites = {name: Site(name, drawn_at, words) for name, drawn_at in times.items()}

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def queues(self) -> "dict[int, array[int]]":
        return {name: site.offsets for name, site in self.sites.items()}
