"""What every job is given, whom it tells, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from harness.model.defaults import DEFAULT_SHRINK_SECONDS
from harness.model.finding import Finding
from harness.model.standing import Mark, Standing, Status
from harness.search.tally import Tally

if TYPE_CHECKING:
    from harness.model.target import Target
    from harness.search.loop import Search
    from harness.shrinking.loop import Shrink

INTERRUPTED_EXIT_CODE = 130


@dataclass(frozen=True)
class Settings:
    reports: Path
    here: Path
    jobs: int
    shrink_seconds: float = DEFAULT_SHRINK_SECONDS


class Observer:
    """Told how a job is going. A method may raise to stop it."""

    def building(self, target: "Target") -> None:
        pass

    def searching(self, search: "Search") -> None:
        pass

    def shrinking(self, solver: str, shrink: "Shrink") -> None:
        pass

    def measuring(self, problem: str, what: str) -> None:
        pass

    def found(self, finding: Finding) -> None:
        """A finding or a lead. It is already on disk, unless the disk has failed."""

    def finished(self, outcome: "Outcome") -> None:
        pass


@dataclass
class Outcome:
    """Of one target."""

    name: str
    findings: list[Finding] = field(default_factory=list)
    leads: list[Finding] = field(default_factory=list)
    error: str | None = None
    interrupted: bool = False
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0.0
    seed: int | None = None
    agreed: list[str] = field(default_factory=list)  # the solvers that did not fail
    exhausted: str = ""
    sizes: dict[int, str] = field(default_factory=dict)  # what each level that was reached means
    notes: list[str] = field(default_factory=list)
    untested: list[str] = field(default_factory=list)  # sizes, values and lines that no case reached
    marks: list[Mark] = field(default_factory=list)  # of the stored tests
    standings: list[Standing] = field(default_factory=list)

    @property
    def survived(self) -> list[str]:
        return [each.solver for each in self.standings if each.status is Status.SURVIVED]

    @property
    def status(self) -> str:
        if self.findings or (self.survived and not self.error):
            return "failed"
        return "error" if self.error or self.interrupted else "agreed"

    def add(self, finding: Finding) -> None:
        (self.leads if finding.is_lead else self.findings).append(finding)

    def add_error(self, error: str | None) -> None:
        self.error = "\n".join(dict.fromkeys(filter(None, [self.error, error]))) or None


@dataclass(frozen=True)
class Result:
    """Of all the targets of one command."""

    outcomes: Sequence[Outcome]
    strict: bool = False  # a lead counts as a finding does

    @property
    def findings(self) -> list[Finding]:
        return [finding for outcome in self.outcomes for finding in outcome.findings]

    @property
    def leads(self) -> list[Finding]:
        return [lead for outcome in self.outcomes for lead in outcome.leads]

    @property
    def cases(self) -> int:
        return sum(outcome.tally.cases for outcome in self.outcomes)

    @property
    def status(self) -> str:
        """One of agreed, failed and error."""
        if any(each.status == "failed" for each in self.outcomes) or (self.strict and self.leads):
            return "failed"
        return "error" if any(outcome.status == "error" for outcome in self.outcomes) else "agreed"

    @property
    def message(self) -> str:
        """What kept anything from being checked."""
        alone = len(self.outcomes) == 1
        errors = [
            each.error if alone else f"{each.name}: {each.error}" for each in self.outcomes if each.error
        ]
        if any(outcome.interrupted for outcome in self.outcomes):
            errors.append("interrupted")
        return "\n".join(errors)

    @property
    def exit_code(self) -> int:
        if any(outcome.interrupted for outcome in self.outcomes):
            return INTERRUPTED_EXIT_CODE
        return {"agreed": 0, "failed": 1, "error": 2}[self.status]
