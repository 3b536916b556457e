"""One problem's turn: a search, a search under the sanitizers, or a measurement of its limits."""

import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from harness.judging.cast import Cast
from harness.model.errors import DuipaiError
from harness.model.finding import Finding
from harness.model.target import Target
from harness.model.verdict import Verdict
from harness.search import findings, job
from harness.search.batch import Found
from harness.search.crew import Crew, Executor
from harness.search.hunt import Budget, Hunt
from harness.search.job import Observer, Outcome, Settings
from harness.search.nightly import schedule
from harness.search.nightly.ledger import Ledger, folder_lock
from harness.search.nightly.rows import Coverage, ResultRow, Timings
from harness.search.nightly.schedule import Slot
from harness.search.nightly.shelf import Shelf
from harness.search.nightly.store import Store, StoreError
from harness.search.reduce import INTERRUPTED, reduce, unshrunk

STEP_SECONDS = 10.0  # between two saves of the progress
REPEAT_SHRINK_SECONDS = 3.0
SANITIZERS_OWN_COSTS = (Verdict.TIMEOUT, Verdict.MEMORY_LIMIT)


class ClusterError(DuipaiError):
    """The cluster cannot be used, so no problem can go on."""


@dataclass(frozen=True)
class Orders:
    settings: Settings
    budget: Budget  # seconds for the whole night; cases for each target
    seed: int
    scheduler: str | None = None


class NightObserver(Observer):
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
        self, orders: Orders, night: int, store: Store, ledger: Ledger, shelf: Shelf, observer: NightObserver
    ) -> None:
        self._orders, self._settings, self._night = orders, orders.settings, night
        self._store, self._ledger, self._shelf, self._observer = store, ledger, shelf, observer
        self.building_seconds = 0.0
        self.unsaved: list[Finding] = []

    def record(self, slot: Slot) -> None:
        outcome, tally = slot.outcome, slot.outcome.tally
        outcome.notes = list(dict.fromkeys(outcome.notes + slot.notes))
        result = ResultRow(
            self._night,
            slot.name,
            tally.cases,
            tally.distinct,
            outcome.seconds,
            len(self._ledger.open_bugs(slot.aliases)),
            outcome.error or "",
            Coverage.of(outcome, slot.sanitized),
        )
        self._store.put_result(result, slot.row)

    @contextmanager
    def _crew(self, target: Target, scheduler: str | None = None) -> Iterator[tuple[Crew, Executor]]:
        self._observer.starting(target.name, "building")
        started = time.monotonic()
        with ExitStack() as stack:
            try:
                crew = stack.enter_context(Crew(target, self._settings.jobs))
                executor = _executor(stack, scheduler, crew)
            finally:
                self.building_seconds += time.monotonic() - started
            yield crew, executor

    def search(self, slot: Slot, seconds: float, owed: float) -> None:
        """Search for `seconds`. An enumeration of the tiny inputs may run on, into the time `owed`."""
        assert slot.target
        slot.turns += 1
        with self._crew(slot.target, self._orders.scheduler) as (crew, executor):
            self._shelf.take(slot.name, slot.outcome.tally.seen)
            self._take_stock(slot, crew.cast)
            cases = self._orders.budget.cases
            budget = Budget(owed, cases)
            enumerates = budget.tiny > slot.enumerated
            seed = slot.seed(self._orders.seed, "search")
            hunt = Hunt(
                _without(crew.cast, slot.resting),
                executor,
                seed,
                budget if enumerates else Budget(None, cases),
            )
            hunt.tally, hunt.seconds = slot.outcome.tally, slot.outcome.seconds  # it carries on the night's
            if enumerates:
                slot.enumerated = budget.tiny
            with self._settling(slot, crew, hunt):
                self._run(slot, crew, hunt, seconds, max(seconds, owed / 2) if enumerates else seconds)
            slot.rungs = {program.name: program.rung for program in crew.cast.programs}
        self._shelf.put(slot.name, hunt.tally.seen)
        slot.is_done = hunt.is_over or bool(slot.outcome.error) or hunt.tally.cases >= (cases or float("inf"))

    def _take_stock(self, slot: Slot, cast: Cast) -> None:
        sources = {findings.portable(path, self._settings.here): findings.digest(path) for path in cast.files}
        if slot.turns > 1 and sources != slot.row.sources:
            slot.notes.append("Its sources changed during the night, so the count began again.")
            slot.outcome, slot.enumerated, slot.changed = Outcome(slot.name), 0, True
            slot.resting, slot.rungs = set(), {}
        slot.row = replace(slot.row, sources=sources, searched=time.time())
        for program in cast.programs:
            program.rung = min(max(program.rung, slot.rungs.get(program.name, 0)), len(program.ways) - 1)
        if slot.turns == 1 and not cast.rules.sanitize:
            slot.sanitizable = {n for n, p in cast.solvers.items() if cast.builder.can_sanitize(p.source)}

    def _run(self, slot: Slot, crew: Crew, hunt: Hunt, seconds: float, at_most: float) -> None:
        started, declared = hunt.seconds, dict(hunt.plan.weights)
        cases, is_past_tiny = self._orders.budget.cases, False
        while True:
            if cases is None:  # with --cases, the seed alone decides the inputs
                hunt.plan.weights.update(slot.family_weights(declared))
            before = schedule.counts(hunt.tally)
            left = (
                started
                + (seconds if is_past_tiny or hunt.seconds < started + seconds else at_most)
                - hunt.seconds
            )
            hunt.run(min(STEP_SECONDS, max(left, 1e-3)), self._observer.searching)
            after = schedule.counts(hunt.tally)
            is_past_tiny |= any(after.get(family) != before.get(family) for family in declared)
            slot.learn(before, hunt.tally)
            self._settle(slot, crew, hunt)
            is_spent = hunt.seconds - started >= (seconds if is_past_tiny else at_most)
            if hunt.is_over or is_spent or hunt.tally.cases >= (cases or float("inf")):
                return
            self.record(slot)
            self._observer.progressed()

    @contextmanager
    def _settling(self, slot: Slot, crew: Crew, hunt: Hunt) -> Iterator[None]:
        """Ctrl-C loses neither the count nor a failure that has not been shrunk yet."""
        try:
            yield
        except KeyboardInterrupt:
            self._settle(slot, crew, hunt, interrupted=True)
            raise

    def _settle(self, slot: Slot, crew: Crew, hunt: Hunt, interrupted: bool = False) -> None:
        if hunt.cast.rules.sanitize == (slot.target and slot.target.rules.sanitize):
            earlier = slot.outcome.exhausted if hunt.tally is slot.outcome.tally else ""
            slot.outcome = job.summarise(hunt, self._settings, interrupted)
            slot.outcome.exhausted = slot.outcome.exhausted or earlier
        for name, found in hunt.found.items():
            if name not in slot.resting:
                self._shrink_and_admit(slot, crew, found, interrupted)

    def _shrink_and_admit(self, slot: Slot, crew: Crew, found: Found, interrupted: bool) -> None:
        name, seconds = found.failure.program, self._settings.shrink_seconds
        if interrupted:
            finding = replace(unshrunk(crew.cast, found), shrink_stopped=INTERRUPTED)
        else:
            if self._ledger.known(crew.cast.target, found.failure):
                seconds = min(seconds, REPEAT_SHRINK_SECONDS)
            finding = reduce(crew, found, seconds, lambda shrink: self._observer.shrinking(name, shrink))
        slot.resting.add(name)
        self._admit(finding, crew.cast.files_behind(name))
        if finding.shrink_stopped == INTERRUPTED and not interrupted:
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

    def sanitize(self, slot: Slot, budget: Budget) -> None:
        """The plain build is what is on trial, so trouble with the sanitizers is a note, not an error."""
        assert slot.target
        solvers = tuple(s for s in slot.target.solvers if s.name in slot.sanitizable - slot.resting)
        target = replace(slot.target, solvers=solvers, rules=replace(slot.target.rules, sanitize=True))
        try:
            with self._crew(target) as (crew, _):
                hunt = Hunt(
                    crew.cast, crew, slot.seed(self._orders.seed, "sanitize"), Budget(None, budget.cases)
                )
                with self._settling(slot, crew, hunt):
                    hunt.run(budget.seconds, self._observer.searching)
                    slot.sanitized += hunt.tally.cases
                    slot.sanitized_seconds += hunt.seconds
                    for name, found in list(hunt.found.items()):
                        if found.failure.verdict in SANITIZERS_OWN_COSTS:
                            slot.notes.append(
                                f"{name} passes its limits under the sanitizers; this is no finding."
                            )
                            slot.sanitizable.discard(name)
                            del hunt.found[name]
                    self._settle(slot, crew, hunt)
                if hunt.broken:
                    raise DuipaiError(job.describe_broken(crew.cast, hunt.broken, self._settings.reports))
        except StoreError:
            raise
        except DuipaiError as error:
            slot.notes.append(f"Not checked under the sanitizers: {error}")
            slot.sanitizable.clear()

    def measure(self, slot: Slot, seconds: float) -> None:
        from harness.search.limits import measure_limits

        assert slot.target
        slot.row = replace(slot.row, measured=time.time())  # even if it fails: the others must get their turn
        earlier = set(findings.folders(self._settings.reports))
        with self._crew(slot.target) as (crew, _):
            cast, seed = crew.cast, slot.seed(self._orders.seed, "limits")
            assert cast.problem
            self._observer.starting(slot.name, "measuring limits")
            result = measure_limits(crew, self._settings, seconds, seed, self._observer)
            for finding in result.outcome.findings:
                with folder_lock(self._settings.reports):
                    if finding.folder and finding.folder not in earlier:  # the ledger decides if it stays
                        shutil.rmtree(finding.folder, ignore_errors=True)
                    self._admit(replace(finding, folder=None), cast.files_behind(finding.failure.program))
        curves = {
            solver: [(point.size, point.seconds, point.megabytes) for point in points]
            for solver, points in result.curves.items()
        }
        if any(curves.values()):
            slot.row = replace(
                slot.row, timings=Timings(cast.problem.size_name, cast.rules.time_limit, curves)
            )
        if result.outcome.interrupted:
            raise KeyboardInterrupt
        if result.outcome.error:
            raise DuipaiError(result.outcome.error)


def _without(cast: Cast, resting: set[str]) -> Cast:
    return cast.with_solver(*(program for name, program in cast.solvers.items() if name not in resting))


def _executor(stack: ExitStack, scheduler: str | None, crew: Crew) -> Executor:
    if scheduler is None:
        return crew
    from harness.search.cluster import executor_for

    try:
        return stack.enter_context(executor_for(scheduler, crew))
    except DuipaiError as error:
        raise ClusterError(str(error)) from None
