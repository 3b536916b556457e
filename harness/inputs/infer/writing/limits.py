"""The round numbers that statements use as limits."""

from collections.abc import Sequence

from harness.inputs.infer.writing.claims import Boldness

USUAL_LIMITS = (10**5, 10**6, 10**9, 10**12, 10**18)
USUAL_VALUE = 10**9
USUAL_SIZE, USUAL_SIDE = 10**5, 1000
# Nearly every statement allows these, so they overrun no array of a correct program.
SAFE_SIZE, SAFE_SIDE = 100, 50
# A sample with a value this large was chosen to show the limits.
TELLING = 1000
# Ranges that are complete in themselves: digits, hours, letters and minutes.
CLOSED_RANGES = {(0, 9), (0, 23), (1, 26), (0, 25), (0, 59)}


def round_up(number: int) -> int:
    """The next of 10, 20, 30, 50, 100 and so on, or a power of two that the number marks the end of."""
    if number > 200 and (number.bit_count() == 1 or (number + 1).bit_count() == 1):
        return number
    power = 10 ** (len(str(number)) - 1)
    return max(10, next(step * power for step in (1, 2, 3, 5, 10) if step * power >= number))


def round_down(number: int) -> int:
    return number if number < 100 else int(10 ** (len(str(number)) - 1))


def value_limit(values: Sequence[int], in_samples: Sequence[int], reach: Boldness) -> int:
    """The largest magnitude to allow, given all the values shown and those that the samples show."""
    top = max(map(abs, values))
    if _is_closed(values, top) or (reach < Boldness.WIDE and _is_odd_limit(values, top)):
        return top
    if reach is Boldness.SEEN:
        return max(top, 1) if top < TELLING else round_up(top)
    shown = max(map(abs, in_samples), default=0)
    if reach is Boldness.ROUND or (shown >= 100 and shown == round_up(top)):
        return round_up(top)
    if shown < TELLING and top <= USUAL_VALUE:
        return USUAL_VALUE
    return next((limit for limit in USUAL_LIMITS if top <= limit <= 20 * top), round_up(top))


def _is_closed(values: Sequence[int], top: int) -> bool:
    """Whether the largest value is the statement's limit, and not just as far as the examples go."""
    if len(values) < 30:
        return top <= 2 and len(values) >= 6
    return top <= 2 or (min(values), top) in CLOSED_RANGES


def _is_odd_limit(values: Sequence[int], top: int) -> bool:
    """Few pick a limit such as 123 for a generator unless the statement has it."""
    return len(values) >= 30 and 20 < top < TELLING and top % 5 not in (0, 4) and values.count(top) >= 3


def size_limit(top: int, reach: Boldness, is_side: bool) -> int:
    """`is_side` is for a size that multiplies with another, such as the side of a grid."""
    if reach is Boldness.SEEN:
        return max(top, 1)
    if reach is Boldness.ROUND:
        return round_up(top)
    if reach is Boldness.WIDE:
        return max(round_up(top), SAFE_SIDE if is_side else SAFE_SIZE)
    return max(round_up(top), USUAL_SIDE if is_side else USUAL_SIZE)


def brute_size(top: int, is_side: bool) -> int:
    return min(max(top, 4), 6) if is_side else min(max(top, 6), 10)


def written(number: int) -> str:
    """As a statement would have it: 2 * 10**5."""
    digits = str(abs(number))
    if len(digits) < 5 or digits[1:].strip("0"):
        return str(number)
    power = f"10**{len(digits) - 1}"
    if digits[0] == "1":
        return power if number > 0 else f"-({power})"
    return f"{number // 10 ** (len(digits) - 1)} * {power}"
