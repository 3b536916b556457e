"""A declaration's families past the brute force's sizes, as far as the reference proves able to go."""

from collections import Counter
from typing import TYPE_CHECKING

from harness.model.request import Request
from harness.sources.batch import Batch, BatchResult
from harness.sources.declared import asking_for
from harness.sources.source import SearchSetup, Seeds, Source
from harness.sources.stored import BEYOND_REFERENCE

if TYPE_CHECKING:
    from harness.inputs.problem import Problem

SLOW_CASE_SECONDS, QUICK_CASE_SECONDS = 0.02, 0.003
STRIDE = 3  # levels at a time, while cases are quick
ENOUGH_TO_GIVE_UP = 2  # families on which the reference fails at one level


class LargerSource(Source):
    starts_after = 0.02

    def __init__(self, setup: SearchSetup, problem: "Problem", share: float) -> None:
        super().__init__(setup, "larger", share)
        self._families = {name: each.weight for name, each in problem.families.items() if not each.path}
        self._seeds = Seeds(self.chooser)
        self._first = self._top = problem.brute_level + 1
        self._ceilings = dict.fromkeys(self._families, problem.levels - 1)
        self._gave_up: Counter[int] = Counter()
        self._is_climbing = True

    def next(self) -> Batch | None:
        weights = {
            name: weight for name, weight in self._families.items() if self._ceilings[name] >= self._first
        }
        if not weights:
            return None
        (family,) = self.chooser.choices(list(weights), list(weights.values()))
        top = min(self._top, self._ceilings[family])
        level = top
        if not self._is_climbing:
            level = self.chooser.choice([top, self.chooser.randint(self._first, top)])
        return Batch(
            asking_for(Request(family, level, constants=self.built.constants)),
            self.solvers_at(level),
            self._seeds.take(min(self.batch_size(level), 64)),
            options=BEYOND_REFERENCE,
            beyond_reference=True,
        )

    def learn(self, batch: Batch, result: BatchResult) -> None:
        super().learn(batch, result)
        family, level = batch.origin.family, batch.origin.level or 0
        seconds = (result.seconds - result.audit_seconds) / max(1, result.cases)
        self._is_climbing = False
        if result.dropped:
            self._ceilings[family] = min(self._ceilings[family], level - 1)
            self._top = min(self._top, level)
            self._gave_up[level] += 1
            if self._gave_up[level] == ENOUGH_TO_GIVE_UP:
                self._ceilings = {name: min(ceiling, level - 1) for name, ceiling in self._ceilings.items()}
        elif level == self._top and result.cases and seconds < SLOW_CASE_SECONDS:
            self._top += STRIDE if seconds < QUICK_CASE_SECONDS else 1
            self._is_climbing = True
