"""How running time grows with size, as far as a few noisy measurements can tell."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import linear_regression
from typing import Literal

LEAST_SIGNAL_SECONDS = 0.015
LEAST_POINTS, MOST_POINTS = 3, 5
LEAST_SPREAD = 3.0  # between the quickest and the slowest point
# Over a narrow range c^n fits a power too. We believe an exponent below the first, not above the second.
USUAL_EXPONENT, ABSURD_EXPONENT = 4.5, 7.0
LEAST_BOUND_RATIO = 1.3  # of two sizes; between closer ones, the luck of the input decides
CLEARLY_BETTER = 5.0  # the ratio of two fits' squared errors


@dataclass(frozen=True)
class Growth:
    """Steep may be either polynomial or exponential. At-least is a bound, from a run that was stopped."""

    kind: Literal["unknown", "polynomial", "steep", "exponential", "at-least"] = "unknown"
    exponent: float | None = None  # time is about size ** exponent
    base: float | None = None  # or about base ** size


def noise(startup: float) -> float:
    """Time above the start-up cost means little below this."""
    return max(LEAST_SIGNAL_SECONDS, startup)


def fit(seconds_by_size: Mapping[int, float], startup: float) -> Growth:
    points: list[tuple[int, float]] = []
    for size, seconds in sorted(seconds_by_size.items(), reverse=True)[:MOST_POINTS]:
        if size < 1 or seconds - startup < noise(startup):
            break
        points.append((size, math.log(seconds - startup)))
    if len(points) < LEAST_POINTS or points[0][1] - points[-1][1] < math.log(LEAST_SPREAD):
        return Growth()
    logs = [log for _, log in points]
    exponent, power_error = _line([math.log(size) for size, _ in points], logs)
    rate, exponential_error = _line([size for size, _ in points], logs)
    can_tell = len(points) > LEAST_POINTS
    if can_tell and exponent >= USUAL_EXPONENT - 1 and CLEARLY_BETTER * exponential_error < power_error:
        return Growth("exponential", base=math.exp(rate))
    if exponent >= ABSURD_EXPONENT:
        return Growth("exponential", base=math.exp(rate))
    if exponent < USUAL_EXPONENT or (can_tell and CLEARLY_BETTER * power_error < exponential_error):
        return Growth("polynomial", exponent)
    return Growth("steep", exponent, math.exp(rate))


def least_growth(seconds_by_size: Mapping[int, float], startup: float, size: int, seconds: float) -> Growth:
    """What a run that was stopped after `seconds` proves, when the others were too quick to fit."""
    exponents = [
        math.log(seconds / max(noise(startup), taken)) / math.log(size / smaller)
        for smaller, taken in seconds_by_size.items()
        if 1 <= smaller <= size / LEAST_BOUND_RATIO and seconds > 0
    ]
    exponent = max(exponents, default=0)
    return Growth("at-least", exponent) if exponent > 1 else Growth()


def next_size(seconds_by_size: Mapping[int, float], startup: float) -> int | None:
    """Where one more measurement helps the fit most: in the gap over which time rises furthest."""
    floor = noise(startup)
    points = [(size, max(floor / 2, seconds - startup)) for size, seconds in sorted(seconds_by_size.items())]
    gaps = [
        (points[at + 1][1] / seconds, size, points[at + 1][0])
        for at, (size, seconds) in enumerate(points[:-1])
        if points[at + 1][0] - size > 1
    ]
    # A gap that ends in a stopped run is the dearest to try, so it comes last.
    finite = [gap for gap in gaps if LEAST_SPREAD <= gap[0] < math.inf]
    rise, low, high = max(finite or gaps, default=(0, 0, 0))
    if rise < LEAST_SPREAD or sum(floor <= seconds < math.inf for _, seconds in points) >= MOST_POINTS - 1:
        return None
    return min(high - 1, max(low + 1, round(math.sqrt(low * high))))


def _line(xs: list[float], ys: list[float]) -> tuple[float, float]:
    """The slope of the best line, and its squared error."""
    slope, intercept = linear_regression(xs, ys)
    return slope, sum((y - slope * x - intercept) ** 2 for x, y in zip(xs, ys, strict=True))
