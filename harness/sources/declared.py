"""A declaration's inputs within the brute force's sizes: every tiny one, and the families."""

from typing import TYPE_CHECKING

from harness.judging.built import INPUT_MAKER
from harness.model.failure import Origin
from harness.model.request import Request
from harness.sources.batch import Batch, BatchResult
from harness.sources.source import SearchSetup, Seeds, Source

if TYPE_CHECKING:
    from harness.inputs.exhaustive import Exhaustive
    from harness.inputs.problem import Problem

TINY = "tiny"


def asking_for(request: Request, is_large: bool = False) -> Origin:
    return Origin(request.family, INPUT_MAKER, request.encode(), level=request.level, is_large=is_large)


def family_sources(setup: SearchSetup, problem: "Problem", share: float) -> list[Source]:
    whole = sum(family.weight for family in problem.families.values())
    built_in = [family for family in problem.families.values() if not family.path]
    return [FamilySource(setup, problem, family.name, share * family.weight / whole) for family in built_in]


class FamilySource(Source):
    def __init__(self, setup: SearchSetup, problem: "Problem", family: str, share: float) -> None:
        super().__init__(setup, family, share)
        self._problem, self._seeds = problem, Seeds(self.chooser)

    def next(self) -> Batch:
        top = min(self._problem.brute_level, max(map(self.built.top_level, self.built.solvers)))
        level = max(self.chooser.randint(0, max(0, top)) for _ in range(3))
        seeds = self._seeds.take(self.batch_size(level))
        return Batch(
            asking_for(Request(self.name, level, constants=self.built.constants)),
            self.solvers_at(level),
            seeds,
        )


class TinySource(Source):
    starts_after = 0.05  # listing them takes a moment, which an easy bug should not wait for

    def __init__(self, setup: SearchSetup, problem: "Problem", share: float) -> None:
        super().__init__(setup, TINY, share)
        self._problem = problem
        self._all: Exhaustive | None = None
        self._is_listed, self._for_everyone = False, True
        self._given = self._passed = 0

    @property
    def claim(self) -> str:
        """What every solver has been tried on in full, such as "all 1,364 inputs with n <= 5"."""
        if self._all is None or self.is_under_way or not self._for_everyone:
            return ""
        return f"all {len(self._all.inputs):,} inputs with {self._all.description}"

    @property
    def is_under_way(self) -> bool:
        return not self._is_listed or (self._all is not None and self._passed < len(self._all.inputs))

    def next(self) -> Batch | None:
        if not self._is_listed:
            self._all, self._is_listed = self._problem.tiny(self.setup.budget.tiny), True
        if self._all is None or self._given >= len(self._all.inputs):
            return None
        inputs = tuple(self._all.inputs[self._given : self._given + self.batch_size()])
        self._given += len(inputs)
        able = self.built.able(*inputs)
        self._for_everyone &= len(able) == len(self.built.solvers)
        return Batch(Origin(TINY), able, inputs=inputs)

    def learn(self, batch: Batch, result: BatchResult) -> None:
        super().learn(batch, result)
        self._passed += result.done
