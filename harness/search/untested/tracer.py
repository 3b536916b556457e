"""Runs inputs on a solver's marked copy, to see which of its lines and branches they reach."""

import mmap
from collections.abc import Sequence

from harness.judging.built import BuiltTarget
from harness.judging.checked import RunOptions
from harness.judging.judge import Judge
from harness.programs.marking.build import Marked

ONLY_THE_SOLVER = RunOptions(solver_cutoff=0.15, runs_reference=False, judges_output=False)


class Tracer:
    """The copy has no say in any verdict. If it fails on an input, that input has not been traced."""

    def __init__(self, built: BuiltTarget, marked: Marked, reached: set[int]) -> None:
        """It adds to `reached` each mark that an input sets."""
        self.blocks, self._name = marked.blocks, marked.program.name
        self._reached = reached
        self._unreached = {block.mark for block in marked.blocks} - reached
        with marked.marks.open("r+b") as file:
            self._marks = mmap.mmap(file.fileno(), 0)
        alone = built.with_solvers(marked.program)
        alone.validators, alone.checker = [], None
        self._judge = Judge(alone)
        self._judge.solvers[self._name].renews_hosts = False

    def close(self) -> None:
        self._judge.close()
        self._marks.close()

    def trace(self, inputs: Sequence[bytes]) -> tuple[int, list[bytes]]:
        """How many of the inputs ran to their end, and those that were the first to reach something."""
        passed, new = self._run(inputs)
        novel = self._first_to_reach(inputs, new)
        self._accept(new)
        return passed, novel

    def _first_to_reach(self, inputs: Sequence[bytes], new: set[int]) -> list[bytes]:
        if not new or len(inputs) == 1:
            self._accept(new)
            return list(inputs) if new else []
        first, second = inputs[: len(inputs) // 2], inputs[len(inputs) // 2 :]
        novel = self._first_to_reach(first, self._run(first)[1])
        return novel + self._first_to_reach(second, new & self._unreached)

    def _accept(self, marks: set[int]) -> None:
        self._reached |= marks
        self._unreached -= marks

    def _run(self, inputs: Sequence[bytes]) -> tuple[int, set[int]]:
        done = 0
        while done < len(inputs):
            checked = self._judge.check(inputs[done:], [self._name], ONLY_THE_SOLVER)
            done += checked.passed
            if checked.failure or not checked.passed:
                break
        new = set(filter(self._marks.__getitem__, self._unreached))
        for mark in new:
            self._marks[mark] = 0
        return done, new
