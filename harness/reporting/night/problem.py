"""What the reports say about one problem."""

from dataclasses import dataclass
from pathlib import Path

from harness.findings.folder import digest, under
from harness.jobs.nightly.rows import NightRow, ProblemRow, ResultRow, Timings
from harness.reporting.night.evidence import Evidence
from harness.reporting.night.history import Stretch
from harness.reporting.night.times import night_name

UNCHECKED = "The night ended before this problem was checked."
DISMISSED = "It failed on this night. The finding has since been deleted or closed, so check it again."
NEVER_MEASURED = "No night has measured its time and memory at large sizes."


@dataclass(frozen=True)
class Measurement:
    timings: Timings
    night: NightRow | None  # None if it is not on record
    changed: list[str]  # the sources that are no longer what was measured

    @classmethod
    def of(cls, row: ProblemRow, nights: dict[int, NightRow], here: Path) -> "Measurement | None":
        timings = row.timings
        if timings is None:
            return None
        if timings.night is None:
            return cls(timings, None, [])
        # A report may be made away from the sources. The latest search then says what they are.
        changed = [
            name
            for name in timings.sources | row.sources
            if (digest(under(here, name)) or row.sources.get(name)) != timings.sources.get(name)
        ]
        return cls(timings, nights.get(timings.night), changed)

    @property
    def when(self) -> str:
        return night_name(self.night) if self.night else "an earlier night"

    @property
    def caveat(self) -> str:
        if self.changed:
            return (
                f"Time and memory at large sizes were last measured on {self.when}, "
                f"and {', '.join(self.changed)} changed after that."
            )
        if self.timings.night is None:
            return f"Time and memory were measured on {self.when}, and the sources may have changed since."
        return "" if self.timings.complete else "Time ran out before the largest sizes were measured."


@dataclass(frozen=True)
class ProblemFacts:
    result: ResultRow  # its latest
    night: NightRow  # of that result
    is_tonights: bool
    findings: list[Evidence]  # the open ones
    leads: list[Evidence]
    measurement: Measurement | None
    history: list[Stretch]

    @property
    def name(self) -> str:
        return self.result.problem

    @property
    def error(self) -> str:
        """Why tonight says nothing, or not everything, about it."""
        if not self.is_tonights:
            return ""
        if self.result.failing > len(self.findings):
            return self.result.error or DISMISSED
        return self.result.error or ("" if self.result.cases or self.result.failing else UNCHECKED)

    @property
    def status(self) -> str:
        if self.findings:
            return "failed"
        if self.error:
            return "broken" if self.result.error else "unchecked"
        if self.leads:
            return "lead"
        return "agreed" if self.is_tonights else "not run"

    @property
    def untested(self) -> list[str]:
        measured = self.measurement.caveat if self.measurement else NEVER_MEASURED
        return list(filter(None, [*self.result.coverage.untested, measured]))
