"""What the store holds, as plain data. Times are seconds since the epoch."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple, Self

from harness.findings.folder import portable
from harness.jobs.outcome import Outcome
from harness.model.standing import Standing, Status

KEPT_ANSWERS = 8
CATCHES = {Status.CAUGHT: "caught by a stored test", Status.CAUGHT_BY_SEARCH: "caught only by the search"}


@dataclass(frozen=True)
class NightRow:
    id: int
    started: float
    updated: float
    seed: int
    ending: str  # "finished" or "interrupted"; empty while it runs, and after a kill
    error: str  # a fault of the whole night, not of one problem


@dataclass(frozen=True)
class FamilyCoverage:
    cases: int
    new: int
    answers: dict[str, int]  # the commonest
    sizes: dict[str, int]  # cases for each size level, by the level's description


@dataclass(frozen=True)
class SolutionRow:
    """One solver of a package."""

    name: str
    filed_under: list[str]  # verdicts; none if it is filed as accepted
    status: Status
    verdict: str = ""  # the one that was seen
    input: str = ""  # the path of the input on which it was seen

    @classmethod
    def of(cls, standing: Standing, here: Path) -> Self:
        path = portable(standing.input, here) if standing.input else ""
        return cls(standing.solver, list(standing.expected), standing.status, standing.verdict or "", path)

    @property
    def happened(self) -> str:
        return CATCHES.get(self.status, self.status)

    @property
    def filed_as(self) -> str:
        return " or ".join(self.filed_under) or "accepted"


@dataclass(frozen=True)
class Coverage:
    families: dict[str, FamilyCoverage] = field(default_factory=dict)
    levels: list[str] = field(default_factory=list)  # the size levels that were reached, smallest first
    solvers: dict[str, int] = field(default_factory=dict)  # cases for each
    sanitized: int = 0  # cases run under the sanitizers, besides the others
    exhausted: str = ""
    notes: list[str] = field(default_factory=list)
    untested: list[str] = field(default_factory=list)
    solutions: list[SolutionRow] = field(default_factory=list)

    @classmethod
    def of(cls, outcome: Outcome, here: Path) -> Self:
        families = {}
        for name, family in outcome.tally.families.items():
            sizes: dict[str, int] = {}
            for level, cases in family.by_level.items():
                if level in outcome.sizes:  # a search that broke off has not described its latest levels
                    size = outcome.sizes[level]
                    sizes[size] = sizes.get(size, 0) + cases
            answers = dict((+family.answers).most_common(KEPT_ANSWERS))
            families[name] = FamilyCoverage(family.cases, family.new, answers, sizes)
        return cls(
            families,
            levels=list(dict.fromkeys(outcome.sizes.values())),
            solvers=dict(outcome.tally.solver_cases),
            sanitized=outcome.tally.sanitized,
            exhausted=outcome.exhausted,
            notes=outcome.notes,
            untested=outcome.untested,
            solutions=[SolutionRow.of(standing, here) for standing in outcome.standings],
        )

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        families = {name: FamilyCoverage(**family) for name, family in saved["families"].items()}
        solutions = [
            SolutionRow(**row | {"status": Status(row["status"])}) for row in saved.get("solutions", [])
        ]
        return replace(cls(**saved), families=families, solutions=solutions)


@dataclass(frozen=True)
class ResultRow:
    """One problem on one night."""

    night: int
    problem: str
    cases: int = 0
    distinct: int = 0
    seconds: float = 0.0
    failing: int = 0  # open findings
    error: str = ""
    coverage: Coverage = field(default_factory=Coverage)
    leads: int = 0  # open ones


class Totals(NamedTuple):
    """What is kept of a result once its details are dropped."""

    cases: int
    distinct: int
    failing: int
    leads: int
    is_broken: bool


@dataclass(frozen=True)
class Timings:
    """The latest result of `limits` for one problem."""

    size_name: str
    time_limit: float
    curves: dict[str, list[tuple[int, float, float]]]  # by solver: size, seconds, megabytes
    complete: bool  # whether there was time to reach the largest sizes
    night: int | None = None  # version 1 recorded neither this nor the sources
    sources: dict[str, str | None] = field(default_factory=dict)  # the digests of what was measured


@dataclass(frozen=True)
class ProblemRow:
    name: str
    sources: dict[str, str | None] = field(default_factory=dict)  # digests, when it was last searched
    searched: float = 0.0
    measured: float = 0.0
    timings: Timings | None = None


class State(StrEnum):
    OPEN = "open"
    FIXED = "fixed"
    RETIRED = "retired"  # it cannot be replayed any more


@dataclass(frozen=True)
class FindingRow:
    """What is known about a finding's folder, beyond what the folder says."""

    folder: str
    stamp: str  # the digest of its record, which shows when `run` has saved it again
    state: State
    since: float
    night: int | None  # on which it got this state; None until a night has seen it
    repeats: int = 0  # how often the search has met the same bug again
    note: str = ""
