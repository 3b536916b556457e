"""The sizes and values that inputs reached, and how to say so."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from harness.model.errors import InvalidInput

if TYPE_CHECKING:
    from harness.inputs.problem import Problem

Ranges = dict[str, tuple[int, int]]  # the least and the greatest, by field

INTEGER = re.compile(rb"0|-?[1-9]\d{0,19}")
TOKENS, FIRST, INTEGERS, WORDS = "tokens per input", "the first number", "integers", "word lengths"
SHOWN_FIELDS = 5


def widen(ranges: Ranges, more: Mapping[str, tuple[int, int]]) -> None:
    for name, (least, greatest) in more.items():
        before = ranges.get(name, (least, greatest))
        ranges[name] = min(least, before[0]), max(greatest, before[1])


def measure(inputs: list[bytes], problem: "Problem | None") -> Ranges:
    if problem is None:
        return _of_tokens(inputs)
    ranges: Ranges = {}
    for text in inputs:
        try:
            widen(ranges, problem.reach(text))
        except InvalidInput:
            continue  # a hand-written generator need not follow the format
    return ranges


def without_notation(text: bytes) -> bytes:
    """The values alone of a function's arguments."""
    return re.sub(rb'[][,"]|null|\w+ *=', b" ", text)


def _of_tokens(inputs: list[bytes]) -> Ranges:
    split = [text.split() for text in inputs]
    tokens = set[bytes]().union(*split)
    integers = set(filter(INTEGER.fullmatch, tokens))
    found = {
        TOKENS: list(map(len, split)),
        FIRST: [int(each[0]) for each in split if each and each[0] in integers],
        INTEGERS: list(map(int, integers)),
        WORDS: list(map(len, tokens - integers)),
    }
    return {name: (min(numbers), max(numbers)) for name, numbers in found.items() if numbers}


def describe(ranges: Ranges, problem: "Problem | None") -> str:
    """With a declaration, only the fields that fell short of their limits."""
    if problem is None:
        names = [name for name in (TOKENS, FIRST, INTEGERS, WORDS) if name in ranges]
        return "; ".join(f"{name} {_between(*ranges[name])}" for name in names)
    short = [
        f"{name} {_against(ranges[name], limits)}"
        for name, limits in problem.official_limits.items()
        if name in ranges and (ranges[name][0] > limits[0] or ranges[name][1] < limits[1])
    ]
    if len(short) > SHOWN_FIELDS + 1:
        short[SHOWN_FIELDS:] = [f"{len(short) - SHOWN_FIELDS} more fields short of their limits"]
    return "; ".join(short)


def _between(least: int, greatest: int) -> str:
    return f"always {least:,}" if least == greatest else f"from {least:,} to {greatest:,}"


def _against(reached: tuple[int, int], limits: tuple[int, int]) -> str:
    (least, greatest), (lowest, highest) = reached, limits
    if least == greatest:
        return f"was always {least:,}"
    ends = []
    if greatest < highest:
        ends.append(f"up to {greatest:,} of {highest:,}")
    if least > lowest:
        ends.append(f"never below {least:,}")
    return " and ".join(ends)
