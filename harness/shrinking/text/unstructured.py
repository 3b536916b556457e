"""Passes that assume no layout. Most of what they offer is malformed, so they need a validator."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from harness.shrinking.loop import Shrink
from harness.shrinking.text.selection import Spans, take
from harness.shrinking.text.sweeps import descend, sweep

_NUMBER = re.compile(rb"(?<![0-9])(?:0|[1-9][0-9]{0,19})(?![0-9])")
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_TOKEN = re.compile(rb"[^\s,]+[ ,]*|[\s,]+")
# How many numbers at the start of the input, and just before a deletion, might be its count.
COUNTS_TRIED = 3
# Splitting more than this into single tokens or bytes costs more than the coarse passes can gain.
MOST_BYTES_SPLIT = 1 << 18


def shrink_unstructured(shrink: Shrink, effort: int) -> None:
    for unit in (_LINE, _TOKEN):
        if unit is _LINE or len(shrink.best) <= MOST_BYTES_SPLIT:
            _delete_units(shrink, unit, effort)
    _delete_bytes(shrink, effort)
    _lower_numbers(shrink, effort)


def _attempt(shrink: Shrink, texts: Iterable[bytes]) -> bool:
    is_padded = b" \n" in shrink.best

    def tidy(text: bytes) -> bytes:
        text = text.removesuffix(b"\n") + b"\n"
        return text if is_padded else text.replace(b" \n", b"\n")

    return shrink.attempt(texts, tidy) is not None


def _delete_units(shrink: Shrink, unit: re.Pattern[bytes], effort: int) -> None:
    units: list[bytes] = unit.findall(shrink.best)

    def texts(choices: Iterator[Spans]) -> Iterator[bytes]:
        for first, second in choices:
            before, after = b"".join(take(units, [first])), b"".join(take(units, [second]))
            gone = second.start - len(first)
            if unit is _LINE or b"\n" not in units[len(first) : second.start]:
                yield before + after
                yield from (lowered + after for lowered in _with_a_count_lowered(before, gone))

    def attempt(choices: Iterator[Spans]) -> bool:
        if adopted := _attempt(shrink, texts(choices)):
            units[:] = unit.findall(shrink.best)
        return adopted

    sweep(units.__len__, effort, attempt)


def _with_a_count_lowered(text: bytes, gone: int) -> Iterator[bytes]:
    """Lower a number that may count what follows `text`, in items of one, two or three units."""
    previous_line = text.rfind(b"\n", 0, max(0, text.rfind(b"\n"))) + 1
    for start in dict.fromkeys((0, previous_line, text.rfind(b"\n") + 1)):
        for _, match in zip(range(COUNTS_TRIED), _NUMBER.finditer(text, start), strict=False):
            for items in (gone // size for size in (1, 2, 3) if gone % size == 0):
                if items <= int(match[0]):
                    yield b"%s%d%s" % (text[: match.start()], int(match[0]) - items, text[match.end() :])


def _delete_bytes(shrink: Shrink, effort: int) -> None:
    def attempt(choices: Iterator[Spans]) -> bool:
        text = shrink.best
        cuts = ((len(first), second.start) for first, second in choices)
        # Within one token only: gluing tokens together would just disguise the input.
        inside = ((start, stop) for start, stop in cuts if text[start:stop].split() == [text[start:stop]])
        return _attempt(shrink, (text[:start] + text[stop:] for start, stop in inside))

    sweep(lambda: len(shrink.best), effort, attempt)


def _lower_numbers(shrink: Shrink, effort: int) -> None:
    def attempt(print_with: Callable[[int], bytes], values: Iterable[int]) -> bool:
        return _attempt(shrink, map(print_with, values))

    def replaced(text: bytes, match: re.Match[bytes], value: int) -> bytes:
        return b"%s%d%s" % (text[: match.start()], value, text[match.end() :])

    if shrink.key[0] <= effort and len(shrink.best) <= 32 * effort:
        # From the end, so that the places of the earlier numbers stay right.
        for start in reversed([match.start() for match in _NUMBER.finditer(shrink.best)]):
            if match := _NUMBER.match(shrink.best, start):
                descend(int(match[0]), 0, partial(attempt, partial(replaced, shrink.best, match)))
