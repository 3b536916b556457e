"""A night from start to end: replay, a first look at every problem, limits, then turns until morning."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.findings import folder as findings
from harness.jobs.nightly import names, replay, schedule
from harness.jobs.nightly.fingerprints import FingerprintFile
from harness.jobs.nightly.ledger import FindingGroup, Ledger, LedgerEntry, as_groups, identity
from harness.jobs.nightly.rows import ProblemRow, State
from harness.jobs.nightly.schedule import NightProblem
from harness.jobs.nightly.store import Store, StoreError
from harness.jobs.nightly.turns import NightObserver, NoCluster, Turns
from harness.jobs.outcome import Outcome, Settings
from harness.jobs.run import SearchRequest
from harness.model.errors import DuipaiError
from harness.model.target import Target
from harness.targets.choosing import Flags, TargetChoice

LIMITS_SHARE, LIMITS_LEAST, LIMITS_MOST = 0.08, 0.5, 120.0
NIGHT_FAULTS = (StoreError, NoCluster)


@dataclass
class NightResult:
    night: int
    outcomes: list[Outcome] = field(default_factory=list)  # each with its open findings, new or not
    groups: list[FindingGroup] = field(default_factory=list)  # those that are open, or were closed tonight
    error: str = ""
    interrupted: bool = False


def run_night(
    choices: Sequence[TargetChoice],
    flags: Flags,
    request: SearchRequest,
    store: Store,
    observer: NightObserver,
) -> NightResult:
    problems = _problems(choices, store.problems(), request.settings)
    with closing(FingerprintFile()) as fingerprints:
        night = store.begin_night(request.seed, (problem.name for problem in problems))
        ledger = Ledger(store, request.settings.reports, request.settings.here, night)
        return _Night(problems, flags, store, Turns(request, store, ledger, fingerprints, observer)).run()


def _problems(
    choices: Sequence[TargetChoice], rows: dict[str, ProblemRow], settings: Settings
) -> list[NightProblem]:
    taken, problems = Counter(choice.name for choice in choices), list[NightProblem]()
    for choice in choices:
        name, target, error = choice.name, None, None
        try:
            target = choice.load()
        except (DuipaiError, OSError) as fault:
            error = str(fault)
        if target and target.solvers:
            long_name = names.long_names(target, settings.here)[0]
            if taken[name] > 1 or long_name in rows or _has_namesake(target, settings):
                name = long_name
        if any(problem.name == name for problem in problems):
            name = f"{name} ({len(problems) + 1})"
        target = target and replace(target, name=name)
        row = rows.get(name, ProblemRow(name))
        changed = target is not None and _has_changed(target, row, settings.here)
        outcome = Outcome(name, error=error)
        problems.append(
            NightProblem(name, [name, choice.name], target, outcome, row, changed, is_done=target is None)
        )
    return problems


def _has_namesake(target: Target, settings: Settings) -> bool:
    """Whether another problem, which is still there, has findings under this one's name."""
    return any(
        not (saved.copied or names.is_same_problem(target, saved.finding.target))
        for saved in findings.of_problem(target.name, settings.reports, settings.here)
    )


def _has_changed(target: Target, row: ProblemRow, here: Path) -> bool:
    if any(s.path and findings.portable(s.path, here) not in row.sources for s in target.solvers):
        return True
    return any(findings.digest(findings.under(here, name)) != digest for name, digest in row.sources.items())


class _Night:
    def __init__(self, problems: list[NightProblem], flags: Flags, store: Store, turns: Turns) -> None:
        request = self._request = turns.request
        self._problems, self._flags, self._store, self._turns = problems, flags, store, turns
        self._observer, self._settings, self._ledger = turns.observer, request.settings, turns.ledger
        assert turns.ledger.night
        self._id = turns.ledger.night
        self._seconds = request.budget.seconds or float("inf")
        self._started = time.monotonic()

    @property
    def _left(self) -> float:
        return self._seconds + self._turns.building_seconds - (time.monotonic() - self._started)

    def run(self) -> NightResult:
        result = NightResult(self._id)
        try:
            self._observer.began()
            self._replay()
            self._search()
        except KeyboardInterrupt:
            result.interrupted = True
        except (*NIGHT_FAULTS, OSError) as error:
            result.error = str(error)
        self._observer.closing()
        self._close(result)
        return result

    def _replay(self) -> None:
        self._ledger.tidy()
        for entry in sorted(self._ledger.entries(), key=lambda entry: entry.row.state is not State.OPEN):
            problem = self._owner(entry)
            if problem or replay.has_lost_its_solver(entry):
                self._observer.starting(entry.folder.name, "replaying")
                replay.recheck(
                    entry, problem.target if problem else None, self._flags, self._ledger, self._settings
                )
        # The time goes to searching, however many findings there were; only a long night can spare some.
        self._started = min(time.monotonic(), self._started + schedule.LONGEST_TURN)

    def _owner(self, entry: LedgerEntry) -> NightProblem | None:
        target = entry.finding.target
        named = [problem for problem in self._problems if problem.owns(target)]
        solver = identity(target.solvers[0])
        same = (
            problem for problem in named if problem.target and solver in map(identity, problem.target.solvers)
        )
        return next(same, named[0] if named else None)

    def _search(self) -> None:
        problems = self._problems
        for problem in problems:
            if problem.is_done:
                self._turns.record(problem)
        declared = [problem for problem in problems if problem.target and problem.target.declaration]
        for_limits = LIMITS_SHARE * self._seconds if declared and self._request.budget.cases is None else 0.0
        if for_limits < LIMITS_LEAST:
            for_limits = 0
        for problem in schedule.first_round([problem for problem in problems if not problem.is_done]):
            if self._request.budget.seconds is None:
                self._turn(problem, self._seconds, self._seconds)
                continue
            # What earlier problems overran is not taken from this one.
            fair = schedule.due(
                problem, problems, self._seconds - for_limits - sum(each.spent for each in problems)
            )
            least = (self._seconds - for_limits) / len(problems) / (2 * schedule.CHANGED_WEIGHT)
            seconds = schedule.first_turn(max(least, fair))
            self._turn(problem, seconds, seconds)
        self._measure(declared, for_limits)
        while self._request.budget.seconds and (turn := schedule.next_turn(problems, self._left)):
            problem, seconds = turn
            self._turn(problem, seconds, max(seconds, schedule.due(problem, problems, self._left)))

    def _turn(self, problem: NightProblem, seconds: float, owed: float) -> None:
        with self._minding(problem):
            before = problem.outcome.seconds
            self._turns.search(problem, seconds, owed)
            problem.spent += max(problem.outcome.seconds - before, 0)

    def _measure(self, problems: Sequence[NightProblem], seconds: float) -> None:
        """As many problems as the time allows: the changed ones, then those measured longest ago."""
        floor, least = self._left - seconds, min(seconds, LIMITS_MOST) / 4
        for problem in sorted(problems, key=lambda problem: (not problem.changed, problem.row.measured)):
            if not seconds or self._left - floor < least:
                return
            if not problem.outcome.error:
                with self._minding(problem):
                    self._turns.measure(problem, min(LIMITS_MOST, self._left - floor))

    @contextmanager
    def _minding(self, problem: NightProblem) -> Iterator[None]:
        """A problem that breaks is reported, and the night goes on without it."""
        try:
            yield
        except NIGHT_FAULTS:
            raise
        except (DuipaiError, OSError) as error:
            problem.outcome.error, problem.is_done = str(error), True
        except Exception as error:  # one problem must not cost the others their night
            problem.outcome.error, problem.is_done = f"internal error: {error!r}", True
        self._turns.record(problem)
        self._observer.progressed()

    def _close(self, result: NightResult) -> None:
        try:
            if result.interrupted or result.error:
                for problem in self._problems:
                    self._turns.record(problem)
            ending = "interrupted" if result.interrupted else "finished"
            self._store.end_night(self._id, ending, result.error)
        except StoreError as error:
            result.error = result.error or str(error)
        entries = self._ledger.entries([name for problem in self._problems for name in problem.aliases])
        result.groups = as_groups(
            entry
            for entry in entries
            if (self._owner(entry) if entry.row.state is State.OPEN else entry.row.night == self._id)
        )
        for problem in self._problems:
            outcome = problem.outcome
            outcome.seed, outcome.interrupted = (
                self._request.seed,
                result.interrupted and not outcome.tally.cases,
            )
            own = [
                group.finding
                for group in result.groups
                if group.first.state is State.OPEN and self._owner(group.entries[0]) is problem
            ]
            saved = {finding.id for finding in own}
            own += [
                each
                for each in self._turns.unsaved
                if each.id not in saved and each.target.name == problem.name
            ]
            outcome.findings, outcome.leads = [], []
            for finding in own:
                outcome.add(finding)
            if not (outcome.tally.cases or outcome.error or outcome.findings or result.interrupted):
                outcome.error = "the night ended before it was checked"
            result.outcomes.append(outcome)
        result.error = "\n".join(filter(None, [result.error, *self._ledger.unreadable.values()]))
