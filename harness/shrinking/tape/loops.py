"""The loops of a generator, as seen in the order of its draws."""

from array import array
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from harness.edits.spans import Spans
from harness.shrinking.tape.format import WORDS_PER_DRAW, Kind, Site, Tape

Times = tuple[int, int]  # half-open


@dataclass
class Loop:
    """Sites whose draws interleave. Each draw of the first starts a turn."""

    sites: list[Site]
    starts: Sequence[int]
    end: int

    def turns(self) -> list[tuple[int, ...]]:
        """The offsets drawn in each turn."""
        words = self.sites[0].words
        bounds = [WORDS_PER_DRAW * time for time in (*self.starts, self.end)]
        return [tuple(words[a + WORDS_PER_DRAW - 1 : b : WORDS_PER_DRAW]) for a, b in pairwise(bounds)]

    def keeping(
        self, turns: Spans, edited: "Mapping[int, array[int]] | None" = None
    ) -> "dict[int, array[int]]":
        """The loop's queues with only those turns. What its sites draw before and after it stays."""
        queues = {}
        for site in self.sites:
            offsets = (edited or {}).get(site.name, site.offsets)
            kept = offsets[: self._index(site, 0)]
            for span in turns:
                kept += offsets[self._index(site, span.start) : self._index(site, span.stop)]
            queues[site.name] = kept + offsets[self._index(site, len(self.starts)) :]
        return queues

    def _index(self, site: Site, turn: int) -> int:
        return bisect_left(site.times, self.starts[turn] if turn < len(self.starts) else self.end)


def indices_within(site: Site, times: Times) -> range:
    return range(bisect_left(site.times, times[0]), bisect_left(site.times, times[1]))


def loops_within(tape: Tape, times: Times) -> list[Loop]:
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


def repeated_loops(tape: Tape) -> list[Loop]:
    loops = loops_within(tape, (0, len(tape)))
    return [loop for loop in loops if len(loop.starts) > 1 and loop.sites[0].kind is not Kind.KEY]
