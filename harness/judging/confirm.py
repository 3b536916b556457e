"""Holds a warm result against fresh processes, which are the truth."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from harness.judging import compare
from harness.judging.judge import FRESH, USUAL, Checked, Judge
from harness.model.failure import Failure, Role
from harness.model.verdict import Verdict
from harness.programs.program import Launch, Program, RunMode

REMEMBERED = 64
REMEMBERED_BYTES = 1 << 16
REPEATS = 3
SLOW_TO_REPEAT = (Verdict.TIMEOUT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)


class Confirmer:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._same = compare.comparison(judge.built.rules)
        self._recent: deque[bytes] = deque(maxlen=REMEMBERED)

    def launches(self) -> dict[Program, Launch]:
        return {runner.program: runner.used for runner in self._judge.runners}

    def remember(self, inputs: Sequence[bytes], answers: Sequence[bytes] | None) -> None:
        """Keep the latest inputs: state that they left behind may explain a later failure."""
        if answers is None:
            self._recent.extend(text for text in inputs[-REMEMBERED:] if len(text) < REMEMBERED_BYTES)

    def confirm(
        self,
        inputs: Sequence[bytes],
        solvers: Sequence[str],
        answers: Sequence[bytes] | None,
        warm: Checked,
        distrusted: list[str],
    ) -> Failure | None:
        """The true verdict on the last input. Programs that acted otherwise when warm step down."""
        case, launches, suspect = len(inputs) - 1, self.launches(), warm.failure
        answer = None if answers is None else [answers[case]]
        if suspect:
            solvers = [suspect.program] if suspect.role is Role.SOLVER else solvers

        def again() -> Checked:
            return self._judge.check(inputs[-1:], solvers, FRESH, answer)

        def distrust(*programs: Program | None) -> bool:
            unsound = [
                program for program in programs if program and launches[program].mode is not RunMode.FRESH
            ]
            for program in unsound:
                program.step_down(launches[program])
                distrusted.append(program.name)
            return bool(unsound)

        if suspect and suspect.run.fresh and suspect.verdict in SLOW_TO_REPEAT:
            return suspect
        fresh, built = again(), self._judge.built
        changed_answer = self._differ(warm.answers, case, fresh.answers)
        if changed_answer and (unsteady := self._unsteady_reference(inputs[-1], fresh, again)):
            return unsteady
        if changed_answer and not distrust(built.reference):
            return self._unsteady(inputs[-1], fresh)
        if failure := fresh.failure:
            if not suspect and failure.verdict not in SLOW_TO_REPEAT:
                distrust(*(program for program in launches if program.name == failure.program))
            return self._repeat(failure, fresh, again)
        if not suspect:
            self.remember(inputs, answers)
            return None
        if changed_answer:
            return None

        culprit = next(program for program in self._by_role(suspect.role) if program.name == suspect.program)
        if (
            suspect.verdict is Verdict.WRONG_ANSWER
            and warm.outputs[culprit.name][case:][:1] == fresh.outputs[culprit.name]
        ):
            culprit = built.checker or culprit  # the same output got another verdict
        is_artefact = not suspect.run.fresh and (
            suspect.role is not Role.SOLVER
            or culprit is built.checker
            or suspect.verdict in (Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)
            or (culprit.pure and launches[culprit].mode is RunMode.RESET)
            or self._fails_warm_again(inputs, solvers, answers)
            or culprit.launch is not launches[culprit]  # another worker has found that way unsound
        )
        if is_artefact and distrust(culprit):
            return None
        if culprit is built.checker:
            return replace(
                suspect, role=Role.CHECKER, program=culprit.name, cause="it judged one output both ways"
            )
        return flaky(suspect)

    def _by_role(self, role: Role) -> list[Program]:
        built = self._judge.built
        return list(built.solvers.values()) if role is Role.SOLVER else built.programs

    def _differ(self, warm: Sequence[bytes] | None, case: int, fresh: Sequence[bytes] | None) -> bool:
        built = self._judge.built
        if built.checker or built.interactor or not warm or not fresh or case >= len(warm):
            return False  # with a checker, the reference may give another right answer
        return not self._same(fresh[0], warm[case])

    def _unsteady_reference(
        self, given: bytes, first: Checked, again: Callable[[], Checked]
    ) -> Failure | None:
        if any(self._differ(first.answers, 0, again().answers) for _ in range(REPEATS)):
            return self._unsteady(given, first)
        return None

    def _unsteady(self, given: bytes, fresh: Checked) -> Failure:
        assert self._judge.built.reference
        name = self._judge.built.reference.name
        return Failure(
            Role.REFERENCE,
            name,
            Verdict.FLAKY,
            "it gives different answers to one input",
            given,
            fresh.runs[name],
        )

    def _repeat(self, failure: Failure, first: Checked, again: Callable[[], Checked]) -> Failure:
        """A failure that does not happen every time cannot be shrunk."""
        if failure.role is not Role.SOLVER or failure.verdict in SLOW_TO_REPEAT:
            return failure
        for _ in range(1 if failure.run.seconds > 0.005 else REPEATS):
            later = again()
            if self._differ(first.answers, 0, later.answers):
                return self._unsteady(failure.input, first)
            if later.failure is None:
                return flaky(failure)
        return failure

    def _fails_warm_again(
        self, inputs: Sequence[bytes], solvers: Sequence[str], answers: Sequence[bytes] | None
    ) -> bool:
        """Whether new hosts fail on the same history each time, which points at running warm."""
        history = [*self._recent, *inputs, inputs[-1]] if answers is None else list(inputs)
        for _ in range(2):
            for runner in self._judge.runners:
                runner.restart()
            done, failure = 0, None
            while done < len(history) and failure is None:
                checked = self._judge.check(history[done:], solvers, USUAL, answers and answers[done:])
                done, failure = done + checked.passed, checked.failure
            if failure is None:
                return False
        return True


def flaky(failure: Failure) -> Failure:
    what = failure.cause or failure.verdict.value.replace("-", " ")
    return replace(
        failure, verdict=Verdict.FLAKY, cause=f"{what} in one run, but it passed another on the same input"
    )
