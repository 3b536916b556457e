"""One problem's turn: a search, a search under the sanitizers, or a measurement of its limits."""

import math
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from harness.findings import folder as findings
from harness.findings.shrink import INTERRUPTED, reduce, unshrunk
from harness.jobs import run as job
from harness.jobs.limits.measure import Point, measure_limits
from harness.jobs.nightly import schedule
from harness.jobs.nightly.fingerprints import FingerprintFile
from harness.jobs.nightly.ledger import Ledger, folder_lock
from harness.jobs.nightly.rows import Coverage, ResultRow, Timings
from harness.jobs.nightly.schedule import NightProblem
from harness.jobs.nightly.store import Store, StoreError
from harness.jobs.run import Observer, Outcome, Settings
from harness.judging.built import BuiltTarget
from harness.model.errors import ClusterError, DuipaiError
from harness.model.finding import Finding
from harness.model.target import Target
from harness.model.verdict import Verdict
from harness.search.batch import Found
from harness.search.cluster.executor import executor_for
from harness.search.loop import Budget, Search
from harness.search.pool import Executor, WorkerPool

STEP_SECONDS = 10.0  # between two saves of the progress
REPEAT_SHRINK_SECONDS = 3.0
SANITIZERS_OWN_COSTS = (Verdict.TIMEOUT, Verdict.MEMORY_LIMIT)


class NoCluster(DuipaiError):
    """The cluster has never worked, so no problem can go on. One that has may be back for the next."""


@dataclass(frozen=True)
class NightSettings:
    settings: Settings
    budget: Budget  # seconds for the whole night; cases for each target
    seed: int
    scheduler: str | None = None


class NightObserver(Observer):
    def began(self) -> None:
        """The store has the night, with every problem unchecked."""

    def starting(self, name: str, work: str) -> None:
        pass

    def found(self, finding: Finding) -> None:
        """A new bug. It is already on disk, unless the disk has failed."""

    def progressed(self) -> None:
        """The store has taken in more of the night."""

    def closing(self) -> None:
        """The search is over, and the last results are about to be stored."""


class Turns:
    def __init__(
        self,
        orders: NightSettings,
        night: int,
        store: Store,
        ledger: Ledger,
        fingerprints: FingerprintFile,
        observer: NightObserver,
    ) -> None:
        self._orders, self._settings, self._night = orders, orders.settings, night
        self._store, self._ledger, self._fingerprints, self._observer = store, ledger, fingerprints, observer
        self.building_seconds = 0.0
        self.unsaved: list[Finding] = []
        self._has_reached_cluster = False

    def record(self, slot: NightProblem) -> None:
        outcome, tally = slot.outcome, slot.outcome.tally
        outcome.notes = list(dict.fromkeys(outcome.notes + slot.notes))
        failing = sum(slot.owns(bug.finding.target) for bug in self._ledger.open_groups(slot.aliases))
        if slot.resting and not (failing or self.unsaved or outcome.error):
            outcome.error = f"{', '.join(sorted(slot.resting))} failed, but the finding was deleted or closed"
        result = ResultRow(
            self._night,
            slot.name,
            tally.cases,
            tally.distinct,
            outcome.seconds,
            failing,
            outcome.error or "",
            Coverage.of(outcome, slot.sanitized),
        )
        self._store.put_result(result, slot.row)

    @contextmanager
    def _pool(self, target: Target, scheduler: str | None = None) -> Iterator[tuple[WorkerPool, Executor]]:
        self._observer.starting(target.name, "building")
        started = time.monotonic()
        with ExitStack() as stack:
            try:
                pool = stack.enter_context(WorkerPool(target, self._settings.jobs))
                executor = self._executor(stack, scheduler, pool)
            finally:
                self.building_seconds += time.monotonic() - started
            yield pool, executor

    def _executor(self, stack: ExitStack, scheduler: str | None, pool: WorkerPool) -> Executor:
        try:
            executor = stack.enter_context(executor_for(scheduler, pool))
        except ClusterError as error:
            if self._has_reached_cluster:
                raise
            raise NoCluster(str(error)) from None
        self._has_reached_cluster |= scheduler is not None
        return executor

    def search(self, slot: NightProblem, seconds: float, owed: float) -> None:
        """Search for `seconds`. An enumeration of the tiny inputs may run on, into the time `owed`."""
        assert slot.target
        slot.turns += 1
        cases = self._orders.budget.cases
        with self._pool(slot.target, self._orders.scheduler) as (pool, executor):
            self._fingerprints.take(slot.name, slot.outcome.tally.seen)
            self._take_stock(slot, pool.built)
            budget, at_most = Budget(None, cases), seconds
            if Budget(owed, cases).tiny > slot.enumerated:
                budget, at_most = Budget(owed, cases), max(seconds, owed / 2)
                slot.enumerated = budget.tiny
            awake = (program for name, program in pool.built.solvers.items() if name not in slot.resting)
            seed = slot.seed(self._orders.seed, "search")
            hunt = Search(pool.built.with_solver(*awake), executor, seed, budget)
            hunt.tally, hunt.seconds = slot.outcome.tally, slot.outcome.seconds  # it carries on the night's
            self._run(slot, pool, hunt, hunt.seconds + seconds, hunt.seconds + at_most)
            slot.modes = {program.name: program.steps_down for program in pool.built.programs}
        self._fingerprints.put(slot.name, hunt.tally.seen)
        slot.is_done = self._is_finished(hunt) or bool(slot.outcome.error)

    def _is_finished(self, hunt: Search) -> bool:
        return hunt.is_over or hunt.tally.cases >= (self._orders.budget.cases or math.inf)

    def _take_stock(self, slot: NightProblem, built: BuiltTarget) -> None:
        sources = {
            findings.portable(path, self._settings.here): findings.digest(path) for path in built.files
        }
        if slot.turns > 1 and sources != slot.row.sources:
            slot.notes.append("Its sources changed during the night, so the count began again.")
            slot.outcome, slot.enumerated, slot.changed = Outcome(slot.name), 0, True
            slot.resting, slot.modes = set(), {}
        slot.row = replace(slot.row, sources=sources, searched=time.time())
        for program in built.programs:
            program.steps_down = min(
                max(program.steps_down, slot.modes.get(program.name, 0)), len(program.launches) - 1
            )
        if slot.turns == 1 and not built.rules.sanitize:
            slot.sanitizable = {n for n, p in built.solvers.items() if built.builder.can_sanitize(p.spec)}

    def _run(
        self, slot: NightProblem, pool: WorkerPool, hunt: Search, end: float, end_of_tiny: float
    ) -> None:
        """Search in steps, storing each. Both ends are on the hunt's clock."""
        declared, stop = dict(hunt.plan.weights), end
        is_past_tiny = False
        while True:
            if self._orders.budget.cases is None:  # with --cases, the seed alone decides the inputs
                hunt.plan.weights.update(slot.family_weights(declared))
            before = schedule.counts(hunt.tally)
            try:
                hunt.run(min(STEP_SECONDS, max(stop - hunt.seconds, 1e-3)), self._observer.searching)
            except (KeyboardInterrupt, DuipaiError) as error:  # they cost neither the count nor a failure
                self._take_step(slot, pool, hunt, isinstance(error, KeyboardInterrupt))
                raise
            self._take_step(slot, pool, hunt)
            slot.learn(before, hunt.tally)
            after = schedule.counts(hunt.tally)
            is_past_tiny |= any(after.get(family) != before.get(family) for family in declared)
            is_enumerating = bool(hunt.plan.leftovers) or not is_past_tiny
            stop = end_of_tiny if is_enumerating and hunt.seconds >= end else end
            if self._is_finished(hunt) or hunt.seconds >= stop:
                return
            self.record(slot)
            self._observer.progressed()

    def _take_step(
        self, slot: NightProblem, pool: WorkerPool, hunt: Search, interrupted: bool = False
    ) -> None:
        earlier = slot.outcome.exhausted if hunt.tally is slot.outcome.tally else ""
        slot.outcome = job.summarise(hunt, self._settings, interrupted and not hunt.tally.cases)
        slot.outcome.exhausted = slot.outcome.exhausted or earlier
        failures = [found for name, found in hunt.found.items() if name not in slot.resting]
        slot.resting.update(hunt.found)
        self._settle(pool, failures, interrupted)

    def _settle(self, pool: WorkerPool, failures: Iterable[Found], interrupted: bool) -> None:
        """Shrink and admit each failure. After Ctrl-C the rest are admitted as they are."""
        for found in failures:
            name, seconds = found.failure.program, self._settings.shrink_seconds
            if interrupted:
                finding = replace(unshrunk(pool.built, found), shrink_stopped=INTERRUPTED)
            else:
                if self._ledger.known(pool.built.target, found.failure):
                    seconds = min(seconds, REPEAT_SHRINK_SECONDS)
                finding = reduce(pool, found, seconds, partial(self._observer.shrinking, name))
            self._admit(finding, pool.built.files_behind(name))
            interrupted = finding.shrink_stopped == INTERRUPTED
        if interrupted:
            raise KeyboardInterrupt

    def _admit(self, finding: Finding, files: list[Path]) -> None:
        try:
            finding, is_new = self._ledger.admit(finding, files)
        except (StoreError, OSError):
            self.unsaved.append(finding)
            self._observer.found(finding)
            raise
        if is_new:
            self._observer.found(finding)

    def sanitize(self, slot: NightProblem, budget: Budget) -> None:
        """The plain build is what is on trial, so trouble with the sanitizers is a note, not an error."""
        assert slot.target
        solvers = tuple(s for s in slot.target.solvers if s.name in slot.sanitizable - slot.resting)
        target = replace(slot.target, solvers=solvers, rules=replace(slot.target.rules, sanitize=True))
        try:
            with self._pool(target) as (pool, _):
                self._search_sanitized(slot, pool, budget)
        except StoreError:
            raise
        except DuipaiError as error:
            slot.notes.append(f"Not checked under the sanitizers: {error}")
            slot.sanitizable.clear()

    def _search_sanitized(self, slot: NightProblem, pool: WorkerPool, budget: Budget) -> None:
        hunt = Search(pool.built, pool, slot.seed(self._orders.seed, "sanitize"), Budget(None, budget.cases))
        interrupted = False
        try:
            hunt.run(budget.seconds, self._observer.searching)
        except KeyboardInterrupt:
            interrupted = True
        slot.sanitized += hunt.tally.cases
        slot.sanitized_seconds += hunt.seconds
        slot.sanitizable -= hunt.found.keys()  # their plain builds go on
        costly = [name for name, found in hunt.found.items() if found.failure.verdict in SANITIZERS_OWN_COSTS]
        slot.notes += [f"{name} breaks a limit under the sanitizers, which is no finding." for name in costly]
        self._settle(pool, (found for name, found in hunt.found.items() if name not in costly), interrupted)
        if hunt.broken:
            raise DuipaiError(job.describe_broken(pool.built, hunt.broken, self._settings.reports))

    def measure(self, slot: NightProblem, seconds: float) -> None:
        assert slot.target
        slot.row = replace(slot.row, measured=time.time())  # even if it fails: the others must get their turn
        earlier = set(findings.folders(self._settings.reports))
        with self._pool(slot.target) as (pool, _):
            seed = slot.seed(self._orders.seed, "limits")
            result = measure_limits(pool, self._settings, seconds, seed, self._observer)
            for finding in result.outcome.findings:
                self._readmit(finding, pool.built, finding.folder in earlier)
        if curves := {solver: _worst_by_size(points) for solver, points in result.curves.items() if points}:
            timings = Timings(result.size_name, result.rules.time_limit, curves, result.complete)
            slot.row = replace(slot.row, timings=timings)
        if result.outcome.interrupted:
            raise KeyboardInterrupt
        if result.outcome.error:
            raise DuipaiError(result.outcome.error)

    def _readmit(self, finding: Finding, built: BuiltTarget, was_there: bool) -> None:
        """`limits` saves every finding, but it is for the ledger to say which are repeats."""
        involved = (finding.target.reference, *finding.target.solvers)  # one solver may be judging another
        names = [name for name, program in built.solvers.items() if program.spec in involved]
        with folder_lock(self._settings.reports):
            if finding.folder and not was_there:
                shutil.rmtree(finding.folder, ignore_errors=True)
            self._admit(
                replace(finding, folder=None), [f for name in names for f in built.files_behind(name)]
            )


def _worst_by_size(points: Iterable[Point]) -> list[tuple[int, float, float]]:
    worst: dict[int, tuple[float, float]] = {}
    for point in points:
        seconds, megabytes = worst.get(point.size, (0, 0))
        worst[point.size] = max(seconds, point.seconds), max(megabytes, point.megabytes)
    return [(size, *worst[size]) for size in sorted(worst)]
