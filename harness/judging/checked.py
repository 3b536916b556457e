"""How a batch of inputs is to be judged, and how far that got."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.model.failure import Failure, Role
from harness.model.run import Run
from harness.model.verdict import Verdict


@dataclass(frozen=True)
class RunOptions:
    """With a cutoff, in seconds, a program is stopped early and its timeout is unconfirmed."""

    fresh: bool = False
    solver_cutoff: float | None = None
    reference_cutoff: float | None = None
    runs_reference: bool = True
    judges_output: bool = True  # if not, only a crash, a limit or an interactor can fail a solver
    validates: bool = True
    tentative: bool = False  # a case on which anything but a solver fails is only to be dropped

    def cutoff(self, role: Role) -> float | None:
        return self.solver_cutoff if role is Role.SOLVER else self.reference_cutoff


USUAL, FRESH = RunOptions(), RunOptions(fresh=True)


@dataclass
class Checked:
    """The first `passed` inputs passed. If there is a failure, it is on the next one."""

    inputs: Sequence[bytes]
    options: RunOptions
    passed: int
    answers: Sequence[bytes] | None = None
    failure: Failure | None = None
    outputs: dict[str, list[bytes]] = field(default_factory=dict)
    runs: dict[str, Run] = field(default_factory=dict)  # each program's latest fresh run

    def __post_init__(self) -> None:
        self.answers_given = self.answers is not None  # and not the reference's

    def stop_at(self, passed: int, failure: Failure | None) -> None:
        """Each stage sees only the inputs before the earliest failure so far, so a later call is earlier."""
        if failure or passed < self.passed:
            self.passed, self.failure = passed, failure

    def answer(self, case: int) -> bytes | None:
        return None if self.answers is None else self.answers[case]

    def fault(self, role: Role, name: str, case: int, run: Run) -> Failure:
        return Failure.of_run(role, name, self.inputs[case], run, self.answer(case))

    def wrong_answer(self, role: Role, name: str, case: int, comment: str = "") -> Failure:
        output, latest = self.outputs[name][case], self.runs.get(name)
        run = latest if latest and latest.output is output else Run(output)
        given, expected = self.inputs[case], self.answer(case)
        return Failure(role, name, Verdict.WRONG_ANSWER, "", given, run, expected=expected, comment=comment)
