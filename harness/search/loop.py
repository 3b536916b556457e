"""The search loop: hand out batches until every solver has failed or the budget is spent."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass

from harness.judging.built import BuiltTarget
from harness.model.errors import DuipaiError
from harness.model.failure import Role
from harness.search.batch import Batch, BatchResult, Found
from harness.search.plan import Case, Plan
from harness.search.pool import Executor
from harness.search.tally import Tally

PROGRESS_SECONDS = 0.1
MOST_TINY = 50_000
TINY_PER_SECOND = 300


@dataclass(frozen=True)
class Budget:
    """The search ends at whichever comes first."""

    seconds: float | None = None
    cases: int | None = None

    @property
    def tiny(self) -> int:
        """How many of the smallest inputs to try in full."""
        if self.cases is not None:
            return min(MOST_TINY, self.cases // 4)
        seconds = self.seconds or 0
        return MOST_TINY if seconds >= 60 else int(min(seconds, 10) * TINY_PER_SECOND)


def require_roles(built: BuiltTarget) -> None:
    name = built.target.name
    if not built.solvers:
        raise DuipaiError(f"{name} has no solution to test; pass --fast")
    if not (built.reference or built.checker or built.interactor):
        raise DuipaiError(
            f"{name} has no brute force to compare with; pass --brute, --checker or --interactor"
        )


class Search:
    """One search. `run` may be called again to go on where it stopped."""

    def __init__(
        self, built: BuiltTarget, executor: Executor, seed: int, budget: Budget, saved: Sequence[Case] = ()
    ) -> None:
        require_roles(built)
        self.built, self.executor, self.seed = built, executor, seed
        self._budget, self._saved = budget, saved
        self.found: dict[str, Found] = {}  # by solver
        self.broken: Found | None = None  # a failure of anything but a solver, which ends the search
        self.distrusted: list[str] = []
        self.seconds = 0.0
        self._found_at: dict[str, int] = {}
        self._pending: dict[Future[BatchResult], tuple[Plan, Batch]] = {}
        self._start_over()

    def _start_over(self) -> None:
        budget = self._budget
        self.plan = Plan(
            self.built, self.seed, self.executor.batch_seconds, self._saved, budget.tiny, budget.cases is None
        )
        self.tally = Tally()

    @property
    def solvers(self) -> list[str]:
        """Those that have not failed."""
        return [name for name in self.built.solvers if name not in self.found]

    @property
    def is_over(self) -> bool:
        return self.broken is not None or not self.solvers

    def run(
        self, seconds: float | None = None, on_progress: Callable[["Search"], None] = lambda _: None
    ) -> None:
        """Search for this long, or for the budget's time. `on_progress` may raise to stop it."""
        seconds = seconds or self._budget.seconds or float("inf")
        started, before = time.monotonic(), self.seconds
        try:
            while True:
                self._hand_out(started + seconds - time.monotonic())
                if not self._pending:
                    return
                finished, _ = wait(self._pending, PROGRESS_SECONDS, FIRST_COMPLETED)
                for future in finished:
                    plan, batch = self._pending.pop(future)
                    if not future.cancelled():
                        self._take(plan, batch, future.result())
                    elif batch.inputs:
                        plan.leftovers.append(batch)
                self.seconds = before + time.monotonic() - started
                on_progress(self)
        finally:
            self.seconds = before + time.monotonic() - started

    def _hand_out(self, seconds_left: float) -> None:
        # However short the time, no solver may be called right untried.
        untried = [name for name in self.solvers if not self.tally.solver_cases[name]]
        if self.is_over or (seconds_left <= 0 and not untried):
            last = max(self._found_at.values(), default=-1)
            for future, (_, batch) in self._pending.items():
                if batch.order > last:
                    future.cancel()
            return
        # A spare batch keeps a worker busy while its last report is read.
        while len(self._pending) < (self.executor.jobs + 1 if self.tally.cases else self.executor.jobs):
            left = None
            if self._budget.cases is not None:
                under_way = sum(len(batch) for plan, batch in self._pending.values() if plan is self.plan)
                left = self._budget.cases - self.tally.cases - under_way
                if left <= 0:
                    return
            batch = self.plan.next(self.solvers, left)
            self._pending[self.executor.submit(batch, seconds_left)] = self.plan, batch

    def _take(self, plan: Plan, batch: Batch, report: BatchResult) -> None:
        for found in report.found:
            name = found.failure.program
            if found.failure.role is not Role.SOLVER:
                self.broken = self.broken or found
            elif batch.order < self._found_at.get(name, batch.order + 1):
                self.found[name], self._found_at[name] = found, batch.order
        self.distrusted += [name for name in report.distrusted if name not in self.distrusted]
        if plan is not self.plan:
            return
        if report.distrusted and not self.is_over:
            self._start_over()  # what a program agreed to while it was unsound does not count
            return
        self.plan.learn(batch, report)
        self.tally.add(batch, report)

    def why_untrustworthy(self) -> str | None:
        """Why agreement so far would mean nothing, if it would not."""
        built, tally = self.built, self.tally
        if untried := [name for name in self.solvers if not tally.solver_cases[name]]:
            return f"{', '.join(untried)} ran on no case"
        if not tally.saw_input:
            return f"the generator {next(iter(built.generators.values())).name} printed nothing"
        if not tally.saw_output:
            names = [program.name for program in (built.reference, *built.solvers.values()) if program]
            return f"{' and '.join(names)} printed nothing in {tally.cases:,} cases, so nothing was compared"
        return None
