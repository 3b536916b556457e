"""The numbers behind the page's charts. The template turns them into SVG."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from harness.jobs.nightly.rows import FamilyCoverage, Timings
from harness.sources.batch import OTHER_ANSWERS

PLOT_WIDTH, PLOT_HEIGHT = 230, 110
QUICKEST = 1e-3
NAMED_ANSWERS = 5


def common_answers(families: Sequence[FamilyCoverage]) -> list[str]:
    """Those that get a colour, which is then the same for every family."""
    answers = sum((Counter(family.answers) for family in families), Counter[str]())
    answers.pop(OTHER_ANSWERS, None)
    cases = sum(family.cases for family in families)
    return [answer for answer, times in answers.most_common(NAMED_ANSWERS) if times >= 0.01 * cases]


def shares(families: Sequence[FamilyCoverage], answers: Sequence[str]) -> list[float]:
    cases = sum(family.cases for family in families) or 1
    return [min(1.0, sum(family.answers.get(answer, 0) for family in families) / cases) for answer in answers]


def cases_by_size(families: Sequence[FamilyCoverage], levels: Sequence[str]) -> dict[str, int]:
    return {level: sum(family.sizes.get(level, 0) for family in families) for level in levels}


@dataclass(frozen=True)
class Plot:
    """Time against size, on logarithmic axes. Each curve is drawn alone on them, so none hides another."""

    curves: dict[str, list[tuple[float, float]]]
    x_ticks: dict[str, float]
    y_ticks: dict[str, float]
    limit: float


def plot(timings: Timings) -> Plot:
    curves = {
        solver: [(max(size, 1), max(seconds, QUICKEST)) for size, seconds, _ in points]
        for solver, points in timings.curves.items()
    }
    sizes, times = zip(*(point for points in curves.values() for point in points), strict=True)
    across, up = _Axis(sizes, 0, PLOT_WIDTH), _Axis([timings.time_limit, *times], PLOT_HEIGHT, 0)
    return Plot(
        {solver: [(across.at(x), up.at(y)) for x, y in points] for solver, points in curves.items()},
        {brief(tick): across.at(tick) for tick in across.ticks()},
        {f"{tick * 1000:g} ms" if tick < 1 else f"{tick:g} s": up.at(tick) for tick in up.ticks()},
        up.at(timings.time_limit),
    )


class _Axis:
    def __init__(self, values: Sequence[float], start: int, end: int) -> None:
        self._low = math.floor(math.log10(min(values)))
        self._high = max(self._low + 1, math.ceil(math.log10(max(values))))
        self._start, self._length = start, end - start

    def at(self, value: float) -> float:
        return round(
            self._start + self._length * (math.log10(value) - self._low) / (self._high - self._low), 1
        )

    def ticks(self) -> list[float]:
        step = math.ceil((self._high - self._low) / 5)
        return [10.0**power for power in range(self._low, self._high + 1, step)]


def brief(number: float) -> str:
    """Such as 950, 12.5k and 3.2M."""
    if number >= 1e12:
        return f"{number:.0e}".replace("+", "")
    for unit, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= 0.9995 * unit:
            return f"{number / unit:.3g}{suffix}"
    return f"{number:.0f}"
