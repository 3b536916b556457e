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
from harness.jobs.nightly.turns import NightObserver, NightSettings, NoCluster, Turns
from harness.jobs.run import Outcome, Settings
from harness.model.errors import DuipaiError
from harness.model.target import Target
from harness.search.loop import Budget
from harness.targets.choosing import Flags, TargetChoice

LIMITS_SHARE, LIMITS_LEAST, LIMITS_MOST = 0.08, 0.5, 120.0
SANITIZER_SHARE, SANITIZER_LEAST, SANITIZER_TURN = 0.03, 0.2, 3.0
NIGHT_FAULTS = (StoreError, NoCluster)


@dataclass
class NightResult:
    night: int
    outcomes: list[Outcome] = field(default_factory=list)  # each with its open findings, new or not
    bugs: list[FindingGroup] = field(default_factory=list)  # those that are open, or were closed tonight
    error: str = ""
    interrupted: bool = False


def run_night(
    choices: Sequence[TargetChoice],
    flags: Flags,
    orders: NightSettings,
    store: Store,
    observer: NightObserver,
) -> NightResult:
    slots = _slots(choices, store.problems(), orders.settings)
    with closing(FingerprintFile()) as fingerprints:
        return _Night(slots, flags, orders, store, fingerprints, observer).run()


def _slots(
    choices: Sequence[TargetChoice], rows: dict[str, ProblemRow], settings: Settings
) -> list[NightProblem]:
    taken, slots = Counter(choice.name for choice in choices), list[NightProblem]()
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
        if any(slot.name == name for slot in slots):
            name = f"{name} ({len(slots) + 1})"
        target = target and replace(target, name=name)
        row = rows.get(name, ProblemRow(name))
        changed = target is not None and _has_changed(target, row, settings.here)
        outcome = Outcome(name, error=error)
        slots.append(
            NightProblem(name, [name, choice.name], target, outcome, row, changed, is_done=target is None)
        )
    return slots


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
    def __init__(
        self,
        slots: list[NightProblem],
        flags: Flags,
        orders: NightSettings,
        store: Store,
        fingerprints: FingerprintFile,
        observer: NightObserver,
    ) -> None:
        self._slots, self._flags, self._orders = slots, flags, orders
        self._store, self._observer, self._settings = store, observer, orders.settings
        self._id = store.begin_night(orders.seed, (slot.name for slot in slots))
        self._ledger = Ledger(store, self._settings.reports, self._settings.here, self._id)
        self._turns = Turns(orders, self._id, store, self._ledger, fingerprints, observer)
        self._seconds = orders.budget.seconds or float("inf")
        self._started = time.monotonic()

    @property
    def _left(self) -> float:
        return self._seconds + self._turns.building_seconds - (time.monotonic() - self._started)

    def run(self) -> NightResult:
        morning = NightResult(self._id)
        try:
            self._observer.began()
            self._replay()
            self._search()
        except KeyboardInterrupt:
            morning.interrupted = True
        except (*NIGHT_FAULTS, OSError) as error:
            morning.error = str(error)
        self._observer.closing()
        self._close(morning)
        return morning

    def _replay(self) -> None:
        self._ledger.tidy()
        for entry in sorted(self._ledger.entries(), key=lambda entry: entry.row.state is not State.OPEN):
            slot = self._owner(entry)
            if slot or replay.has_lost_its_solver(entry):
                self._observer.starting(entry.folder.name, "replaying")
                replay.recheck(
                    entry, slot.target if slot else None, self._flags, self._ledger, self._settings
                )
        # The time goes to searching, however many findings there were; only a long night can spare some.
        self._started = min(time.monotonic(), self._started + schedule.LONGEST_TURN)

    def _owner(self, entry: LedgerEntry) -> NightProblem | None:
        target = entry.finding.target
        named = [slot for slot in self._slots if slot.owns(target)]
        solver = identity(target.solvers[0])
        same = (slot for slot in named if slot.target and solver in map(identity, slot.target.solvers))
        return next(same, named[0] if named else None)

    def _search(self) -> None:
        slots = self._slots
        for slot in slots:
            if slot.is_done:
                self._turns.record(slot)
        declared = [slot for slot in slots if slot.target and slot.target.declaration]
        for_limits = LIMITS_SHARE * self._seconds if declared and self._orders.budget.cases is None else 0.0
        for_limits *= for_limits >= LIMITS_LEAST
        for slot in schedule.first_round([slot for slot in slots if not slot.is_done]):
            if self._orders.budget.seconds is None:
                self._turn(slot, self._seconds, self._seconds)
                continue
            # What earlier problems overran is not taken from this one.
            fair = schedule.due(slot, slots, self._seconds - for_limits - sum(each.spent for each in slots))
            least = (self._seconds - for_limits) / len(slots) / (2 * schedule.CHANGED_WEIGHT)
            seconds = schedule.first_turn(max(least, fair * (1 - SANITIZER_SHARE)))
            self._turn(slot, seconds, seconds)
        self._measure(declared, for_limits)
        while self._orders.budget.seconds and (turn := schedule.next_turn(slots, self._left)):
            slot, seconds = turn
            self._turn(slot, seconds, max(seconds, schedule.due(slot, slots, self._left)))

    def _turn(self, slot: NightProblem, seconds: float, owed: float) -> None:
        with self._minding(slot):
            before = slot.outcome.seconds
            self._turns.search(slot, seconds, owed)
            slot.spent += max(slot.outcome.seconds - before, 0)
            if slot.sanitizable - slot.resting and not slot.outcome.error:
                self._sanitize(slot)

    def _sanitize(self, slot: NightProblem) -> None:
        cases = self._orders.budget.cases
        owed = SANITIZER_SHARE * slot.spent - slot.sanitized_seconds
        if cases is not None and slot.turns == 1:
            seconds = self._orders.budget.seconds and max(SANITIZER_LEAST, SANITIZER_SHARE * self._seconds)
            self._turns.sanitize(slot, Budget(seconds, max(1, cases // 10)))
        elif slot.turns == 1 or (cases is None and SANITIZER_TURN <= owed <= self._left):
            self._turns.sanitize(slot, Budget(max(SANITIZER_LEAST, owed)))

    def _measure(self, slots: Sequence[NightProblem], seconds: float) -> None:
        """As many problems as the time allows: the changed ones, then those measured longest ago."""
        floor, least = self._left - seconds, min(seconds, LIMITS_MOST) / 4
        for slot in sorted(slots, key=lambda slot: (not slot.changed, slot.row.measured)):
            if not seconds or self._left - floor < least:
                return
            if not slot.outcome.error:
                with self._minding(slot):
                    self._turns.measure(slot, min(LIMITS_MOST, self._left - floor))

    @contextmanager
    def _minding(self, slot: NightProblem) -> Iterator[None]:
        """A problem that breaks is reported, and the night goes on without it."""
        try:
            yield
        except NIGHT_FAULTS:
            raise
        except (DuipaiError, OSError) as error:
            slot.outcome.error, slot.is_done = str(error), True
        except Exception as error:  # one problem must not cost the others their night
            slot.outcome.error, slot.is_done = f"internal error: {error!r}", True
        self._turns.record(slot)
        self._observer.progressed()

    def _close(self, morning: NightResult) -> None:
        try:
            for slot in self._slots if morning.interrupted or morning.error else ():
                self._turns.record(slot)
            ending = "interrupted" if morning.interrupted else "finished"
            self._store.end_night(self._id, ending, morning.error)
        except StoreError as error:
            morning.error = morning.error or str(error)
        entries = self._ledger.entries([name for slot in self._slots for name in slot.aliases])
        morning.bugs = as_groups(
            entry
            for entry in entries
            if (self._owner(entry) if entry.row.state is State.OPEN else entry.row.night == self._id)
        )
        for slot in self._slots:
            outcome = slot.outcome
            outcome.seed, outcome.interrupted = (
                self._orders.seed,
                morning.interrupted and not outcome.tally.cases,
            )
            outcome.findings = [
                bug.finding
                for bug in morning.bugs
                if bug.first.state is State.OPEN and self._owner(bug.entries[0]) is slot
            ]
            saved = {finding.id for finding in outcome.findings}
            unsaved = (each for each in self._turns.unsaved if each.id not in saved)
            outcome.findings += [each for each in unsaved if each.target.name == slot.name]
            if not (outcome.tally.cases or outcome.error or outcome.findings or morning.interrupted):
                outcome.error = "the night ended before it was checked"
            morning.outcomes.append(outcome)
        morning.error = "\n".join(filter(None, [morning.error, *self._ledger.unreadable.values()]))
