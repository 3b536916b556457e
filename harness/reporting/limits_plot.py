"""A small plot in text: size across on a logarithmic scale, and one letter for each solver."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rich.text import Text

ROWS, COLUMNS, MARGIN = 10, 56, 8
LETTERS = "abcdefghijklmnopqrstuvwyz"
STYLES = ("cyan", "magenta", "green", "yellow", "blue")
SHARED, BROKEN = "*", "X"


@dataclass(frozen=True)
class PlotMark:
    size: int
    value: float
    broke: bool = False


def letter(number: int) -> Text:
    return Text(LETTERS[number % len(LETTERS)], STYLES[number % len(STYLES)])


def _scale(low: float, high: float, cells: int) -> Callable[[float], int]:
    span = math.log(high / low) or 1
    return lambda value: round((cells - 1) * math.log(min(high, max(low, value)) / low) / span)


def plot(
    curves: Sequence[Sequence[PlotMark]],
    least: float,
    limit: float,
    label: Callable[[float], str],
    x_name: str,
) -> list[Text]:
    """Values under `least` are drawn at it. The top row is the limit."""
    marks = [mark for curve in curves for mark in curve]
    smallest, largest = (max(1, pick(mark.size for mark in marks)) for pick in (min, max))
    low = min(limit / 2, max(least, min(mark.value for mark in marks)))
    column, row = _scale(smallest, largest, COLUMNS), _scale(low, limit, ROWS)
    cells: dict[tuple[int, int], Text] = {}
    for number, curve in enumerate(curves):
        own = {(row(mark.value), column(mark.size)) for mark in curve if not mark.broke}
        cells |= {place: Text(SHARED) if place in cells else letter(number) for place in own}
    cells |= {(row(m.value), column(m.size)): Text(BROKEN, "bold red") for m in marks if m.broke}
    lines = []
    for y in reversed(range(ROWS)):
        name = label(low * (limit / low) ** (y / (ROWS - 1))) if y % 3 == 0 else ""
        blank = Text("-", "dim") if y == ROWS - 1 else Text(" ")
        line = Text.assemble(
            (f"{name:>{MARGIN}} |", "dim"), *(cells.get((y, x), blank) for x in range(COLUMNS))
        )
        line.append(" limit" * (y == ROWS - 1), "dim")
        line.rstrip()
        lines.append(line)
    ticks = {column(size): f"{size:,}" for size in sorted({mark.size for mark in marks})}
    return [
        *lines,
        Text(f"{'':{MARGIN}} +{'-' * COLUMNS}", "dim"),
        Text(f"{x_name[:MARGIN]:>{MARGIN}}  {_tick_labels(ticks)}", "dim"),
    ]


def _tick_labels(ticks: Mapping[int, str]) -> str:
    """As many as fit, the largest size first."""
    line, free = "", math.inf
    for x, text in sorted(ticks.items(), reverse=True):
        if x + len(text) + 2 <= free:
            line, free = (text.ljust(int(free) - x) if line else text) + line, x
    return " " * int(free) + line
