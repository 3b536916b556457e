"""The start of a night: each saved finding is run again on today's sources, and gets its state."""

from dataclasses import replace
from pathlib import Path

from harness.findings import folder as findings
from harness.jobs import one_input
from harness.jobs.nightly.ledger import Ledger, LedgerEntry, identity
from harness.jobs.nightly.rows import State
from harness.jobs.nightly.store import StoreError
from harness.jobs.outcome import Settings
from harness.model.errors import DuipaiError, InvalidInput
from harness.model.failure import Doubt, Role
from harness.model.finding import Finding
from harness.model.spec import ProgramSpec
from harness.model.target import Target
from harness.model.verdict import Verdict
from harness.search.pool import WorkerPool
from harness.targets.choosing import Flags

KEPT_PROGRAMS = ("reference", "checker", "interactor")


def has_lost_its_solver(entry: LedgerEntry) -> bool:
    return _is_gone(entry.finding.target.solvers[0], entry)


def _is_gone(spec: ProgramSpec, entry: LedgerEntry) -> bool:
    """The finding's own copy does not count: it would fail for ever."""
    path = spec.path
    return path is not None and (path.is_relative_to(entry.folder.absolute()) or not path.exists())


def recheck(
    entry: LedgerEntry, today: Target | None, flags: Flags, ledger: Ledger, settings: Settings
) -> None:
    """A finding that cannot be run keeps its state: only a pass closes it."""
    if has_lost_its_solver(entry):
        if entry.row.state is State.OPEN:
            ledger.mark(entry, State.RETIRED, "Its solver's file is gone.")
        return
    try:
        finding = _for_today(entry, today, flags, settings.here)
        with WorkerPool(finding.target, 1) as pool:
            state, note = _judge(pool, entry, finding, ledger, settings)
    except StoreError:
        raise
    except DuipaiError as error:
        state, note = entry.row.state, f"It could not be run again: {error}"
    ledger.mark(entry, state, note)


def _for_today(entry: LedgerEntry, today: Target | None, flags: Flags, here: Path) -> Finding:
    """As `repro` would run it, unless the problem itself has since been judged in another way."""
    finding, saved = entry.finding, entry.saved
    programs = {role: spec for role, spec in flags.programs.items() if role in KEPT_PROGRAMS}
    finding = one_input.as_of_today(finding, Flags(programs, flags.rules), here)
    target = finding.target
    is_tonights = today is not None and identity(target.solvers[0]) in map(identity, today.solvers)
    if today is None or not (is_tonights or (today.declaration and today.declaration == target.declaration)):
        return finding
    declaration = target.declaration
    if saved.copied or (declaration and findings.portable(declaration, here) in saved.changed):
        rules = replace(today.rules, sanitize=target.rules.sanitize)
        target = replace(target, rules=rules, checker=today.checker, interactor=today.interactor)
    if target.reference and _is_gone(target.reference, entry):
        target = replace(target, reference=today.reference)
    return replace(finding, target=replace(target, validators=today.validators))


def _judge(
    pool: WorkerPool, entry: LedgerEntry, finding: Finding, ledger: Ledger, settings: Settings
) -> tuple[State, str]:
    built, before = pool.built, finding.failure
    solver = next(iter(built.solvers))
    try:
        if built.problem and not built.problem.fits(before.input, built.bounds[solver]):
            return State.RETIRED, "Its input is now beyond the sizes that the solver declares."
    except InvalidInput as error:
        return State.RETIRED, f"Its input no longer follows the format: {error}"
    if built.validators:
        failure = pool.judge_once(solver, finding.case)
        if failure and failure.role is Role.VALIDATOR and failure.run.status > 0:
            return State.RETIRED, "The validator rejects its input."
    outcome = one_input.replay(pool, finding, settings.reports)
    if outcome.error:
        raise DuipaiError(outcome.error)
    is_edited = bool(entry.saved.changed) or not built.solvers[solver].files
    for today in outcome.findings + outcome.leads:
        if is_edited or not today.failure.is_like(before):  # so the report shows today's output
            ledger.save(today, built.files)
        return State.OPEN, "It had been fixed, and is back." if entry.row.state is State.FIXED else ""
    if is_edited:
        return State.FIXED, ""
    if before.verdict is Verdict.FLAKY or before.doubt is Doubt.WARM_ONLY:
        return entry.row.state, "It passed this time, but it is flaky and no source has changed."
    return State.FIXED, "It passes, although no source has changed."
