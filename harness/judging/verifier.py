"""The one path from inputs to verdicts: judge them warm, confirm what fails, and audit what passes."""

import time
from collections.abc import Sequence
from dataclasses import replace

from harness.judging.built import BuiltTarget
from harness.judging.checked import USUAL, Checked, RunOptions
from harness.judging.confirm import Confirmer
from harness.judging.judge import Judge
from harness.model.failure import Role
from harness.programs.runner import CUT_SHORT

# Shares of the judging time. A whole audit runs every program fresh, and a solver's audit only the solvers.
WHOLE_SHARE = 0.03
STEADY_SOLVER_SHARE, FIRST_SOLVER_SHARE = 0.05, 0.6
FIRST_SECONDS = 0.3  # the solvers' share has halved by then
MOST_AT_ONCE = 32


class Verifier:
    def __init__(self, built: BuiltTarget) -> None:
        self.judge = Judge(built)
        self._confirmer = Confirmer(self.judge)
        self.audits, self.audit_seconds = 0, 0.0
        self._seconds = 0.0
        self._whole_credit, self._solver_credit = -0.02, 0.0

    @property
    def is_audit_due(self) -> bool:
        return self._whole_credit > 0

    def audit_soon(self) -> None:
        self._whole_credit = max(self._whole_credit, 1e-9)

    def take_distrusted(self) -> list[str]:
        """The programs that have proved unsound when warm. What they agreed to earlier does not count."""
        distrusted, self._confirmer.distrusted = self._confirmer.distrusted, []
        return distrusted

    def verify(
        self,
        inputs: Sequence[bytes],
        solvers: Sequence[str],
        options: RunOptions = USUAL,
        answers: Sequence[bytes] | None = None,
    ) -> Checked:
        """As `Judge.check`, but a failure can be believed. It may pass none of the inputs and fail none."""
        started = time.monotonic()
        checked = self.judge.check(inputs, solvers, options, answers)
        any_warm = self._confirmer.note_launches()
        self._earn(time.monotonic() - started, solvers)
        failure, case = checked.failure, checked.passed
        if failure:
            is_dropped = options.tentative and failure.role not in (Role.SOLVER, Role.SETUP)
            if not (is_dropped or failure.cause == CUT_SHORT):
                checked.failure = self._confirmer.confirm(checked, case, solvers, answers)
        elif case and any_warm:
            started = time.monotonic()
            self._audit(checked, solvers, answers)
            self.audit_seconds += time.monotonic() - started
        if answers is None:
            self._confirmer.remember(inputs[: checked.passed])
        return checked

    def _earn(self, seconds: float, solvers: Sequence[str]) -> None:
        """A fault that only some processes have is met as often as processes start, so start many early."""
        self._seconds += seconds
        self._whole_credit += WHOLE_SHARE * seconds
        programs = (self.judge.built.solvers[name] for name in solvers)
        if any(program.differs_by_process or not program.pure for program in programs):
            share = max(STEADY_SOLVER_SHARE, FIRST_SOLVER_SHARE / (1 + self._seconds / FIRST_SECONDS))
            self._solver_credit += share * seconds

    def _audit(self, checked: Checked, solvers: Sequence[str], answers: Sequence[bytes] | None) -> None:
        case, started = checked.passed - 1, time.monotonic()
        if self.is_audit_due:
            self._audit_whole(checked, case, solvers, answers)
            self._whole_credit -= time.monotonic() - started
            return
        fresh = replace(checked.options, fresh=True)
        for case in range(checked.passed)[: -MOST_AT_ONCE - 1 : -1]:
            if self._solver_credit <= 0:
                return
            started, known = time.monotonic(), checked.answers and checked.answers[case : case + 1]
            failure = self.judge.check(checked.inputs[case : case + 1], solvers, fresh, known).failure
            self._solver_credit -= time.monotonic() - started
            self.audits += 1
            if failure:
                self._audit_whole(checked, case, solvers, answers)
                if not checked.failure and not failure.verdict.is_limit and not self._confirmer.distrusted:
                    checked.stop_at(case, failure.as_flaky())
                return

    def _audit_whole(
        self, checked: Checked, case: int, solvers: Sequence[str], answers: Sequence[bytes] | None
    ) -> None:
        self.audits += 1
        if failure := self._confirmer.confirm(checked, case, solvers, answers):
            checked.stop_at(case, failure)
