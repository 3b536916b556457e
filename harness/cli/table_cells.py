"""Fills the cells of a table: runs the solvers warm, and holds a sample of the results against fresh runs."""

from dataclasses import dataclass, field
from enum import Enum

from harness.cli import picking
from harness.judging import compare
from harness.judging.confirm import SLOW_TO_REPEAT
from harness.judging.judge import Judge
from harness.model.errors import DuipaiError
from harness.model.failure import Role
from harness.model.run import Run
from harness.programs.program import RunMode
from harness.programs.runner import Runner

BLOCK = 256
AUDITED_CELLS = 3


class State(Enum):
    ANSWERED = ""
    DIFFERS = "differs"
    OUTSIDE = "outside the limits"
    UNANSWERED = "no answer"


@dataclass(eq=False)
class Cell:
    values: dict[str, int]
    input: bytes
    state: State = State.ANSWERED
    note: str = ""
    runs: list[Run | None] = field(default_factory=list)  # one for each solver; None if it was not tried

    @property
    def place(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in self.values.items())

    def is_beyond(self, other: "Cell") -> bool:
        return all(abs(value) >= abs(other.values[name]) for name, value in self.values.items())


def fill(judge: Judge, cells: list[Cell]) -> None:
    """The judge's first solver gives the answers, and its second, if any, is held to them."""
    for cell in cells if judge.validator else ():
        if cell.state is not State.OUTSIDE and (failure := picking.rejection(judge, cell.input)):
            cell.state, cell.note = State.OUTSIDE, f"{failure.program} rejects it"
    cells = [cell for cell in cells if cell.state is not State.OUTSIDE]
    runners = list(judge.solvers.values())
    while cells:
        for cell, *runs in zip(cells, *(_run(runner, cells) for runner in runners), strict=True):
            cell.runs = runs
            cell.state, cell.note = _verdict(judge, cell)
        audited = _audited(cells)
        if all(_is_sound(judge, runner, index, audited) for index, runner in enumerate(runners)):
            return


def _run(runner: Runner, cells: list[Cell]) -> list[Run | None]:
    """Past a cell that breaks a limit the larger ones are not tried, as each would take as long."""
    runs: dict[Cell, Run] = {}
    left = list(cells)
    while left:
        results = runner.run([cell.input for cell in left[:BLOCK]])
        runs.update(zip(left, map(Run, results.outputs), strict=False))
        del left[: len(results.outputs)]
        if fault := results.fault:
            failed = left.pop(0)
            runs[failed] = fault
            if fault.verdict in SLOW_TO_REPEAT:
                left = [cell for cell in left if not cell.is_beyond(failed)]
    return [runs.get(cell) for cell in cells]


def _verdict(judge: Judge, cell: Cell) -> tuple[State, str]:
    names = list(judge.solvers)
    for name, run in zip(names, cell.runs, strict=True):
        if run is None:
            return State.UNANSWERED, f"{name} was not tried, as it broke a limit on a smaller input"
        if run.verdict:
            # Running out of time shows no mistake: either side may be the brute force.
            differs = name != names[0] and run.verdict not in SLOW_TO_REPEAT
            return State.DIFFERS if differs else State.UNANSWERED, f"{name}: {run.cause}"
    answer, *others = (run.output for run in cell.runs if run)
    if others and not _agree(judge, cell.input, answer, others[0], names[1]):
        return State.DIFFERS, ""
    if others and not answer.strip():
        return State.UNANSWERED, f"{' and '.join(names)} printed nothing"
    return State.ANSWERED, ""


def _agree(judge: Judge, given: bytes, answer: bytes, output: bytes, solver: str) -> bool:
    if compare.comparison(judge.built.rules)(answer, output):
        return True
    if not judge.checker:
        return False
    failure = judge.check([given], [solver], answers=[answer]).failure
    if failure and failure.role is not Role.SOLVER:
        raise DuipaiError(f"the {failure.role} {failure.program} failed: {failure.cause}\n{failure.comment}")
    return failure is None


def _audited(cells: list[Cell]) -> list[Cell]:
    """A few cells of each state, the last among them: state that a warm run leaves behind shows late."""
    chosen = []
    for state in State:
        alike = [cell for cell in cells if cell.state is state]
        chosen += alike[:: -max(1, len(alike) // AUDITED_CELLS)][:AUDITED_CELLS]
    return chosen


def _is_sound(judge: Judge, runner: Runner, index: int, cells: list[Cell]) -> bool:
    """If a fresh process acts otherwise, the program steps down to a slower way of running."""
    program, same = runner.program, compare.comparison(judge.built.rules)
    for cell in cells if program.launch.mode is not RunMode.FRESH else ():
        warm = cell.runs[index]
        if warm is None or warm.verdict in SLOW_TO_REPEAT:
            continue
        fresh = runner.run_once(cell.input)
        if fresh.verdict != warm.verdict or not (warm.verdict or same(fresh.output, warm.output)):
            program.step_down(program.launch)
            return False
    return True
