"""How solvers did on stored tests, and against the verdicts that they are filed under."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from harness.model.verdict import Verdict


@dataclass(frozen=True)
class Mark:
    """One solver on one stored test."""

    solver: str
    test: str
    group: str
    verdict: Verdict | None
    seconds: float
    is_judged: bool = True  # if not, nothing says what the right output is

    @property
    def word(self) -> str:
        return self.verdict or ("accepted" if self.is_judged else "unjudged")


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    CAUGHT = "caught"  # meant to be wrong, and a stored test shows it
    CAUGHT_BY_SEARCH = "caught-by-search"  # only an input that the tests lack shows it
    SURVIVED = "survived"


@dataclass(frozen=True)
class Standing:
    solver: str
    expected: tuple[Verdict, ...]  # empty for a solver that is meant to be right
    status: Status
    verdict: Verdict | None = None  # the one by which it failed or was caught
    input: Path | None = None
