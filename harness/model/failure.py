"""One program going wrong on one input."""

from dataclasses import dataclass
from enum import StrEnum

from harness.model.run import Run
from harness.model.verdict import Verdict


class Role(StrEnum):
    SOLVER = "solution"
    REFERENCE = "reference"
    GENERATOR = "generator"
    CHECKER = "checker"
    VALIDATOR = "validator"
    INTERACTOR = "interactor"


@dataclass(frozen=True)
class Failure:
    role: Role  # only a solver's failure is a finding; any other means that the test itself is broken
    program: str
    verdict: Verdict
    cause: str
    input: bytes
    run: Run
    expected: bytes | None = None
    comment: str = ""  # the checker's message, or a hint
    dialogue: bytes = b""  # of an interactive problem: lines that start with "> " (solver) or "< "

    def is_like(self, other: "Failure") -> bool:
        """Whether both are the same kind of failure, so that one may stand for the other."""
        if (self.role, self.program, self.verdict) != (other.role, other.program, other.verdict):
            return False
        return self.verdict is not Verdict.RUNTIME_ERROR or self.cause == other.cause
