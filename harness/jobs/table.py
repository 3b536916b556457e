"""Fills the cells of a table. The reference gives the answers, and the solver, if any, is held to them."""

from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path

from harness.jobs.settler import describe_broken
from harness.judging.checked import Checked, RunOptions
from harness.judging.verifier import Verifier
from harness.model.errors import DuipaiError
from harness.model.failure import Failure, Role
from harness.model.run import Run

LARGEST_BLOCK = 256


class CellState(Enum):
    ANSWERED = ""
    DIFFERS = "differs"
    OUTSIDE = "outside the limits"
    UNANSWERED = "no answer"


@dataclass(eq=False)
class Cell:
    values: dict[str, int]
    input: bytes
    state: CellState = CellState.ANSWERED
    note: str = ""
    runs: list[Run | None] = field(default_factory=list)  # one for each solver; None if it was not tried

    @property
    def place(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in self.values.items())

    def is_within(self, other: "Cell") -> bool:
        return all(abs(value) <= abs(other.values[name]) for name, value in self.values.items())


def fill(verifier: Verifier, cells: list[Cell]) -> None:
    """It starts again whenever a program proves to act differently when run warm."""
    inside = [cell for cell in cells if cell.state is not CellState.OUTSIDE]
    while not _fill(verifier, inside):
        continue


def _fill(verifier: Verifier, cells: list[Cell]) -> bool:
    built, left, size = verifier.judge.built, list(cells), 1
    solvers, options = list(built.solvers), RunOptions(reference_cutoff=built.rules.time_limit)
    while left:
        if size >= len(left) or len(left) == len(cells):  # state that a warm run leaves behind shows late
            verifier.audit_soon()
        checked = verifier.verify([cell.input for cell in left[:size]], solvers, options)
        if verifier.take_distrusted():
            return False
        for case, cell in enumerate(left[: checked.passed]):
            _note_pass(cell, checked, case)
        del left[: checked.passed]
        size = min(LARGEST_BLOCK, 2 * checked.passed + 1)
        if failure := checked.failure:
            if failure.role not in (Role.SOLVER, Role.REFERENCE) and not _is_invalid(failure):
                raise DuipaiError(describe_broken(built, replace(failure, input=b""), Path()))
            failed = left.pop(0)
            _note_failure(failed, failure, len(solvers))
            if failure.verdict.is_limit:  # the larger cells would each take as long
                for cell in filter(failed.is_within, left):
                    cell.state, cell.runs = CellState.UNANSWERED, [None] * (len(solvers) + 1)
                    cell.note = f"{failure.program} was not tried, as it broke a limit on a smaller input"
                left = [cell for cell in left if not failed.is_within(cell)]
    return True


def _is_invalid(failure: Failure) -> bool:
    return failure.role is Role.VALIDATOR and failure.run.status > 0


def _note_pass(cell: Cell, checked: Checked, case: int) -> None:
    answer = checked.answer(case) or b""
    cell.runs = [Run(answer), *(Run(outputs[case]) for outputs in checked.outputs.values())]
    cell.state, cell.note = CellState.ANSWERED, ""
    if checked.outputs and not answer.strip():
        cell.state, cell.note = CellState.UNANSWERED, "both printed nothing"


def _note_failure(cell: Cell, failure: Failure, solvers: int) -> None:
    cell.note = f"{failure.program}: {failure.cause}" if failure.cause else ""
    if _is_invalid(failure):
        cell.state, cell.note = CellState.OUTSIDE, f"{failure.program} rejects it"
    elif failure.role is Role.REFERENCE:
        cell.state, cell.runs = CellState.UNANSWERED, [None] * (solvers + 1)
    else:
        # Running out of time shows no mistake: either side may be the brute force.
        cell.state = CellState.UNANSWERED if failure.verdict.is_limit else CellState.DIFFERS
        cell.runs = [Run(failure.expected or b""), failure.run]
