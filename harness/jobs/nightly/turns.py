"""One problem's turn: a search, or a measurement of its limits."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from harness.findings import folder as findings
from harness.jobs.limits.measure import measure_limits
from harness.jobs.limits.results import Point
from harness.jobs.nightly.fingerprints import FingerprintFile
from harness.jobs.nightly.ledger import Ledger
from harness.jobs.nightly.rows import Coverage, ResultRow, Timings
from harness.jobs.nightly.schedule import NightProblem
from harness.jobs.nightly.store import Store, StoreError
from harness.jobs.outcome import Observer, Outcome
from harness.jobs.package import after_stored_tests
from harness.jobs.run import SearchRequest, search_and_settle
from harness.jobs.settler import Settler
from harness.judging.built import BuiltTarget, Variant
from harness.model.errors import ClusterError, DuipaiError
from harness.model.failure import Failure
from harness.model.finding import Finding
from harness.model.target import Target
from harness.search.cluster.executor import executor_for
from harness.search.loop import Search
from harness.search.pool import Executor, WorkerPool
from harness.sources.source import Budget, SearchSetup

STEP_SECONDS = 10.0  # between two saves of the progress
REPEAT_SHRINK_SECONDS = 3.0


class NoCluster(DuipaiError):
    """The cluster has never worked, so no problem can go on. One that has may be back for the next."""


class NightObserver(Observer):
    """It is told only of those findings that are new."""

    def began(self) -> None:
        """The store has the night, with every problem unchecked."""

    def starting(self, name: str, work: str) -> None:
        pass

    def progressed(self) -> None:
        """The store has taken in more of the night."""

    def closing(self) -> None:
        """The search is over, and the last results are about to be stored."""


class LedgerSettler(Settler):
    """It is for the ledger to say which findings are repeats."""

    def __init__(self, turns: "Turns", outcome: Outcome) -> None:
        super().__init__(turns.request.settings, turns.observer, outcome)
        self._turns = turns

    def shrink_seconds(self, target: Target, failure: Failure) -> float:
        is_repeat = self._turns.ledger.known(target, failure) is not None
        return min(self.settings.shrink_seconds, REPEAT_SHRINK_SECONDS if is_repeat else math.inf)

    def save(self, finding: Finding, files: Sequence[Path]) -> Finding:
        try:
            finding, is_new = self._turns.ledger.admit(finding, files)
        except (StoreError, OSError):
            self._turns.unsaved.append(finding)
            self.observer.found(finding)
            raise
        if is_new:
            self.observer.found(finding)
        return finding


class Turns:
    def __init__(
        self,
        request: SearchRequest,
        store: Store,
        ledger: Ledger,
        fingerprints: FingerprintFile,
        observer: NightObserver,
    ) -> None:
        self.request, self.ledger, self.observer = request, ledger, observer
        self._store, self._fingerprints = store, fingerprints
        self.building_seconds = 0.0
        self.unsaved: list[Finding] = []
        self._has_reached_cluster = False

    def record(self, problem: NightProblem) -> None:
        outcome, tally = problem.outcome, problem.outcome.tally
        outcome.notes = list(dict.fromkeys(outcome.notes + problem.notes))
        own = [group.finding for group in self.ledger.open_groups(problem.aliases)]
        failing = sum(problem.owns(finding.target) for finding in own if not finding.is_lead)
        leads = sum(problem.owns(finding.target) for finding in own if finding.is_lead)
        if problem.resting and not (failing or self.unsaved or outcome.error):
            outcome.error = (
                f"{', '.join(sorted(problem.resting))} failed, but the finding was deleted or closed"
            )
        assert self.ledger.night
        result = ResultRow(
            self.ledger.night,
            problem.name,
            cases=tally.cases,
            distinct=tally.distinct,
            seconds=outcome.seconds,
            failing=failing,
            error=outcome.error or "",
            coverage=Coverage.of(outcome, self.request.settings.here),
            leads=leads,
        )
        self._store.put_result(result, problem.row)

    @contextmanager
    def _pool(self, target: Target, searches: bool) -> Iterator[tuple[WorkerPool, Executor]]:
        self.observer.starting(target.name, "building")
        started = time.monotonic()
        with ExitStack() as stack:
            try:
                pool = stack.enter_context(WorkerPool(target, self.request.settings.jobs))
                executor = self._executor(stack, pool) if searches else pool
                if searches and not self.request.plain:
                    pool.built.variant(Variant.SANITIZED).exception()  # a turn may be shorter than the build
            finally:
                self.building_seconds += time.monotonic() - started
            yield pool, executor

    def _executor(self, stack: ExitStack, pool: WorkerPool) -> Executor:
        try:
            executor = stack.enter_context(executor_for(self.request.scheduler, pool))
        except ClusterError as error:
            if self._has_reached_cluster:
                raise
            raise NoCluster(str(error)) from None
        self._has_reached_cluster = True
        return executor

    def search(self, problem: NightProblem, seconds: float, owed: float) -> None:
        """Search for `seconds`. An enumeration of the tiny inputs may run on, into the time `owed`."""
        assert problem.target
        problem.turns += 1
        cases = self.request.budget.cases
        if problem.target.package and problem.turns == 1:
            problem.searched = self._after_stored_tests(problem, problem.target)
            if problem.searched is None:
                problem.is_done = True
                return
        with self._pool(problem.searched or problem.target, searches=True) as (pool, executor):
            self._fingerprints.take(problem.name, problem.outcome.tally.seen)
            self._take_stock(problem, pool.built)
            budget, at_most = Budget(None, cases), seconds
            if Budget(owed, cases).tiny > problem.enumerated:
                budget, at_most = Budget(owed, cases), max(seconds, owed / 2)
                problem.enumerated = budget.tiny
            seed = problem.seed(self.request.seed, "search")
            search = Search(
                SearchSetup(pool.built, seed, budget, plain=self.request.plain, thorough=True), executor
            )
            search.failed, search.doubted = problem.resting, problem.doubted
            search.carry_on(problem.outcome.tally, problem.outcome.seconds)
            self._run(problem, pool, search, search.seconds + seconds, search.seconds + at_most)
            problem.steps_down = {program.name: program.steps_down for program in pool.built.programs}
        self._fingerprints.put(problem.name, search.tally.seen)
        problem.is_done = self._is_finished(search) or bool(
            problem.outcome.error and not problem.outcome.agreed
        )

    def _after_stored_tests(self, problem: NightProblem, target: Target) -> Target | None:
        self.observer.starting(target.name, "running the stored tests")
        started = time.monotonic()
        left = after_stored_tests(target, LedgerSettler(self, problem.outcome))
        self.building_seconds += time.monotonic() - started
        problem.outcome.seconds = 0
        if problem.outcome.interrupted:
            raise KeyboardInterrupt
        return None if problem.outcome.error else left

    def _is_finished(self, search: Search) -> bool:
        return search.is_over or search.tally.cases >= (self.request.budget.cases or math.inf)

    def _digests(self, built: BuiltTarget) -> dict[str, str | None]:
        here = self.request.settings.here
        return {findings.portable(path, here): findings.digest(path) for path in built.files}

    def _take_stock(self, problem: NightProblem, built: BuiltTarget) -> None:
        sources = self._digests(built)
        if problem.turns > 1 and sources != problem.row.sources:
            problem.notes.append("Its sources changed during the night, so the count began again.")
            problem.outcome, problem.enumerated, problem.changed = Outcome(problem.name), 0, True
            problem.resting, problem.doubted, problem.steps_down = set(), set(), {}
        problem.row = replace(problem.row, sources=sources, searched=time.time())
        for program in built.programs:
            steps_down = max(program.steps_down, problem.steps_down.get(program.name, 0))
            program.steps_down = min(steps_down, len(program.launches) - 1)

    def _run(
        self, problem: NightProblem, pool: WorkerPool, search: Search, end: float, end_of_tiny: float
    ) -> None:
        """Search in steps, storing each. Both ends are on the search's clock."""
        settler, stop = LedgerSettler(self, problem.outcome), end
        while True:
            cases, distinct = search.tally.cases, search.tally.distinct
            problem.outcome.error = None
            search_and_settle(search, pool, settler, min(stop, search.seconds + STEP_SECONDS))
            if problem.outcome.interrupted:
                raise KeyboardInterrupt
            if search.tally.cases > cases:
                problem.novelty = min(
                    1, max(0, search.tally.distinct - distinct) / (search.tally.cases - cases)
                )
            is_enumerating = search.tiny is not None and search.tiny.is_under_way
            stop = end_of_tiny if is_enumerating and search.seconds >= end else end
            if self._is_finished(search) or search.seconds >= stop:
                return
            self.record(problem)
            self.observer.progressed()

    def measure(self, problem: NightProblem, seconds: float) -> None:
        assert problem.target
        # Even if it fails: the others must get their turn.
        problem.row = replace(problem.row, measured=time.time())
        outcome = Outcome(problem.name, seed=problem.seed(self.request.seed, "limits"))
        with self._pool(problem.target, searches=False) as (pool, _):
            sources = self._digests(pool.built)
            result = measure_limits(pool, LedgerSettler(self, outcome), seconds)
        if curves := {solver: _worst_by_size(points) for solver, points in result.curves.items() if points}:
            timings = Timings(
                result.size_name,
                result.rules.time_limit,
                curves,
                result.complete,
                night=self.ledger.night,
                sources=sources,
            )
            problem.row = replace(problem.row, timings=timings)
        if outcome.interrupted:
            raise KeyboardInterrupt
        if outcome.error:
            raise DuipaiError(outcome.error)


def _worst_by_size(points: Iterable[Point]) -> list[tuple[int, float, float]]:
    worst: dict[int, tuple[float, float]] = {}
    for point in points:
        seconds, megabytes = worst.get(point.size, (0, 0))
        worst[point.size] = max(seconds, point.seconds), max(megabytes, point.megabytes)
    return [(size, *worst[size]) for size in sorted(worst)]
