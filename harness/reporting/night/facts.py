"""What all three reports say, gathered once from the store and the findings' folders."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from harness.jobs.nightly.ledger import Ledger, as_groups
from harness.jobs.nightly.names import long_names
from harness.jobs.nightly.rows import NightRow, ResultRow, State, Timings
from harness.jobs.nightly.store import Store, TrendPoint
from harness.jobs.outcome import Settings
from harness.model.target import Target
from harness.reporting.night.evidence import Evidence
from harness.reporting.text import count_of

STATUS_ORDER = ("failed", "broken", "unchecked", "agreed", "not run")
UNCHECKED = "The night ended before this problem was checked."
DISMISSED = "It failed on this night. The finding has since been deleted or closed, so check it again."


@dataclass(frozen=True)
class ProblemFacts:
    result: ResultRow  # its latest
    is_tonights: bool
    findings: list[Evidence]  # the open ones
    timings: Timings | None
    trend: list[TrendPoint]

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
        if not self.is_tonights:
            return "not run"
        return "broken" if self.result.error else "unchecked" if self.error else "agreed"


@dataclass(frozen=True)
class Facts:
    nights: list[NightRow]
    tonight: list[NightRow]  # the latest night, and any that ran at the same time
    problems: list[ProblemFacts]  # the worst first
    findings: list[Evidence]  # open; the new ones first
    leads: list[Evidence]  # open
    closed: list[Evidence]  # the latest first
    troubles: list[str]  # that belong to no one problem
    cases: int
    seconds: float

    @property
    def broken(self) -> list[ProblemFacts]:
        return [problem for problem in self.problems if problem.error]

    @property
    def closed_tonight(self) -> list[Evidence]:
        return [
            each for each in self.closed if each.group.first.night in {night.id for night in self.tonight}
        ]

    @property
    def ending(self) -> str:
        """One of finished, interrupted and unfinished."""
        endings = {night.ending or "unfinished" for night in self.tonight}
        return next((ending for ending in ("unfinished", "interrupted") if ending in endings), "finished")

    @property
    def caveat(self) -> str:
        return {
            "unfinished": "The night has not ended: it is still running, or was killed.",
            "interrupted": "The night was interrupted before its time was up.",
        }.get(self.ending, "")

    @property
    def status(self) -> str:
        if self.findings:
            return "failed"
        is_whole = self.cases and self.ending == "finished" and not self.troubles
        statuses = {problem.status for problem in self.problems}
        return "agreed" if is_whole and statuses <= {"agreed", "not run"} else "broken"

    @property
    def headline(self) -> str:
        standings = Counter(each.standing for each in self.findings)
        statuses = Counter(problem.status for problem in self.problems)
        if self.status == "agreed" and self.leads:
            return f"No finding, but {count_of(len(self.leads), 'lead')} to check"
        if self.status == "agreed":
            number = statuses["agreed"]
            return "All agreed" if number == 1 else f"All {number:,} problems agreed"
        broken = sum(bool(problem.result.error) for problem in self.broken)
        new, old = standings["new"], standings["still failing"]
        parts = {
            count_of(new, "new finding"): new,
            f"{old if new else count_of(old, 'finding')} still failing": old,
            count_of(broken, "broken problem"): broken,
        }
        if said := ", ".join(part for part, number in parts.items() if number):
            return said
        return "No open finding, but the check is incomplete" if self.cases else "Nothing was checked"

    @property
    def subtitle(self) -> str:
        if not self.tonight:
            return "No night is on record in this folder."
        searched = sum(problem.is_tonights and problem.result.cases > 0 for problem in self.problems)
        return (
            f"{count_of(self.cases, 'case')} over {count_of(searched, 'problem')} "
            f"in {duration(self.seconds)} of search."
        )

    @property
    def dateline(self) -> str:
        return "; ".join(
            f"night {each.id} · {moment(each.started)} · seed {each.seed}" for each in self.tonight
        )


def gather(store: Store, settings: Settings, trouble: str = "") -> Facts:
    nights = store.nights()
    tonight = [night for night in nights if night is nights[-1] or night.updated > nights[-1].started]
    ids = [night.id for night in tonight]
    ledger = Ledger(store, settings.reports, settings.here)
    groups = sorted(as_groups(ledger.entries()), key=lambda group: -group.first.since)
    rows, trends = store.problems(), store.trends()

    def problem_of(target: Target) -> str:
        return next((name for name in long_names(target, settings.here) if name in trends), target.name)

    evidence = [Evidence(group, group.standing(ids), problem_of(group.finding.target)) for group in groups]
    still_open = [each for each in evidence if each.group.first.state is State.OPEN]
    findings = [each for each in still_open if not each.finding.is_lead]
    findings.sort(key=lambda each: (each.standing != "new", each.problem, each.finding.failure.program))

    results = store.results()
    # Of two runs at once, the one that saw a problem break speaks for it; or else the one that did more.
    results.sort(key=lambda row: (1, bool(row.error), row.cases) if row.night in ids else (0, 0, row.night))
    problems = [
        ProblemFacts(
            result,
            result.night in ids,
            [each for each in findings if each.problem == name],
            rows[name].timings if name in rows else None,
            trends[name],
        )
        for name, result in {result.problem: result for result in results}.items()
    ]
    problems.sort(key=lambda problem: (STATUS_ORDER.index(problem.status), problem.name))
    return Facts(
        nights,
        tonight,
        problems,
        findings,
        [each for each in still_open if each.finding.is_lead],
        [each for each in evidence if each.group.first.state is not State.OPEN],
        list(filter(None, [trouble, *(night.error for night in tonight), *ledger.unreadable.values()])),
        sum(result.cases for result in results if result.night in ids),
        sum(result.seconds for result in results if result.night in ids),
    )


def moment(time: float) -> str:
    return datetime.fromtimestamp(time).astimezone().strftime("%a %d %b %Y, %H:%M %Z")


def day(time: float) -> str:
    return datetime.fromtimestamp(time).strftime("%d %b %Y")


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.1f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
