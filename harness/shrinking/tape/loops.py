"""The loops of a generator, as seen in the order of its draws."""

from array import array
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from harness.shrinking.tape.format import WORDS_PER_DRAW, Site, Tape

Span = tuple[int, int]  # half-open


@dataclass
class Loop:
    """Sites whose draws interleave. Each draw of the first starts a turn."""

    sites: list[Site]
    starts: Sequence[int]
    end: int

    def time_of(self, turn: int) -> int:
        return self.starts[turn] if turn < len(self.starts) else self.end

    def turns(self) -> list[tuple[int, ...]]:
        """The offsets drawn in each turn."""
        words = self.sites[0].words
        bounds = [WORDS_PER_DRAW * time for time in (*self.starts, self.end)]
        return [tuple(words[a + WORDS_PER_DRAW - 1 : b : WORDS_PER_DRAW]) for a, b in pairwise(bounds)]

    def without(
        self, turns: Sequence[Span], edited: "Mapping[int, array[int]] | None" = None
    ) -> "dict[int, array[int]]":
        """The loop's queues, less everything drawn in the given turns, which must be in order."""
        queues = {}
        for site in self.sites:
            offsets = (edited or {}).get(site.name, site.offsets)
            kept, at = array("Q"), 0
            for first, stop in turns:
                kept += offsets[at : bisect_left(site.times, self.time_of(first))]
                at = bisect_left(site.times, self.time_of(stop))
            queues[site.name] = kept + offsets[at:]
        return queues

    def swapped(self, turn: int) -> "dict[int, array[int]]":
        """The loop's queues, with a turn and the next one exchanged."""
        queues = {}
        for site in self.sites:
            a, b, c = (bisect_left(site.times, self.time_of(turn + i)) for i in range(3))
            queues[site.name] = site.offsets[:a] + site.offsets[b:c] + site.offsets[a:b] + site.offsets[c:]
        return queues


def indices_within(site: Site, times: Span) -> range:
    return range(bisect_left(site.times, times[0]), bisect_left(site.times, times[1]))


def loops_within(tape: Tape, times: Span) -> list[Loop]:
    extents = [(site, indices_within(site, times)) for site in tape.sites.values()]
    loops: list[Loop] = []
    for site, indices in sorted((pair for pair in extents if pair[1]), key=lambda p: p[0].times[p[1].start]):
        end = site.times[indices[-1]] + 1
        if loops and site.times[indices.start] < loops[-1].end:
            loops[-1].sites.append(site)
            loops[-1].end = max(loops[-1].end, end)
        else:
            loops.append(Loop([site], site.times[indices.start : indices.stop], end))
    return loops
