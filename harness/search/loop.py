"""The search loop: hand out batches until every solver has failed or the budget is spent."""

import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace

from harness.judging.built import BuiltTarget, Variant
from harness.model.errors import DuipaiError
from harness.model.failure import Doubt, Failure, Role
from harness.search.plan import Account, Plan
from harness.search.pool import Executor
from harness.search.tally import Tally
from harness.search.untested.study import Study
from harness.sources.batch import Batch, BatchResult
from harness.sources.choosing import sources_for
from harness.sources.declared import TinySource
from harness.sources.source import SearchSetup

PROGRESS_SECONDS = 0.1
LONGEST_BATCH_SECONDS = 0.3
FEWEST_CASES, OVERTIME_SECONDS = 10, 10.0  # a search by time goes on a little to reach that many
FEWEST_INFERRED_CASES = 200  # inferring their format may have taken most of a short search
ALONE_SECONDS, LONGEST_START_SECONDS = 0.03, 0.4
MOST_ANSWER_KINDS = 64
MOST_REFUNDED_SECONDS = 10.0


def require_roles(built: BuiltTarget) -> None:
    name = built.target.name
    if not built.solvers:
        raise DuipaiError(f"{name} has no solution to test; pass --fast")
    if not built.can_judge:
        raise DuipaiError(
            f"{name} has no brute force to compare with; pass --brute, --checker or --interactor"
        )


@dataclass(frozen=True)
class Pending:
    plan: Plan
    account: Account
    batch: Batch
    order: int  # of two failures, the one from the earlier batch is kept


class Search:
    """One search. `run` may be called again to go on where it stopped."""

    def __init__(self, setup: SearchSetup, executor: Executor) -> None:
        require_roles(setup.built)
        self.setup = replace(setup, batch_seconds=executor.batch_seconds)
        self.built, self._executor = setup.built, executor
        self.failed: set[str] = set()  # solvers that need no more searching
        self.doubted: set[tuple[str, Doubt | None]] = set()  # the others' failures, each told once
        self.broken: list[Failure] = []  # of anything but a solver
        self.distrusted: list[str] = []
        self.seconds = self._refunded = self._began = 0.0
        self._news: list[tuple[int, Failure]] = []
        self._pending: dict[Future[BatchResult], Pending] = {}
        self._handed = 0
        self._answer_kinds: set[bytes] = set()
        self._start_over()

    def _start_over(self) -> None:
        self._refunded += min(self.seconds - self._began, MOST_REFUNDED_SECONDS)
        self._began = self.seconds
        self._warm_since: float | None = None
        self._is_audited = False
        self.sources = sources_for(self.setup)
        self._plan, self.tally = Plan(self.sources, self.setup.budget.cases is not None), Tally()
        self.study = Study(self.setup, self.tally)

    def carry_on(self, tally: Tally, seconds: float) -> None:
        """Add to the count of an earlier search."""
        self.tally, self.seconds, self._began = tally, seconds, seconds
        self.study = Study(self.setup, tally)

    @property
    def solvers(self) -> list[str]:
        """Those that are still searched."""
        unusable = {failure.program for failure in self.broken}
        return [name for name in self.built.solvers if name not in self.failed | unusable]

    @property
    def owed_cases(self) -> list[str]:
        """The solvers that must run on some case. A package's slow one may be too slow for any."""
        return [
            name for name in self.solvers if not self.built.solvers[name].spec.may_be_slow
        ] or self.solvers

    @property
    def is_over(self) -> bool:
        return any(failure.role is not Role.SETUP for failure in self.broken) or not self.solvers

    @property
    def is_fruitless(self) -> bool:
        """Whether every input that was made has been dropped, as when the reference can answer none."""
        return self.tally.dropped > 0 and not self.tally.made

    @property
    def tiny(self) -> TinySource | None:
        return next((source for source in self.sources if isinstance(source, TinySource)), None)

    @property
    def _warm_seconds(self) -> float:
        """Since the programs had started. All else waits on this, for an easy bug needs nothing else."""
        return 0.0 if self._warm_since is None else self.seconds - self._warm_since

    def run(
        self, end: float | None = None, on_progress: Callable[["Search"], None] = lambda _: None
    ) -> list[Failure]:
        """Search until `seconds` reaches `end` or the budget's, or until there are new failures to return.

        `on_progress` may raise to stop it.
        """
        end = end or self.setup.budget.seconds or float("inf")
        started = time.monotonic() - self.seconds
        try:
            while self._keep_busy(end + self._refunded - self.seconds):
                if not self._news:
                    self.study.keep_up(self.solvers, self._warm_seconds)
                finished, _ = wait(self._pending, PROGRESS_SECONDS, FIRST_COMPLETED)
                self.seconds = time.monotonic() - started
                for future in finished:
                    self._take(
                        self._pending.pop(future), BatchResult() if future.cancelled() else future.result()
                    )
                on_progress(self)
        finally:
            self.seconds = time.monotonic() - started
        return self.take_news()

    def take_news(self) -> list[Failure]:
        news = []
        for _, failure in sorted(self._news, key=lambda item: item[0]):
            if self._is_news(failure):
                news.append(failure)
                if failure.is_final:
                    self.failed.add(failure.program)
                else:
                    self.doubted.add((failure.program, failure.doubt))
        self._news = []
        return news

    def _is_news(self, failure: Failure) -> bool:
        is_told = not failure.is_final and (failure.program, failure.doubt) in self.doubted
        return failure.program not in self.failed and not is_told

    def _keep_busy(self, seconds_left: float) -> bool:
        """Hand out what is due. Returns whether there is anything to wait for."""
        budget = self.setup.budget
        fewest = min((self.tally.solver_cases[name] for name in self.owed_cases), default=0)
        enough = FEWEST_CASES if self.built.generators or self.setup.plain else FEWEST_INFERRED_CASES
        is_starved = not fewest or (fewest < enough and seconds_left > -OVERTIME_SECONDS)
        gives_up = self.is_fruitless and self.seconds - self._began > OVERTIME_SECONDS
        if self._news or self.is_over or gives_up or (seconds_left <= 0 and not is_starved):
            last = min((order for order, _ in self._news), default=-1)
            for future, pending in self._pending.items():
                if pending.order > last:
                    future.cancel()
            if self._news:  # only a seed's promise to repeat is worth keeping a failure waiting
                return budget.cases is not None and any(each.order < last for each in self._pending.values())
            # After a broken program too: an earlier batch may still hold a finding.
            return bool(self.solvers) and any(
                not each.batch.origin.is_large for each in self._pending.values()
            )
        # One worker starts sooner alone. Later, a spare batch keeps a worker busy while its result is read.
        is_alone = self._warm_seconds < ALONE_SECONDS and self.seconds - self._began < LONGEST_START_SECONDS
        while len(self._pending) < (1 if is_alone else self._executor.jobs + bool(self.tally.cases)):
            if (cases_left := self._cases_left()) == 0:
                break
            self._hand_out(cases_left, seconds_left)
        return bool(self._pending)

    def _cases_left(self) -> int | None:
        if self.setup.budget.cases is None:
            return None
        under_way = [each.batch for each in self._pending.values() if each.plan is self._plan]
        handed = self.tally.cases + sum(len(batch) for batch in under_way if batch.is_counted)
        return max(0, self.setup.budget.cases - handed)

    def _hand_out(self, cases_left: int | None, seconds_left: float) -> None:
        account, batch = self._plan.next(self.solvers, self._warm_seconds, cases_left)
        if batch.variant is Variant.USUAL and not batch.origin.is_large:
            if any(doubt is Doubt.UNSTATED_LIMIT for _, doubt in self.doubted):
                batch = replace(batch, variant=Variant.PATIENT)
            is_last = len(batch) == cases_left or seconds_left < LONGEST_BATCH_SECONDS
            if not self._is_audited:
                self._is_audited = is_last or self._warm_seconds > ALONE_SECONDS
                batch = replace(batch, is_audited=self._is_audited)
        self._handed += 1
        longest = min(seconds_left, LONGEST_BATCH_SECONDS + 2 * self._executor.batch_seconds)
        self._pending[self._executor.submit(batch, longest)] = Pending(
            self._plan, account, batch, self._handed
        )

    def _take(self, pending: Pending, result: BatchResult) -> None:
        account, batch = pending.account, pending.batch
        for found in result.failures:
            if found.role is not Role.SOLVER:
                if account.source.forgives(batch, found):
                    self._refunded = max(self._refunded, min(result.seconds, MOST_REFUNDED_SECONDS))
                else:
                    self.broken.append(found)
                continue
            if (failure := account.source.weighed(batch, found)) is None:
                continue
            if self._is_news(failure):
                self._news.append((pending.order, failure))
            if not failure.is_final and (batch.doubt or batch.origin.is_large or not batch.is_counted):
                account.finished_solvers.add(failure.program)  # this source would only say so again
        for kind in result.examples.keys() - self._answer_kinds:
            if len(self._answer_kinds) < MOST_ANSWER_KINDS and not batch.doubt:
                self._answer_kinds.add(kind)
                self.setup.novel.append(result.examples[kind])
        self.distrusted += [name for name in result.distrusted if name not in self.distrusted]
        if pending.plan is not self._plan:
            return
        if result.distrusted and not any(failure.is_final for failure in result.failures):
            self.study.close()
            self._start_over()  # what a program agreed to while it was unsound does not count
        else:
            self._plan.learn(account, batch, result, self.tally.add(batch, result))
            self.study.add(batch, result)
            if not account.source.goes_first:
                self.tally.made += result.cases if batch.is_counted else 0
                self.tally.dropped += result.dropped
                if self._warm_since is None and not any(source.is_on_trial for source in self.sources):
                    self._warm_since = self.seconds
                    # On a busy machine, starting the programs may take a whole short search.
                    late = self.seconds - self._began - LONGEST_START_SECONDS
                    self._refunded += min(max(0, late), MOST_REFUNDED_SECONDS)
