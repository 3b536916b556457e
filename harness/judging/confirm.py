"""Holds one warm result against fresh processes, which are the truth."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from harness.judging import compare
from harness.judging.checked import Checked
from harness.judging.judge import Judge
from harness.model.failure import Doubt, Failure, Role
from harness.model.verdict import Verdict
from harness.programs.program import Launch, Program, RunMode

REMEMBERED = 64
REMEMBERED_BYTES = 1 << 16
REPEATS = 3
MOST_RETRIES, RETRY_SECONDS = 100, 0.3
Again = Callable[[], Checked]


class Confirmer:
    def __init__(self, judge: Judge) -> None:
        self._judge, self._built = judge, judge.built
        self._same = compare.comparison(judge.built.rules)
        self._recent: deque[bytes] = deque(maxlen=REMEMBERED)
        self._used: dict[Program, Launch] = {}
        self.distrusted: list[str] = []  # programs that have stepped down; the caller empties this

    def note_launches(self) -> bool:
        """Call this straight after a batch. Returns whether any program ran warm."""
        self._used = {runner.program: runner.used for runner in self._judge.runners}
        return any(launch.mode is not RunMode.FRESH for launch in self._used.values())

    def remember(self, inputs: Sequence[bytes]) -> None:
        """Keep the latest inputs: state that they left behind may explain a later failure."""
        self._recent.extend(text for text in inputs[-REMEMBERED:] if len(text) < REMEMBERED_BYTES)

    def confirm(
        self, warm: Checked, case: int, solvers: Sequence[str], answers: Sequence[bytes] | None
    ) -> Failure | None:
        """The true verdict on one input. Programs that acted otherwise when warm step down."""
        given, suspect = warm.inputs[case], warm.failure
        if suspect and suspect.run.fresh and suspect.verdict.is_limit:
            return suspect
        if suspect and suspect.role is Role.SOLVER:
            solvers = [suspect.program]

        def again() -> Checked:
            answer = None if answers is None else [answers[case]]
            return self._judge.check([given], solvers, replace(warm.options, fresh=True), answer)

        fresh = again()
        changed_answer = self._differ(warm.answers, case, fresh.answers)
        if changed_answer:
            is_unsteady = any(self._differ(fresh.answers, 0, again().answers) for _ in range(REPEATS))
            if is_unsteady or not self._distrust(self._built.reference):
                return self._unsteady_reference(fresh)
        if failure := fresh.failure:
            if not suspect and not failure.verdict.is_limit:
                self._distrust(self._program(failure))
            is_repeated = suspect and suspect.is_like(failure) and suspect.run.output == failure.run.output
            return (
                failure
                if is_repeated and self._program(failure).pure
                else self._repeat(failure, fresh, again)
            )
        if not suspect or changed_answer:
            return None

        culprit = self._program(suspect)
        is_same_output = warm.outputs.get(culprit.name, [])[case:][:1] == fresh.outputs.get(culprit.name)
        if self._built.checker and suspect.verdict is Verdict.WRONG_ANSWER and is_same_output:
            culprit = self._built.checker
        if suspect.role is not Role.SOLVER or culprit is self._built.checker:
            if self._distrust(culprit):
                return None
            if culprit is self._built.checker:
                return replace(
                    suspect, role=Role.CHECKER, program=culprit.name, cause="it judged one output both ways"
                )
        if suspect.run.fresh or self._used[culprit].mode is RunMode.FRESH:
            return suspect.as_flaky()
        return self._failed_only_warm(warm, case, answers, again)

    def _failed_only_warm(
        self, warm: Checked, case: int, answers: Sequence[bytes] | None, again: Again
    ) -> Failure | None:
        """The solver is flaky, or has undefined behaviour, or our host has let state through."""
        assert warm.failure
        suspect, solver = warm.failure, self._program(warm.failure)
        if suspect.verdict in (Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT):
            self._distrust(solver)
            return None
        deadline = time.monotonic() + RETRY_SECONDS
        for _ in range(MOST_RETRIES if solver.differs_by_process or not solver.pure else 0):
            if failure := again().failure:
                return failure.as_flaky()
            if time.monotonic() > deadline:
                break
        if solver.launch is not self._used[solver]:  # another worker has dealt with it
            self._distrust(solver)
            return None
        last = slice(case, case + 1)
        history = [*self._recent, *warm.inputs[: case + 1], *warm.inputs[last]]
        alone = self._fails_warm(warm, warm.inputs[last], answers and answers[last])
        repeats = alone or self._fails_warm(warm, warm.inputs[: case + 1] if answers else history, answers)
        if not (repeats or solver.pure):
            return suspect.as_flaky()
        self._distrust(solver)
        if solver.is_native or alone or (solver.differs_by_process and not repeats):
            solver.step_down(solver.fresh)  # only new processes can show whether it ever fails in one
            return replace(suspect, doubt=Doubt.WARM_ONLY)
        return None

    def _program(self, failure: Failure) -> Program:
        built = self._built
        return built.solvers.get(failure.program) or next(
            p for p in built.programs if p.name == failure.program
        )

    def _distrust(self, program: Program | None) -> bool:
        if program is None or self._used[program].mode is RunMode.FRESH:
            return False
        program.step_down(self._used[program])
        self.distrusted.append(program.name)
        return True

    def _differ(self, warm: Sequence[bytes] | None, case: int, fresh: Sequence[bytes] | None) -> bool:
        if self._built.checker or self._built.interactor or not warm or not fresh or case >= len(warm):
            return False  # with a checker, the reference may give another right answer
        return not self._same(fresh[0], warm[case])

    def _unsteady_reference(self, fresh: Checked) -> Failure:
        assert self._built.reference
        name, cause = self._built.reference.name, "it gives different answers to one input"
        return Failure(Role.REFERENCE, name, Verdict.FLAKY, cause, fresh.inputs[0], fresh.runs[name])

    def _repeat(self, failure: Failure, first: Checked, again: Again) -> Failure:
        """A failure that does not happen every time cannot be shrunk."""
        if failure.role is not Role.SOLVER or failure.verdict.is_limit:
            return failure
        for _ in range(1 if failure.run.seconds > 0.005 else REPEATS):
            later = again()
            if self._differ(first.answers, 0, later.answers):
                return self._unsteady_reference(first)
            if later.failure is None:
                return failure.as_flaky()
        return failure

    def _fails_warm(self, warm: Checked, inputs: Sequence[bytes], answers: Sequence[bytes] | None) -> bool:
        """Whether new hosts fail on these inputs each time, which points at running warm."""
        assert warm.failure
        for _ in range(2):
            for runner in self._judge.runners:
                runner.restart()
            done, failure = 0, None
            while done < len(inputs) and failure is None:
                rest = answers and answers[done:]
                checked = self._judge.check(inputs[done:], [warm.failure.program], warm.options, rest)
                done, failure = done + checked.passed, checked.failure
            if failure is None:
                return False
        return True
