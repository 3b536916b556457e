"""Time and memory as size grows: every solver on every family, up to the largest size that it claims."""

import math
import random
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from functools import partial

from harness.findings import folder as findings
from harness.jobs.limits.disputes import Dispute, settle_dispute, settle_failure
from harness.jobs.limits.growth import Growth, fit, least_growth, next_size
from harness.jobs.limits.results import LimitsResult, LimitsStatus, Point, SolverRuns
from harness.jobs.limits.steps import Step, steps_for
from harness.jobs.limits.trial import Trial, judge_answers, measure, run_trial
from harness.jobs.settler import Settler, describe_broken
from harness.model.errors import DuipaiError
from harness.model.failure import Failure, Origin, Role
from harness.model.run import SEED_MASK
from harness.model.verdict import Verdict
from harness.search.distinct import fingerprints
from harness.search.loop import PROGRESS_SECONDS
from harness.search.pool import WorkerPool
from harness.search.worker import Worker
from harness.sources.batch import Batch, BatchResult

MOST_EXTRA_POINTS = 8
EXTRA_POINT_SECONDS = 1.5
INPUTS_PER_EXTRA_POINT, SMALL_INPUT_BYTES = 3, 2000


def measure_limits(
    pool: WorkerPool, settler: Settler, seconds: float | None, largest: int | None = None
) -> LimitsResult:
    """After `seconds` no further input is begun. `largest` is for a generator that takes {size}."""
    if not pool.built.solvers:
        raise DuipaiError(f"{pool.built.target.name} has no solution to measure; pass --fast")
    return _Measurement(pool, settler, seconds, largest).run()


class _Measurement:
    def __init__(
        self, pool: WorkerPool, settler: Settler, seconds: float | None, largest: int | None
    ) -> None:
        built = self._built = pool.built
        self._pool, self._settler, self._outcome = pool, settler, settler.outcome
        self._steps = steps_for(built, largest)
        self._started = time.monotonic()
        self._deadline = self._started + (math.inf if seconds is None else seconds)
        self._solvers = {name: SolverRuns(name, built.bounds[name]) for name in built.solvers}
        self._reference = SolverRuns(built.reference.name) if built.reference else None
        self._reference_gave_up = False
        self._subtasks = built.problem.subtasks if built.problem else []
        self._subtask_steps = {self._steps.within(each.bounds): each.bounds for each in self._subtasks}
        self._finished: dict[Step, int] = Counter()  # inputs
        self._passed: dict[tuple[str, Step], int] = Counter()
        self._unsettled: dict[str, tuple[Trial, Failure]] = {}
        self._disputes: dict[frozenset[str], Dispute] = {}

    def run(self) -> LimitsResult:
        steps, outcome = self._steps.all(), self._outcome
        try:
            for step in steps:
                self._take_step(step)
            for runs in self._solvers.values():
                self._fill_in(runs)
        except KeyboardInterrupt:
            outcome.interrupted = True
        outcome.seconds = time.monotonic() - self._started
        self._settle()
        for runs in self._solvers.values():
            claimed = [step for step in steps if self._steps.is_claimed(step, runs.name)]
            runs.complete = all(self._finished[step] == len(step.families) for step in claimed)
            runs.growth = self._growth(runs)
            self._score(runs)
            self._save_slowest(runs)
        self._conclude(steps)
        for error in self._built.build_errors:
            outcome.add_error(error)
        subtasks = {each.name: (each.score, dict(each.bounds)) for each in self._subtasks}
        size_name = self._steps.size_name
        return LimitsResult(outcome, self._solvers, self._reference, self._built.rules, size_name, subtasks)

    # Measuring.

    def _must_stop(self) -> bool:
        out_of_time = time.monotonic() > self._deadline and self._outcome.tally.cases > 0
        return out_of_time or bool(self._outcome.error)

    def _solvers_for(self, step: Step) -> list[str]:
        """A failure ends a climb, but says nothing about a subtask that its input is outside."""
        bounds = self._subtask_steps.get(step)
        return [
            name
            for name, runs in self._solvers.items()
            if self._steps.is_claimed(step, name)
            and not any(bounds is None or self._fits(failure.input, bounds) for failure in runs.failures)
        ]

    def _fits(self, text: bytes, bounds: Mapping[str, int]) -> bool:
        assert self._built.problem
        return self._built.problem.fits(text, bounds)

    def _trials(self, step: Step) -> Iterator[Trial]:
        for number, family in enumerate(step.families):
            # The same seed at each size keeps a family's points alike.
            seed = random.Random(f"{self._outcome.seed} {family} {step.families[:number].count(family)}")
            yield Trial(step, family, seed.getrandbits(32) & SEED_MASK)

    def _take_step(self, step: Step) -> None:
        trials, pending = self._trials(step), set[Future[Trial]]()
        doubted: list[Trial] = []
        while True:
            while len(pending) < self._pool.jobs and not doubted and not self._must_stop():
                solvers = self._solvers_for(step)
                if not solvers or (trial := next(trials, None)) is None:
                    break
                asks = not self._reference_gave_up
                pending.add(
                    self._pool.call(partial(run_trial, trial=trial, solvers=solvers, with_reference=asks))
                )
            if not pending and not doubted:
                return
            if not pending:
                self._take(self._time_again(doubted.pop()))
                continue
            for trial in self._wait(step, pending):
                if self._pool.jobs > 1 and any(map(_is_timeout, trial.failures)):
                    doubted.append(trial)
                else:
                    self._take(trial)

    def _wait(self, step: Step, pending: set[Future[Trial]]) -> list[Trial]:
        while True:
            what = "the generator's inputs" if step.size is None else self._steps.describe(step.size)
            self._settler.observer.measuring(self._built.target.name, what)
            if finished := wait(pending, PROGRESS_SECONDS, FIRST_COMPLETED).done:
                pending -= finished
                return [future.result() for future in finished]

    def _time_again(self, trial: Trial) -> Trial:
        """Programs that share a core's caches slow each other, so a timeout must happen alone too."""
        slow = [failure.program for failure in trial.failures if _is_timeout(failure)]
        trial.failures = [failure for failure in trial.failures if not _is_timeout(failure)]
        again = [name for name in slow if name in self._solvers_for(trial.step)]
        trial.runs = {name: run for name, run in trial.runs.items() if name not in slow}

        def alone(worker: Worker) -> Trial:
            for name in again:
                measure(worker.judge, trial, name)
            judge_answers(worker.judge, trial)
            return trial

        return self._wait(trial.step, {self._pool.call(alone)})[0]

    def _fill_in(self, runs: SolverRuns) -> None:
        """Measure the slowest family at further sizes, until its growth can be fitted."""
        seconds, startup = self._curve(runs)
        cutoff = min(EXTRA_POINT_SECONDS, self._built.rules.time_limit / 2)
        if runs.slowest is None or any(not each.verdict.is_limit for each in runs.failures):
            return
        family = runs.slowest.family
        # A run that was stopped, or was off the curve, still marks how far there is to look.
        seconds.setdefault(runs.slowest.size + (not runs.failures and not runs.slowest.on_curve), math.inf)
        for _ in range(MOST_EXTRA_POINTS):
            size = next_size(seconds, startup)
            step = None if size is None else self._steps.at(family, size)
            if size is None or not step or not self._steps.is_claimed(step, runs.name) or self._must_stop():
                return
            seconds[size] = self._extra_point(runs, step, cutoff)

    def _extra_point(self, runs: SolverRuns, step: Step, cutoff: float) -> float:
        """Its seconds. Small inputs differ by luck, so the slowest of a few counts."""
        slowest = 0.0
        for trial in self._trials(replace(step, families=step.families * INPUTS_PER_EXTRA_POINT)):
            work = partial(run_trial, trial=trial, solvers=[runs.name], with_reference=False, cutoff=cutoff)
            self._wait(step, {self._pool.call(work)})
            if not any(map(_is_timeout, trial.failures)):
                self._take(trial, planned=False)
            if trial.failures:
                return math.inf
            slowest = max(slowest, trial.runs[runs.name].seconds)
            if len(trial.text) > SMALL_INPUT_BYTES or slowest > cutoff / INPUTS_PER_EXTRA_POINT:
                break
        return slowest

    def _curve(self, runs: SolverRuns) -> tuple[dict[int, float], float]:
        """The slowest family's seconds by size, and the cost of starting the solver."""
        seconds: dict[int, float] = {}
        for point in runs.points:
            if runs.slowest and point.family == runs.slowest.family and point.on_curve and not point.verdict:
                seconds[point.size] = max(point.seconds, seconds.get(point.size, 0))
        return seconds, min((point.seconds for point in runs.points), default=0)

    # Bookkeeping.

    def _take(self, trial: Trial, planned: bool = True) -> None:
        outcome, step = self._outcome, trial.step
        if broken := next((each for each in trial.failures if each.role is not Role.SOLVER), None):
            broken = replace(broken, origin=trial.origin)
            outcome.add_error(describe_broken(self._built, broken, self._settler.settings.reports))
            return
        size = self._steps.size_of(trial.text) if step.size is None else step.size
        failures = {failure.program: failure for failure in trial.failures}
        for name, run in trial.runs.items():
            runs, failure = self._solvers[name], failures.get(name)
            point = Point(
                size,
                run.seconds,
                run.megabytes,
                trial.family,
                failure.verdict if failure else None,
                step.on_curve,
            )
            runs.points.append(point)
            if runs.slowest is None or _slowness(point) > _slowness(runs.slowest):
                runs.slowest, runs.slowest_input = point, trial.text
            if failure:
                runs.failures.append(failure)
                self._unsettled.setdefault(name, (trial, failure))
            elif name in trial.checked:
                runs.checked_size = max(size, runs.checked_size or 0)
            self._passed[name, step] += planned and not failure
        self._finished[step] += planned
        self._take_reference(trial, size)
        self._take_disputes(trial)
        saw_output = bool(self._built.interactor) or any(run.output.strip() for run in trial.runs.values())
        result = BatchResult(
            1, 1, fingerprints=fingerprints([trial.text]), saw_input=True, saw_output=saw_output
        )
        outcome.tally.add(Batch(Origin(trial.family, level=step.level), tuple(trial.runs)), result)

    def _take_reference(self, trial: Trial, size: int) -> None:
        run, rules = trial.reference, self._built.rules
        if run is None or self._reference is None:
            return
        self._reference_gave_up |= bool(run.verdict)
        if (
            not (run.verdict or trial.is_beyond_reference)
            and run.seconds <= rules.time_limit
            and run.megabytes <= rules.memory_limit
        ):
            self._reference.points.append(Point(size, run.seconds, run.megabytes, trial.family))
            self._passed[self._reference.name, trial.step] += 1

    def _take_disputes(self, trial: Trial) -> None:
        opponents = Counter(name for pair in trial.disputes for name in pair)
        for pair in trial.disputes:
            one, other = sorted(pair, key=opponents.__getitem__)  # the odd one out is the likelier
            self._disputes.setdefault(frozenset(pair), Dispute(trial, one, other)).inputs.append(trial.text)

    # Concluding.

    def _settle(self) -> None:
        for name, (trial, failure) in self._unsettled.items():
            self._solvers[name].failures.insert(0, settle_failure(self._pool, self._settler, trial, failure))

        def is_wrong(name: str) -> bool:
            return any(failure.verdict is Verdict.WRONG_ANSWER for failure in self._solvers[name].failures)

        named: set[str] = set()
        for pair, dispute in self._disputes.items():
            if not any(map(is_wrong, pair)) and dispute.other not in named:
                failures = settle_dispute(self._pool, self._settler, dispute)
                if not failures:
                    named.add(dispute.other)
                for failure in failures:
                    self._solvers[failure.program].failures.append(failure)
        for pair, dispute in self._disputes.items():
            if not any(map(is_wrong, pair)):
                for name in pair:
                    self._solvers[name].disputed += dispute.inputs

    def _growth(self, runs: SolverRuns) -> Growth:
        curve, last = self._curve(runs), runs.slowest
        growth = fit(*curve)
        if growth.kind == "unknown" and last and last.verdict is Verdict.TIMEOUT and last.on_curve:
            return least_growth(*curve, last.size, last.seconds)
        return growth

    def _score(self, runs: SolverRuns) -> None:
        for name, score, bounds in self._subtasks:
            runs.subtasks[name] = standing = self._standing(runs, bounds)
            runs.score += score * (standing is LimitsStatus.PASSED)

    def _standing(self, runs: SolverRuns, bounds: Mapping[str, int]) -> LimitsStatus | Verdict:
        step = self._steps.within(bounds)
        if failure := next((each for each in runs.failures if self._fits(each.input, bounds)), None):
            return failure.verdict
        if any(self._fits(text, bounds) for text in runs.disputed):
            return LimitsStatus.DISPUTED
        if step and self._passed[runs.name, step] == len(step.families):
            return LimitsStatus.PASSED
        if runs is self._reference:
            return LimitsStatus.NOT_CLAIMED
        claimed = step is None or self._steps.is_claimed(step, runs.name)
        return LimitsStatus.NOT_REACHED if claimed else LimitsStatus.NOT_CLAIMED

    def _save_slowest(self, runs: SolverRuns) -> None:
        if runs.slowest:
            folder = self._settler.settings.reports / "limits" / findings.folder_name(self._built.target.name)
            path = folder / f"{findings.folder_name(runs.name)}.txt"
            try:
                folder.mkdir(parents=True, exist_ok=True)
                path.write_bytes(runs.slowest_input)
                runs.slowest_path = path
            except OSError as error:
                self._outcome.error = self._outcome.error or f"cannot write {path}: {error.strerror}"

    def _conclude(self, steps: list[Step]) -> None:
        outcome, describe = self._outcome, self._steps.describe
        if self._reference:
            self._score(self._reference)
        outcome.notes += self._built.skipped
        outcome.notes += outcome.tally.doubts()
        if not (outcome.error or outcome.interrupted or outcome.findings or outcome.tally.saw_output):
            outcome.error = f"{' and '.join(self._solvers)} printed nothing, so the times mean little"
        for name, runs in self._solvers.items():
            largest = max((point.size for point in runs.points), default=None)
            if runs.standing is LimitsStatus.PASSED and largest is None:
                outcome.error = outcome.error or f"no input is within the sizes that {name} declares"
            elif runs.standing is LimitsStatus.PASSED and not outcome.error:
                outcome.agreed.append(name)
            elif runs.standing is LimitsStatus.NOT_REACHED and not outcome.error:
                left = [
                    s
                    for s in steps
                    if self._steps.is_claimed(s, name) and self._finished[s] < len(s.families)
                ]
                sizes = [
                    describe(size) for size in dict.fromkeys(step.size for step in left) if size is not None
                ]
                missing = " to ".join(dict.fromkeys(sizes[:1] + sizes[-1:])) or "all the inputs"
                outcome.notes.append(f"Stopped early: {name} was not measured in full on {missing}.")
            if largest is not None and not runs.failures and (runs.checked_size or -1) < largest:
                where = "" if runs.checked_size is None else f" beyond {describe(runs.checked_size)}"
                outcome.notes.append(f"Nothing could check the answers of {name}{where}.")


def _is_timeout(failure: Failure) -> bool:
    return failure.role is Role.SOLVER and failure.verdict is Verdict.TIMEOUT


def _slowness(point: Point) -> tuple[bool, float]:
    """A run that only sleeps is the slowest, though it takes no CPU time."""
    return point.verdict is Verdict.TIMEOUT, point.seconds
