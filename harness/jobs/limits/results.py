"""What measuring limits gives."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from harness.jobs.limits.growth import Growth
from harness.jobs.outcome import Outcome
from harness.model.failure import Failure
from harness.model.rules import Rules
from harness.model.verdict import Verdict


@dataclass(frozen=True)
class Point:
    """One fresh run. If it broke a limit, its figures are those at which it was stopped."""

    size: int
    seconds: float
    megabytes: float
    family: str
    verdict: Verdict | None = None
    on_curve: bool = True


class LimitsStatus(StrEnum):
    """How a solver did, when not with a verdict."""

    PASSED = "passed"
    DISPUTED = "disputed"  # it disagrees with another solver, and nothing can say which is right
    NOT_CLAIMED = "not-claimed"
    NOT_REACHED = "not-reached"


@dataclass
class SolverRuns:
    """One solver's way up the sizes."""

    name: str
    claim: dict[str, int] = field(default_factory=dict)
    points: list[Point] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    disputed: list[bytes] = field(default_factory=list)  # inputs
    complete: bool = False  # it ran on everything that it claims
    checked_size: int | None = None  # the largest at which something vouched for its answer
    growth: Growth = field(default_factory=Growth)
    slowest: Point | None = None
    slowest_input: bytes = field(default=b"", repr=False)
    slowest_path: Path | None = None
    subtasks: dict[str, LimitsStatus | Verdict] = field(default_factory=dict)
    score: int = 0

    @property
    def standing(self) -> LimitsStatus | Verdict:
        if self.failures:
            return self.failures[0].verdict
        return (
            LimitsStatus.DISPUTED
            if self.disputed
            else LimitsStatus.PASSED
            if self.complete
            else LimitsStatus.NOT_REACHED
        )


@dataclass
class LimitsResult:
    outcome: Outcome
    solvers: dict[str, SolverRuns] = field(default_factory=dict)  # by solver
    reference: SolverRuns | None = None  # within the sizes that the format declares for it
    rules: Rules = field(default_factory=Rules)
    size_name: str = "size"
    subtasks: dict[str, tuple[int, dict[str, int]]] = field(default_factory=dict)  # score and bounds

    @property
    def curves(self) -> dict[str, list[Point]]:
        return {
            name: sorted(runs.points, key=lambda point: point.size) for name, runs in self.solvers.items()
        }

    @property
    def complete(self) -> bool:
        """Whether every solver either reached its largest size or failed on the way."""
        return bool(self.solvers) and all(runs.complete or runs.failures for runs in self.solvers.values())
