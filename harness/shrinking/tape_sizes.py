"""Works out what a size draw controls, and builds scripts that lower it and drop chosen elements."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import isqrt

from harness.shrinking.tape_editor import Editor
from harness.shrinking.tape_format import Kind, Script, Site, Tape

Span = tuple[int, int]  # half-open


@dataclass
class Loop:
    """Sites whose draws interleave. Each draw of the first starts a turn."""

    sites: list[Site]
    starts: Sequence[int]
    end: int

    def time_of(self, turn: int) -> int:
        return self.starts[turn] if turn < len(self.starts) else self.end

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


@dataclass
class Layout:
    """Which turns belong to which element: `blocks` runs of `count` elements, `width` turns each."""

    loop: Loop
    count: int
    width: int = 1
    blocks: int = 1
    square: bool = False

    def turns(self, back: int, chunk: int) -> list[Span]:
        """The turns of `chunk` elements with `back` more after them.

        Counting from the end lines up a loop over all vertices with one over all but the root.
        """
        stop = max(0, self.count - back)
        first = max(0, stop - chunk)
        run = self.count * self.width
        return [
            (block * run, (block + 1) * run)
            if self.square and first <= block < stop
            else (block * run + first * self.width, block * run + stop * self.width)
            for block in range(self.blocks)
        ]


def _layouts(loop: Loop, lost: int) -> list[Layout]:
    """The likely layouts of a loop that loses `lost` turns when its size goes down by one."""
    turns = len(loop.starts)
    side = isqrt(turns)
    if lost > 1 and side * side == turns and lost == 2 * side - 1:
        return [Layout(loop, side, blocks=side, square=True)]
    if lost > 1 and turns % lost == 0:
        # The last is for a retry loop, which loses its rejected turns as well.
        return [
            Layout(loop, turns // lost, width=lost),
            Layout(loop, turns // lost, blocks=lost),
            Layout(loop, turns),
        ]
    return [Layout(loop, turns)]


def _scope(tape: Tape, name: int, index: int) -> Span:
    """From a draw to the next at its site: one test, if the draw is the size of a test."""
    times = tape.sites[name].times
    return times[index] + 1, times[index + 1] if index + 1 < len(times) else len(tape)


class Size:
    """A draw taken as a count of elements. Lowering it by one, once, shows which loops it controls."""

    def __init__(self, editor: Editor, site: Site, index: int) -> None:
        self._editor, self._site, self._index = editor, site, index
        self.room = site.offsets[index]
        self._value = self.room + (editor.lo(site, index) if site.kind is Kind.RANGE else self._raw_lo())
        self._times = _scope(editor.tape, site.name, index)
        self._plans = self._find_plans()
        self._labels = self._find_labels()
        counts = [layout.count for plan in self._plans for layout in plan]
        self.count = max(counts, default=self._value if self._labels else 0)
        self.controls_loops = bool(counts)

    def _raw_lo(self) -> int:
        known = self._editor.reductions.get(self._site.name)
        return known.lo if known else 1

    def _find_plans(self) -> list[list[Layout]]:
        tape, name = self._editor.tape, self._site.name
        if self._times[0] == len(tape):
            return []
        run = self._editor.probe(
            self._editor.with_offset(self._site, self._index, self.room - 1), record=True
        )
        lowered = Tape(run.recorded if run else b"")
        if len(lowered.sites.get(name, ())) <= self._index:
            return []
        choices = self._shortened(lowered, _scope(lowered, name, self._index))
        if not choices and self._times[1] < len(tape):
            # The sizes may all be drawn before any of the elements.
            choices = self._shortened(lowered, None)
        if not choices:
            return []
        together = [
            [layouts[min(i, len(layouts) - 1)] for layouts in choices] for i in range(max(map(len, choices)))
        ]
        return together + ([[layouts[0]] for layouts in choices] if len(choices) > 1 else [])

    def _shortened(self, lowered: Tape, lowered_times: Span | None) -> list[list[Layout]]:
        tape, after = self._editor.tape, self._site.times[-1] + 1
        choices = []
        for loop in loops_within(tape, self._times if lowered_times else (after, len(tape))):
            anchor = lowered.sites.get(loop.sites[0].name)
            left = len(indices_within(anchor, lowered_times or (after, len(lowered)))) if anchor else 0
            if left < len(loop.starts):
                choices.append(_layouts(loop, len(loop.starts) - left))
        return choices

    def _find_labels(self) -> list[tuple[Site, range]]:
        """The draws that look like positions among the elements, or names of them."""
        labels = []
        for site in self._editor.integer_sites():
            indices = indices_within(site, self._times)
            if not indices:
                continue
            if site.kind is Kind.RAW:
                fits = max(site.offsets[indices.start : indices.stop]) < self._value
            else:
                tops = [site.lo(i) + site.last(i) for i in (indices[0], indices[-1])]
                fits = self._value - 2 <= max(tops) <= self._value and site.lo(indices[0]) >= 0
            if fits:
                labels.append((site, indices))
        return labels

    def truncated(self, chunk: int) -> Script:
        return self._editor.with_offset(self._site, self._index, self.room - chunk)

    def removals(self, back: int, chunk: int) -> Iterator[Script]:
        """Ways to drop `chunk` elements that have `back` more after them."""
        lowered = self.truncated(chunk).queues[self._site.name]
        for plan in self._plans or [[]]:
            changes = {self._site.name: lowered}
            for layout in plan:
                changes.update(layout.loop.without(layout.turns(back, chunk)))
            yield self._editor.edit(changes)
            if self._labels and back:
                renamed = {
                    site.name: self._relabelled(site, indices, back, chunk) for site, indices in self._labels
                }
                changes = {**renamed, self._site.name: lowered}
                for layout in plan:
                    changes.update(layout.loop.without(layout.turns(back, chunk), renamed))
                yield self._editor.edit(changes)

    def _relabelled(self, site: Site, indices: range, back: int, chunk: int) -> "array[int]":
        """Close the gap that the dropped elements leave. Mentions of them go to the element before."""
        base = min(1, site.lo(indices[0]))
        kept = max(base, base + self._value - back - chunk - 1)
        offsets = site.offsets[:]

        def renamed(label: int) -> int:
            return label if label <= kept else max(kept, label - chunk)

        for i in indices:
            lo = site.lo(i)
            offsets[i] = renamed(lo + offsets[i]) - renamed(lo)
        return offsets
