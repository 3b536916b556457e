"""From failures on large inputs to saved findings. Each one's target holds only what can judge it."""

from dataclasses import replace

from harness.judging.confirm import SLOW_TO_REPEAT
from harness.judging.judge import FRESH
from harness.model.failure import Failure, Role
from harness.model.finding import Finding
from harness.model.target import Target
from harness.model.verdict import Verdict
from harness.search import job
from harness.search.crew import Crew
from harness.search.job import Observer, Outcome, Settings
from harness.search.limits_steps import takes_size, with_size
from harness.search.limits_trial import Trial
from harness.search.reduce import INTERRUPTED, reduce, unshrunk, with_hint


class Settler:
    def __init__(self, crew: Crew, settings: Settings, observer: Observer, outcome: Outcome) -> None:
        self._crew, self._settings, self._observer, self._outcome = crew, settings, observer, outcome

    def settle(self, trial: Trial, failure: Failure) -> Failure:
        """Save a solver's failure, and return it as shrunk."""
        target = self._target(trial, failure.program)
        if trial.answer is None:
            target = replace(target, reference=None)
        # The least input that breaks a limit barely does, so it would break it only now and then.
        if failure.verdict in SLOW_TO_REPEAT or self._outcome.interrupted:
            finding = replace(unshrunk(self._crew.cast, trial.found(failure)), target=target)
        else:
            with Crew(target, self._settings.jobs) as crew:
                if trial.answer is None and failure.verdict is not Verdict.WRONG_ANSWER:
                    crew.cast.checker = None  # it may need an answer, and a crash needs no checker
                finding = self._reduce(crew, trial, failure)
        job.keep(self._crew, finding, self._settings, self._outcome)
        return finding.failure

    def settle_dispute(self, trial: Trial, one: str, other: str) -> tuple[bytes, list[Failure]]:
        """Shrink a disagreement until the reference can decide it. Returns the input, and who is wrong."""
        cast, runs = self._crew.cast, trial.runs
        target = replace(self._target(trial, other), reference=cast.solvers[one].source)
        failure = Failure(
            Role.SOLVER, other, Verdict.WRONG_ANSWER, "", trial.text, runs[other], runs[one].output
        )
        finding = replace(unshrunk(cast, trial.found(failure)), target=target)
        if not self._outcome.interrupted and self._is_rejected(failure):
            with Crew(target, self._settings.jobs) as crew:
                finding = self._reduce(crew, trial, failure)
        text = finding.failure.input
        wrong = [] if self._outcome.interrupted else self._ask_reference(text, [one, other])
        for failure in wrong:
            judged = unshrunk(cast, trial.found(with_hint(cast, failure)))
            decided = replace(finding, target=judged.target, failure=judged.failure, command=judged.command)
            job.keep(self._crew, decided, self._settings, self._outcome)
        if not wrong:
            cause = f"it disagrees with {one}; either may be the wrong one"
            finding = replace(finding, failure=replace(finding.failure, cause=cause))
            job.keep(self._crew, finding, self._settings, self._outcome, also=cast.solvers[one].files)
        return text, wrong

    def _is_rejected(self, failure: Failure) -> bool:
        verdict = self._crew.call(
            lambda worker: worker.judge.judge_output(
                failure.program, failure.input, failure.run.output, failure.expected
            )
        ).result()
        return verdict is not None and verdict.role is Role.SOLVER

    def _ask_reference(self, text: bytes, solvers: list[str]) -> list[Failure]:
        cast = self._crew.cast
        if not cast.reference:
            return []
        pace = replace(FRESH, reference_hurry=cast.rules.time_limit)
        wrong = []
        for name in solvers:
            failure = job.judge_once(self._crew, name, (text, None), pace)
            if failure and failure.role is not Role.SOLVER:
                return []
            wrong += [failure] if failure else []
        return wrong

    def _target(self, trial: Trial, solver: str) -> Target:
        target, size = self._crew.cast.target.only(solver), trial.step.size
        if target.generator and size is not None and takes_size(target.generator):
            return replace(target, generator=with_size(target.generator, size))
        return target

    def _reduce(self, crew: Crew, trial: Trial, failure: Failure) -> Finding:
        finding = reduce(
            crew,
            trial.found(failure),
            self._settings.shrink_seconds,
            lambda shrink: self._observer.shrinking(failure.program, shrink),
        )
        self._outcome.interrupted |= finding.shrink_stopped == INTERRUPTED
        return finding
