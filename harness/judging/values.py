"""Compares answers as the values that they are in LeetCode's notation."""

import re
from typing import Any

from harness.inputs.values.notation import values_in
from harness.model.defaults import BY_VALUE
from harness.model.errors import InvalidInput
from harness.model.rules import Rules

SITE_TOLERANCE = 1e-5
UNJUDGED_ITEMS = re.compile(r"(,? ?_)++(?=\]\s*\Z)")  # as in `2, nums = [1,2,_]`


def _values(text: bytes) -> list[Any]:
    """Other outputs are a list of lines, each a list of words, so that they too may be in any order."""
    decoded = text.decode(errors="surrogateescape")
    try:
        return values_in(UNJUDGED_ITEMS.sub("", decoded))
    except InvalidInput:
        return [_words(decoded)]


def _words(text: str) -> list[list[str]]:
    return [line.split() for line in text.strip().splitlines()]


def _rank(value: Any) -> tuple[str, Any]:
    if isinstance(value, list):
        return "list", list(map(_rank, value))
    return ("number", value) if isinstance(value, int | float) else ("other", repr(value))


def _sorted(value: Any, levels: int) -> Any:
    if not (levels and isinstance(value, list)):
        return value
    return sorted((_sorted(item, levels - 1) for item in value), key=_rank)


def _same(left: Any, right: Any, tolerance: float) -> bool:
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(
            _same(*pair, tolerance) for pair in zip(left, right, strict=True)
        )
    if left == right:
        return True
    are_reals = {type(left), type(right)} in ({float}, {int, float}) and max(abs(left), abs(right)) < 1e300
    return are_reals and bool(abs(left - right) <= tolerance * max(1, abs(left)))


def same_values(rules: Rules, answer: bytes, output: bytes) -> bool:
    levels = BY_VALUE.index(rules.compare)
    left, right = _values(answer), _values(output)
    if len(left) > 1 and not any(isinstance(value, list) for value in left):  # numbers, as programs print
        left, right = ([_words(text.decode(errors="surrogateescape"))] for text in (answer, output))
    left, right = ([_sorted(value, levels) for value in side] for side in (left, right))
    return _same(left, right, SITE_TOLERANCE if rules.tolerance is None else rules.tolerance)


def order_hint(answer: bytes, output: bytes, rules: Rules) -> str:
    for name in BY_VALUE:
        if same_values(Rules(name, rules.tolerance), answer, output):
            return f"They differ only in order. If any order is allowed, pass --compare {name}."
    return ""
