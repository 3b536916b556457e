"""From failures on large inputs to saved findings. Each one's target holds only what can judge it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from harness.findings.shrink import INTERRUPTED, reduce, unshrunk, with_hint
from harness.jobs import run as job
from harness.jobs.limits.steps import takes_size, with_size
from harness.jobs.limits.trial import Trial
from harness.jobs.run import Observer, Outcome, Settings
from harness.judging.confirm import SLOW_TO_REPEAT
from harness.judging.judge import FRESH
from harness.model.failure import Failure, Role
from harness.model.finding import Finding
from harness.model.target import Target
from harness.model.verdict import Verdict
from harness.search.pool import WorkerPool


@dataclass
class Dispute:
    """Two solvers that cannot both be right. `trial` is their first disagreement."""

    trial: Trial
    one: str
    other: str
    inputs: list[bytes] = field(default_factory=list)


class Settler:
    def __init__(self, pool: WorkerPool, settings: Settings, observer: Observer, outcome: Outcome) -> None:
        self._pool, self._settings, self._observer, self._outcome = pool, settings, observer, outcome

    def settle(self, trial: Trial, failure: Failure) -> Failure:
        """Save a solver's failure, and return it as shrunk."""
        target = self._target(trial, failure.program)
        if trial.answer is None:
            target = replace(target, reference=None)
        # The least input that breaks a limit barely does, so it would break it only now and then.
        finding = self._finding(target, trial, failure, shrinks=failure.verdict not in SLOW_TO_REPEAT)
        job.keep(self._pool, finding, self._settings, self._outcome)
        return finding.failure

    def settle_dispute(self, dispute: Dispute) -> list[Failure]:
        """Shrink a disagreement until the reference can decide it. Returns the failures that it proves."""
        trial, one, other = dispute.trial, dispute.one, dispute.other
        built, runs = self._pool.built, trial.runs
        target = replace(self._target(trial, other), reference=built.solvers[one].spec)
        failure = Failure(
            Role.SOLVER, other, Verdict.WRONG_ANSWER, "", trial.text, runs[other], runs[one].output
        )
        finding = self._finding(target, trial, failure, shrinks=True)
        text, wrong = finding.failure.input, []
        with self._unless_interrupted():
            wrong = [] if self._outcome.interrupted else self._ask_reference(text, [one, other])
        for failure in wrong:
            judged = unshrunk(built, trial.found(with_hint(built, failure)))
            decided = replace(finding, target=judged.target, failure=judged.failure, command=judged.command)
            job.keep(self._pool, decided, self._settings, self._outcome)
        if not wrong:
            cause = f"it disagrees with {one}; either may be the wrong one"
            finding = replace(finding, failure=replace(finding.failure, cause=cause))
            job.keep(self._pool, finding, self._settings, self._outcome, also=built.solvers[one].files)
        dispute.inputs.append(text)
        return wrong

    def _is_rejected(self, failure: Failure) -> bool:
        """A checker may blame the stand-in reference instead, and shrinking cannot follow that."""
        verdict = self._pool.call(
            lambda worker: worker.judge.judge_output(
                failure.program, failure.input, failure.run.output, failure.expected
            )
        ).result()
        return verdict is not None and verdict.role is Role.SOLVER

    def _ask_reference(self, text: bytes, solvers: list[str]) -> list[Failure]:
        built = self._pool.built
        if not built.reference:
            return []
        pace = replace(FRESH, reference_cutoff=built.rules.time_limit)
        wrong = []
        for name in solvers:
            failure = job.judge_once(self._pool, name, (text, None), pace)
            if failure and failure.role is not Role.SOLVER:
                return []
            wrong += [failure] if failure else []
        return wrong

    def _target(self, trial: Trial, solver: str) -> Target:
        target, size = self._pool.built.target.only(solver), trial.step.size
        if target.generator and size is not None and takes_size(target.generator):
            return replace(target, generator=with_size(target.generator, size))
        return target

    def _finding(self, target: Target, trial: Trial, failure: Failure, shrinks: bool) -> Finding:
        found, is_wrong = trial.found(failure), failure.verdict is Verdict.WRONG_ANSWER
        finding = replace(unshrunk(self._pool.built, found), target=target)
        if not shrinks or self._outcome.interrupted:
            return finding
        with self._unless_interrupted(), WorkerPool(target, self._settings.jobs) as pool:
            if not (target.reference or is_wrong):
                pool.built.checker = None  # it may need an answer, and a crash needs no checker
            if trial.answer is None and target.reference and not self._is_rejected(failure):
                return finding
            on_progress = partial(self._observer.shrinking, failure.program)
            finding = reduce(pool, found, self._settings.shrink_seconds, on_progress)
        self._outcome.interrupted |= finding.shrink_stopped == INTERRUPTED
        return finding

    @contextmanager
    def _unless_interrupted(self) -> Iterator[None]:
        """After Ctrl-C the findings are still saved, as they are."""
        try:
            yield
        except KeyboardInterrupt:
            self._outcome.interrupted = True
