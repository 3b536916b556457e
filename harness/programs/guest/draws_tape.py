"""Records a Python generator's draws, and replaces them with those of a script.

harness/shrinking/tape/format.py describes both formats. Callers always make the natural draw first:
that checks their arguments, keeps an unscripted run identical to the search, and supplies the padding.
"""

from __future__ import annotations

import sys
from array import array
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable, Sequence
    from types import CodeType, FrameType
    from typing import Any

RANGE, RAW, UNIT, KEY = range(4)
WORD = 2**64 - 1
UNITS = 2**53
LAST_KEY = 2**31 - 1
GAVE_UP = b"!"
SITE_FRAMES = 4
PADS_PER_DOUBLING = 3
MOST_REMEMBERED_SITES = 10_000


class Queue:
    """The offsets that a script holds for one site, and how to go on after them."""

    def __init__(self, padding: Sequence[int], offsets: Sequence[int]) -> None:
        self.base, self.cap, self.from_top, self.patience = padding
        self.offsets = offsets
        self.taken = 0

    def next(self, last: int, natural: int) -> int:
        pads = self.taken - len(self.offsets)
        self.taken += 1
        if pads < 0:
            return min(self.offsets[self.taken - 1], last)
        cap = self.cap << min(64, max(0, pads - self.patience) // PADS_PER_DOUBLING)
        if not 0 < cap <= last:
            return natural
        offset = (self.base + natural % cap) % (last + 1)
        return last - offset if self.from_top else offset


class Tape:
    def __init__(self, hook_globals: Iterable[dict[str, Any]]) -> None:
        self._hooks = {id(globals()), *map(id, hook_globals)}
        self._sites: dict[tuple[int, ...], tuple[int, list[CodeType]]] = {}
        self.reset(b"")

    def hide(self, hook_globals: dict[str, Any]) -> None:
        """Leave a module's frames out of sites."""
        self._hooks.add(id(hook_globals))

    def reset(self, script: bytes) -> None:
        self.paused = False
        self.places: dict[int, int] = {}
        self._spoiled = False
        self._words: list[int] = []
        self._visited: dict[Hashable, tuple[int, int, int]] = {}
        self._queues: dict[int, Queue] = {}
        self._scripted = bool(script)
        words = memoryview(script or bytes(56)).cast("Q")
        self._wanted = not script or words[0]
        self._draws_left, self._padding, at = words[1], words[2:6], 7
        for _ in range(words[6]):
            end = at + 6 + words[at + 5]
            self._queues[words[at]] = Queue(words[at + 1 : at + 5], words[at + 6 : end])
            at = end
        self.encoded_rules = script[8 * at :]
        self.rules: Any = None  # if set, they decide in place of the queues

    def recorded(self) -> bytes:
        if self._spoiled:
            return GAVE_UP if self._scripted else b""
        return array("Q", self._words).tobytes()

    def _give_up(self) -> None:
        """Exits with success, because a failure would cut the host's batch short."""
        self._spoiled = True
        raise SystemExit

    def spoil(self) -> None:
        """The generator relies on something that edited draws would not honour."""
        if self._scripted:
            self._give_up()
        self._spoiled = True

    def untaped(self, draw: Callable[..., Any], *args: Any, **options: Any) -> Any:
        paused, self.paused = self.paused, True
        try:
            return draw(*args, **options)
        finally:
            self.paused = paused

    def site(self) -> int:
        """Names a call by its last few frames, so the callers of a helper such as rnd(l, r) stay apart."""
        frame: FrameType | None = sys._getframe(2)
        while frame and id(frame.f_globals) in self._hooks:
            frame = frame.f_back
        codes: list[CodeType] = []
        key: tuple[int, ...] = ()
        while frame and len(codes) < SITE_FRAMES:
            code = frame.f_code
            codes.append(code)
            key += (id(code), frame.f_lasti)
            frame = None if code.co_name == "<module>" else frame.f_back
        known = self._sites.get(key)
        if known is None:
            if len(self._sites) > MOST_REMEMBERED_SITES:
                self._sites.clear()
            # Holding the code objects keeps their ids unique.
            known = self._sites[key] = hash(tuple(map(_position, codes, key[1::2]))) & WORD, codes
        return known[0]

    def take(self, site: int, place: Hashable, kind: int, lo: int, last: int, natural: int) -> int:
        """The offset, from 0 to `last`, to use for a draw.

        `place` says where its stream stands. One seen before means a repeated seed or a restored state.
        """
        if self.paused:
            return natural
        if last > WORD:
            return self._take_in_parts(site, place, kind, last, natural)
        earlier = self._visited.get(place) if last else None
        if earlier is not None:
            if earlier[:2] != (kind, last) or (earlier[2] != natural and not self._scripted):
                self.spoil()
                return natural
            return earlier[2]
        offset = natural
        if self._scripted:
            if not self._draws_left:
                self._give_up()
            self._draws_left -= 1
            if self.rules:
                offset = self.rules.next(site, lo, last, natural)
            else:
                queue = self._queues.get(site) or self._queues.setdefault(site, Queue(self._padding, ()))
                offset = queue.next(last, natural)
        if last:
            self._visited[place] = kind, last, offset
        if self._wanted:
            self._words += site, kind, lo & WORD, last, offset
        return offset

    def _take_in_parts(self, site: int, place: Hashable, kind: int, last: int, natural: int) -> int:
        offset = 0
        for shift in range((last.bit_length() - 1) // 64 * 64, -1, -64):
            most = min(WORD, (last - offset) >> shift)
            part = min(most, natural >> shift & WORD)
            offset |= self.take(site, (place, shift), kind, 0, most, part) << shift
        return offset

    def take_unit(self, site: int, place: Hashable, natural: float) -> float:
        return self.take(site, place, UNIT, 0, UNITS - 1, int(natural * UNITS)) / UNITS

    def take_ranged(self, place: Hashable, lo: int, last: int, naturals: Iterable[int]) -> list[int]:
        site = self.site()
        return [self.take(site, (place, i), RANGE, lo, last, natural) for i, natural in enumerate(naturals)]

    def take_order(self, place: Hashable, natural: Sequence[int]) -> list[int]:
        """A permutation, taped as a sort key for each element: dropping one keeps the rest in order."""
        site, count = self.site(), len(natural)
        ranks = sorted(range(count), key=natural.__getitem__)
        keys = [self.take(site, (place, i), KEY, 0, LAST_KEY, rank) for i, rank in enumerate(ranks)]
        return sorted(range(count), key=keys.__getitem__)

    def take_distinct(self, place: Hashable, lo: int, size: int, natural: Sequence[int]) -> list[int]:
        """Different indices below `size`. One that is taken already gives way to the next free one."""
        if len(natural) == size:
            return self.take_order(place, natural)
        onward: dict[int, int] = {}
        for wanted in self.take_ranged(place, lo, size - 1, natural):
            index = wanted
            while index in onward:
                index = onward[index]
            onward[wanted] = onward[index] = (index + 1) % size
        return list(onward)


def _position(code: CodeType, instruction: int) -> tuple[int, ...]:
    """Where a call is in the source. From 3.11 its instruction can shift as the interpreter warms up."""
    if not hasattr(code, "co_positions"):
        return code.co_firstlineno, instruction
    position = next(islice(code.co_positions(), instruction // 2, None), ())
    return tuple(part or 0 for part in position)
