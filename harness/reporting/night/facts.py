"""What all three reports say, gathered once from the store and the findings' folders."""

from collections import Counter
from dataclasses import dataclass

from harness.jobs.nightly.ledger import Ledger, as_groups
from harness.jobs.nightly.names import long_names
from harness.jobs.nightly.rows import NightRow
from harness.jobs.nightly.store import Store
from harness.jobs.outcome import Settings
from harness.model.target import Target
from harness.reporting.night import history
from harness.reporting.night.evidence import Evidence
from harness.reporting.night.history import Stretch
from harness.reporting.night.problem import Measurement, ProblemFacts
from harness.reporting.night.times import duration, moment
from harness.reporting.text import count_of


@dataclass(frozen=True)
class Facts:
    history: list[Stretch]  # a night at a time, the oldest first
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
    def news(self) -> list[Evidence]:
        """Everything that is open or was closed tonight, with what has changed first."""
        everything = self.findings + self.closed_tonight + self.leads
        return sorted(everything, key=lambda each: each.standing == "still failing")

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
        if self.troubles or self.broken or not self.cases or self.ending != "finished":
            return "broken"
        return "lead" if self.leads else "agreed"

    @property
    def headline(self) -> str:
        standings = Counter(each.standing for each in self.findings + self.closed_tonight)
        broken = sum(bool(problem.result.error) for problem in self.broken)
        new, old = standings["new"], standings["still failing"]
        faults = {
            count_of(new, "new finding"): new,
            f"{old if new else count_of(old, 'finding')} still failing": old,
            count_of(broken, "broken problem"): broken,
        }
        others = {
            f"{count_of(len(self.leads), 'lead')} to check": len(self.leads),
            f"{standings['fixed']:,} fixed": standings["fixed"],
        }
        opening = [part for part, number in faults.items() if number] or [self._faultless()]
        return ", ".join(opening + [part for part, number in others.items() if number])

    def _faultless(self) -> str:
        if self.status == "broken":
            return "No open finding, but the check is incomplete" if self.cases else "Nothing was checked"
        if self.status == "lead":
            return "No finding"
        agreed = sum(problem.is_tonights for problem in self.problems)
        if agreed < len(self.problems):
            return f"{count_of(agreed, 'problem')} agreed"
        return "All agreed" if agreed == 1 else f"All {agreed:,} problems agreed"

    @property
    def subtitle(self) -> str:
        if not self.tonight:
            return "No night is on record in this folder."
        searched = sum(problem.is_tonights and problem.result.cases > 0 for problem in self.problems)
        left_out = sum(not problem.is_tonights for problem in self.problems)
        return (
            f"{count_of(self.cases, 'case')} over {count_of(searched, 'problem')} "
            f"in {duration(self.seconds)} of search"
            + (f"; {count_of(left_out, 'other problem')} not run." if left_out else ".")
        )

    @property
    def dateline(self) -> str:
        return "; ".join(
            f"night {each.id} · {moment(each.started)} · seed {each.seed}" for each in self.tonight
        )


def gather(store: Store, settings: Settings, trouble: str = "") -> Facts:
    results, totals = store.results(), store.totals()
    nights = store.nights()  # last, so that it has any night that another run has just begun
    tonight = [night for night in nights if night is nights[-1] or night.updated > nights[-1].started]
    ids = [night.id for night in tonight]
    ledger = Ledger(store, settings.reports, settings.here)
    groups = sorted(as_groups(ledger.entries()), key=lambda group: -group.first.since)
    rows, by_id = store.problems(), {night.id: night for night in nights}

    def problem_of(target: Target) -> str:
        return next((name for name in long_names(target, settings.here) if name in totals), target.name)

    evidence = [Evidence(group, group.standing(ids), problem_of(group.finding.target)) for group in groups]
    still_open = [each for each in evidence if each.is_open]
    findings = [each for each in still_open if not each.finding.is_lead]
    findings.sort(key=lambda each: (each.standing != "new", each.problem, each.finding.failure.program))
    leads = [each for each in still_open if each.finding.is_lead]

    # Of two runs at once, the one that saw a problem break speaks for it; or else the one that did more.
    results.sort(key=lambda row: (1, bool(row.error), row.cases) if row.night in ids else (0, 0, row.night))
    problems = [
        ProblemFacts(
            result,
            by_id[result.night],
            result.night in ids,
            [each for each in findings if each.problem == name],
            [each for each in leads if each.problem == name],
            Measurement.of(rows[name], by_id, settings.here) if name in rows else None,
            history.of_problem(nights, totals[name]),
        )
        for name, result in {result.problem: result for result in results}.items()
    ]
    problems.sort(key=lambda problem: (history.STATUS_ORDER.index(problem.status), problem.name))
    return Facts(
        history.of_all(nights, [problem.history for problem in problems]),
        tonight,
        problems,
        findings,
        leads,
        [each for each in evidence if not each.is_open],
        list(filter(None, [trouble, *(night.error for night in tonight), *ledger.unreadable.values()])),
        sum(result.cases for result in results if result.night in ids),
        sum(result.seconds for result in results if result.night in ids),
    )
