"""The levels of size, from tiny through the brute force's to the official maximum."""

import math
from collections.abc import Callable, Mapping

from harness.inputs.fields.base import not_an_integer
from harness.inputs.fields.scalars import CaseCount
from harness.inputs.modes.surveying import FieldSummary, Survey
from harness.inputs.randomness import EDGES, LENGTH
from harness.model.errors import DuipaiError
from harness.model.spelling import unknown

Caps = dict[str, int]

STEPS_TO_BRUTE = 4
GENTLE_STEPS = 6
MOST_GEOMETRIC_STEPS = 18
DEFAULT_BRUTE_LENGTH = 8
DEFAULT_BRUTE_CASES = 3


def _between(start: int, end: int, share: float) -> int:
    """The point `share` of the way from start to end, on a logarithmic scale."""
    if share >= 1 or start >= end:
        return end
    low = math.log(max(start, 1))
    return min(end, max(start, round(math.exp(min(700, low + share * (math.log(end) - low))))))


class Levels:
    """`all_caps[level]` caps every length, and every other field with a brute-force size."""

    def __init__(self, survey: Survey, leading: str | None, feasible: Callable[[Caps], bool]) -> None:
        self._summaries = survey.measured
        brute = self._brute_sizes()
        self.leading = self.field_named(leading) if leading else self._leading(brute)
        climb = [self._towards(brute, step / STEPS_TO_BRUTE) for step in range(STEPS_TO_BRUTE + 1)]
        while len(climb) > 1 and not feasible(climb[0]):
            del climb[0]
        self.all_caps = _without_repeats(climb)
        self.brute_level = len(self.all_caps) - 1
        self.all_caps = _without_repeats(self.all_caps + self._beyond(brute))

    def _brute_sizes(self) -> Caps:
        lengths = [summary.brute or 0 for summary in self._summaries.values() if summary.role == LENGTH]
        longest = max([DEFAULT_BRUTE_LENGTH, *lengths])
        sizes = {}
        for name, summary in self._summaries.items():
            if (size := summary.brute) is None:
                if isinstance(summary.field, CaseCount):
                    size = DEFAULT_BRUTE_CASES
                elif summary.role == EDGES:
                    size = 2 * longest
                elif summary.role == LENGTH:
                    size = longest if summary.dependent else DEFAULT_BRUTE_LENGTH
                else:
                    continue
            sizes[name] = min(max(size, summary.least), summary.most)
        return sizes

    def _leading(self, brute: Caps) -> str | None:
        def rank(name: str) -> tuple[bool, bool, bool]:
            summary = self._summaries[name]
            return name not in brute, isinstance(summary.field, CaseCount), summary.role != LENGTH

        return min(self._summaries, key=rank, default=None)

    def _towards(self, brute: Caps, share: float) -> Caps:
        def start(summary: FieldSummary) -> int:
            return (
                max(summary.least, 1) if isinstance(summary.field, CaseCount) else max(summary.least + 1, 2)
            )

        return {name: _between(start(self._summaries[name]), size, share) for name, size in brute.items()}

    def _beyond(self, brute: Caps) -> list[Caps]:
        most = {name: self._summaries[name].most for name in brute}

        def grown(name: str, step: int) -> int:
            size = brute[name]
            if isinstance(self._summaries[name].field, CaseCount) and name != self.leading:
                return size
            # A size below 8 gains one every second step: a brute force that stops there is steep.
            return min(most[name], size + max((step + 1) // 2, size * step // 8))

        gentle = [{name: grown(name, step) for name in brute} for step in range(1, GENTLE_STEPS + 1)]
        last = gentle[-1]
        doublings = max(
            (math.log2(max(most[name], 1)) - math.log2(max(last[name], 1)) for name in brute), default=0
        )
        if self.leading in brute and self._summaries[self.leading].role == LENGTH:
            # Fast-growing values should not crawl when the lengths are already near their limit.
            own = math.log2(max(most[self.leading], 1) / max(last[self.leading], 1))
            doublings = max(own, doublings / 3)
        steps = max(1, min(MOST_GEOMETRIC_STEPS, math.ceil(doublings)))
        return gentle + [
            {name: _between(last[name], most[name], step / steps) for name in brute}
            for step in range(1, steps + 1)
        ]

    def caps(self, level: int) -> Caps:
        if not 0 <= level < len(self.all_caps):
            raise DuipaiError(f"there is no level {level}; the levels are 0 to {len(self.all_caps) - 1}")
        return self.all_caps[level]

    def largest(self, name: str, level: int) -> int:
        """The largest magnitude of a field at a level."""
        summary = self._summaries[name]
        own = self.caps(level).get(name, summary.most)
        return (
            min(own, self.largest(summary.follows, level))
            if summary.follows and summary.follows != name
            else own
        )

    def field_named(self, name: str) -> str:
        """Statements write T or N where declarations write t or n, so case counts only where it must."""
        for candidate in (name, name.lower(), name.upper()):
            if candidate in self._summaries:
                return candidate
        raise DuipaiError(unknown("numeric field", name, self._summaries))

    def resolved(self, bounds: Mapping[str, int]) -> Caps:
        for bound in bounds.values():
            if not isinstance(bound, int):
                raise not_an_integer("bounds", bound)
        return {self.field_named(name): bound for name, bound in bounds.items()}

    def phrases(self, caps: Mapping[str, int]) -> list[str]:
        return [
            f"|{name}| <= {cap}" if self._summaries[name].lo < 0 else f"{name} <= {cap}"
            for name, cap in caps.items()
        ]


def _without_repeats(all_caps: list[Caps]) -> list[Caps]:
    return [caps for level, caps in enumerate(all_caps) if not level or caps != all_caps[level - 1]]
