"""Works out what a size draw controls, and builds scripts that lower it and drop chosen elements."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import isqrt

from harness.edits.spans import Spans, all_but
from harness.shrinking.tape.editor import Editor
from harness.shrinking.tape.format import Kind, Script, Site, Tape
from harness.shrinking.tape.loops import Loop, Times, indices_within, loops_within
from harness.shrinking.tape.residues import SURELY_REDUCED, differences

PIECES_PER_LABEL = 4
SITE_SAMPLES = 3


@dataclass
class Arrangement:
    """Which turns belong to which element: `blocks` runs of `count` elements, `width` turns each."""

    loop: Loop
    count: int
    width: int = 1
    blocks: int = 1
    square: bool = False

    def turns(self, back: int, chunk: int) -> Spans:
        """The turns that stay without `chunk` elements that have `back` more after them.

        Counting from the end lines up a loop over all vertices with one over all but the root.
        """
        stop = max(0, self.count - back)
        first = max(0, stop - chunk)
        run = self.count * self.width
        gone = [
            range(block * run, (block + 1) * run)
            if self.square and first <= block < stop
            else range(block * run + first * self.width, block * run + stop * self.width)
            for block in range(self.blocks)
        ]
        return all_but(gone, len(self.loop.starts))


def _arrangements(loop: Loop, lost: int) -> list[Arrangement]:
    """The likely arrangements of a loop that loses `lost` turns when its size goes down by one."""
    turns = len(loop.starts)
    side = isqrt(turns)
    if lost > 1 and side * side == turns and lost == 2 * side - 1:
        return [Arrangement(loop, side, blocks=side, square=True)]
    if lost > 1 and turns % lost == 0:
        # The last is for a retry loop, which loses its rejected turns as well.
        return [
            Arrangement(loop, turns // lost, width=lost),
            Arrangement(loop, turns // lost, blocks=lost),
            Arrangement(loop, turns),
        ]
    return [Arrangement(loop, turns)]


def _scope(tape: Tape, name: int, index: int) -> Times:
    """From a draw to the next at its site: one test, if the draw is the size of a test."""
    times = tape.sites[name].times
    return times[index] + 1, times[index + 1] if index + 1 < len(times) else len(tape)


class SizeDraw:
    """A draw taken as a count of elements. Lowering it by one, once, shows which loops it controls."""

    def __init__(self, editor: Editor, site: Site, index: int) -> None:
        self._editor, self._site, self._index = editor, site, index
        self.draw = site.name, index
        self._times = _scope(editor.tape, site.name, index)
        self.room = self._printed_room() if site.kind is Kind.UNIT else site.offsets[index]
        known = site.kind is Kind.RANGE or site.name in editor.reductions
        self._value = self.room + (editor.lo(site, index) if known else 1)
        self._plans = self._find_plans()

    @property
    def controls_loops(self) -> bool:
        return bool(self._plans)

    @cached_property
    def count(self) -> int:
        counts = [arrangement.count for plan in self._plans for arrangement in plan]
        return max(counts, default=self._value if self._labels else 0)

    @property
    def smallest_chunk(self) -> int:
        """With no loop to shorten, only the gaps between the labels in use are worth closing."""
        if self._plans:
            return 1
        return max(1, self.count // (PIECES_PER_LABEL * sum(len(found) for _, found in self._labels) + 1))

    def _printed_room(self) -> int:
        """For `int(random() * k)`: how far the printed size falls when the fraction is 0."""
        run = self._editor.probe(self._editor.with_offset(self._site, self._index, 0))
        return max(0, next(differences(self._editor.shrink.best, run.text))[0]) if run else 0

    def _find_plans(self) -> list[list[Arrangement]]:
        editor, name = self._editor, self._site.name
        if not self.room or self._times[0] == len(editor.tape):
            return []
        run = editor.probe(self.truncated(1), record=True)
        # A value in a retry loop changes the number of draws too, but prints no less.
        if run is None or len(run.text) >= len(editor.shrink.best):
            return []
        lowered = Tape(run.recorded)
        if len(lowered.sites.get(name, ())) <= self._index:
            return []
        choices = self._shortened(lowered, _scope(lowered, name, self._index))
        if not choices and self._times[1] < len(editor.tape):
            # The sizes may all be drawn before any of the elements.
            choices = self._shortened(lowered, None)
        together = [
            [arrangements[min(i, len(arrangements) - 1)] for arrangements in choices]
            for i in range(max(map(len, choices), default=0))
        ]
        return together + ([[arrangements[0]] for arrangements in choices] if len(choices) > 1 else [])

    def _shortened(self, lowered: Tape, lowered_times: Times | None) -> list[list[Arrangement]]:
        tape, after = self._editor.tape, self._site.times[-1] + 1
        choices = []
        for loop in loops_within(tape, self._times if lowered_times else (after, len(tape))):
            anchor = lowered.sites.get(loop.sites[0].name)
            left = len(indices_within(anchor, lowered_times or (after, len(lowered)))) if anchor else 0
            if left < len(loop.starts):
                choices.append(_arrangements(loop, len(loop.starts) - left))
        return choices

    @cached_property
    def _labels(self) -> list[tuple[Site, range]]:
        """The draws that look like positions among the elements, or names of them."""
        if self._site.kind is Kind.RAW and self._value > SURELY_REDUCED and not self._plans:
            return []
        labels = []
        for site in self._editor.integer_sites():
            indices = indices_within(site, self._times)
            if not indices:
                continue
            if site.kind is Kind.RAW:
                fits = max(site.offsets[indices.start : indices.stop]) < self._value
            else:
                top = max(site.lo(i) + site.last(i) for i in (indices[0], indices[-1]))
                fits = self._value - 2 <= top <= self._value and site.lo(indices[0]) >= 0
            if fits:
                labels.append((site, indices))
        return labels

    def truncated(self, chunk: int) -> Script:
        offset = self._site.offsets[self._index]
        if self._site.kind is Kind.UNIT:
            offset = offset * (2 * (self.room - chunk) + 1) // (2 * self.room + 1)
        else:
            offset -= chunk
        return self._editor.with_offset(self._site, self._index, offset)

    def removals(self, back: int, chunk: int) -> Iterator[Script]:
        """Ways to drop `chunk` elements that have `back` more after them."""
        lowered = {self._site.name: self.truncated(chunk).queues[self._site.name]}
        renamed = {site.name: self._relabelled(site, found, back, chunk) for site, found in self._labels}
        changed = any(offsets != self._editor.tape.queues[name] for name, offsets in renamed.items())
        for plan in self._plans or [[]]:
            for edited in (renamed, {}) if changed else ({},):
                changes = {**edited, **lowered}
                for arrangement in plan:
                    changes.update(arrangement.loop.keeping(arrangement.turns(back, chunk), edited))
                yield self._editor.edit(changes)

    def _relabelled(self, site: Site, indices: range, back: int, chunk: int) -> "array[int]":
        """Close the gap that the dropped elements leave. Mentions of them go to the element before."""
        los = site.los[indices.start : indices.stop]
        base = min(1, los[0])
        kept = max(base, base + self._value - back - chunk - 1)

        def renamed(label: int) -> int:
            return label if label <= kept else max(kept, label - chunk)

        # A lower limit such as `i - 3` belongs to the position; one such as `l` in `(l, n)` is a label.
        if self._value - 1 <= len(los) <= self._value and all(a <= b for a, b in pairwise(los)):
            moved = max(chunk, len(los) - back)
            new_los = [*los[:moved], *los[moved - chunk : len(los) - chunk]]
        else:
            new_los = list(map(renamed, los))
        offsets = site.offsets[:]
        for i, lo, new_lo in zip(indices, los, new_los, strict=False):
            offsets[i] = max(0, renamed(lo + offsets[i]) - new_lo)
        return offsets


def size_at(editor: Editor, name: int, index: int) -> SizeDraw | None:
    """The draw as a size, unless it is gone or cannot go lower."""
    site = editor.tape.sites.get(name)
    if site is None or index >= len(site) or not site.offsets[index]:
        return None
    if (name, index) not in editor.sizes:
        editor.sizes[name, index] = SizeDraw(editor, site, index)
    size: SizeDraw = editor.sizes[name, index]
    return size if size.room else None


def size_draws(editor: Editor) -> Iterator[tuple[int, int]]:
    """The (site, index) of each draw that may be a size, outermost first. The tape may change meanwhile."""
    sites = sorted((site for site in editor.tape.sites.values() if site.kind is not Kind.KEY), key=len)
    # Once sizes are known to be drawn this many times, as for each test, so may be a count of vertices.
    counts = {1} | {len(site) for site in sites if len(site) > 1 and _controls_loops(editor, site)}
    for name in [site.name for site in sites if len(site) in counts]:
        index = 0
        while index < len(editor.tape.sites.get(name, ())):
            yield name, index
            index += 1


def loop_sizes(editor: Editor) -> Iterator[SizeDraw]:
    sizes = (size_at(editor, name, index) for name, index in size_draws(editor))
    return (size for size in sizes if size and size.controls_loops)


def _controls_loops(editor: Editor, site: Site) -> bool:
    if 2 * len(site) >= len(editor.tape):
        return False
    indices = [index for index, offset in enumerate(site.offsets) if offset][:SITE_SAMPLES]
    sizes = [size_at(editor, site.name, index) for index in indices]
    return 2 * sum(size.controls_loops for size in sizes if size) >= max(1, len(sizes))
