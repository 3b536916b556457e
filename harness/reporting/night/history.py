"""Earlier nights, of one problem or of them all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from harness.jobs.nightly.rows import NightRow, Totals

# Each status, the worst first, with the sign that tells it apart without colour.
SIGNS = {"failed": "✗", "broken": "!", "unchecked": "!", "lead": "?", "agreed": "✓", "not run": "–"}
STATUS_ORDER = list(SIGNS)
SINGLE_NIGHTS = 7


@dataclass(frozen=True)
class Stretch:
    """A night, or several in a row with the same status."""

    first: NightRow
    last: NightRow
    status: str
    cases: int = 0
    distinct: int | None = None  # known only within one night


def of_problem(nights: Sequence[NightRow], totals: Mapping[int, Totals]) -> list[Stretch]:
    """Every night since its first, the oldest first."""
    first = min(totals)
    return [_stretch(night, totals.get(night.id)) for night in nights if night.id >= first]


def _stretch(night: NightRow, totals: Totals | None) -> Stretch:
    if totals is None:
        return Stretch(night, night, "not run")
    return Stretch(night, night, _status(totals), totals.cases, totals.distinct)


def _status(totals: Totals) -> str:
    if totals.failing:
        return "failed"
    if totals.is_broken:
        return "broken"
    if not totals.cases:
        return "unchecked"
    return "lead" if totals.leads else "agreed"


def of_all(nights: Sequence[NightRow], histories: Sequence[Sequence[Stretch]]) -> list[Stretch]:
    """Each night with its worst status. One that did not run to its end has not checked everything."""
    parts: dict[int, list[Stretch]] = {night.id: [] for night in nights}
    for history in histories:
        for stretch in history:
            parts[stretch.first.id].append(stretch)
    whole = []
    for night in nights:
        statuses = {part.status for part in parts[night.id]}
        if night.error or night.ending != "finished":
            statuses.add("unchecked")
        status = min(statuses, key=STATUS_ORDER.index, default="not run")
        cases = sum(part.cases for part in parts[night.id])
        whole.append(
            Stretch(night, night, status, cases, sum(part.distinct or 0 for part in parts[night.id]))
        )
    return whole


def condensed(history: Sequence[Stretch]) -> list[Stretch]:
    """The latest first. Older nights are joined while their status stays the same."""
    joined = []
    for status, group in groupby(history[:-SINGLE_NIGHTS], key=lambda stretch: stretch.status):
        alike = list(group)
        cases = sum(stretch.cases for stretch in alike)
        joined.append(Stretch(alike[0].first, alike[-1].last, status, cases) if len(alike) > 1 else alike[0])
    return [*joined, *history[-SINGLE_NIGHTS:]][::-1]
