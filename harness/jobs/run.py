"""The three jobs on one target, each giving an outcome: search, shrink an input, replay a finding."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from harness.findings import folder as findings
from harness.findings.shrink import DEFAULT_SHRINK_SECONDS, INTERRUPTED, reduce, unshrunk, with_hint
from harness.judging import sanitizer
from harness.judging.built import OWN_GENERATOR, BuiltTarget
from harness.judging.confirm import flaky
from harness.judging.judge import FRESH, RunOptions
from harness.model.errors import DuipaiError
from harness.model.failure import Failure, Role
from harness.model.finding import Finding
from harness.model.verdict import Verdict
from harness.search.batch import Found
from harness.search.interrupts import held_back
from harness.search.loop import Budget, Search, require_roles
from harness.search.plan import Case
from harness.search.pool import Executor, WorkerPool
from harness.search.tally import Tally
from harness.shrinking.loop import Shrink
from harness.targets.choosing import Flags, overrides_for
from harness.targets.workspace import as_typed

REPLAYED_FINDINGS = 50
FLAKY_TRIES, FLAKY_SECONDS = 200, 3.0
STDERR_LINES = 12


@dataclass(frozen=True)
class Settings:
    reports: Path
    here: Path
    jobs: int
    shrink_seconds: float = DEFAULT_SHRINK_SECONDS


@dataclass
class Outcome:
    name: str
    findings: list[Finding] = field(default_factory=list)
    error: str | None = None
    interrupted: bool = False
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0.0
    seed: int | None = None
    agreed: list[str] = field(default_factory=list)  # the solvers that did not fail
    exhausted: str = ""
    sizes: dict[int, str] = field(default_factory=dict)  # what each level that was reached means
    notes: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        if self.findings:
            return "failed"
        return "error" if self.error or self.interrupted else "agreed"


class Observer:
    """Told how a job is going. A method may raise to stop it."""

    def searching(self, hunt: Search) -> None:
        pass

    def shrinking(self, solver: str, shrink: Shrink) -> None:
        pass

    def measuring(self, problem: str, what: str) -> None:
        pass


def search(
    pool: WorkerPool,
    settings: Settings,
    budget: Budget,
    seed: int,
    observer: Observer,
    saved: Sequence[Case] | None = None,
    executor: Executor | None = None,
) -> Outcome:
    """By default a declared problem tries its saved findings first. Loose files have no format to vet any."""
    built = pool.built
    if saved is None:
        earlier = (
            findings.of_problem(built.target.name, settings.reports, settings.here) if built.problem else ()
        )
        saved = [findings.as_case(each.finding) for each in islice(earlier, REPLAYED_FINDINGS)]
    hunt = Search(built, executor or pool, seed, budget, list(dict.fromkeys(saved)))
    interrupted = False
    try:
        hunt.run(on_progress=observer.searching)
    except KeyboardInterrupt:
        interrupted = True
    outcome = summarise(hunt, settings, interrupted)
    for name in filter(hunt.found.__contains__, built.solvers):
        settle(pool, hunt.found[name], settings, observer, outcome)
    return outcome


def summarise(hunt: Search, settings: Settings, interrupted: bool = False) -> Outcome:
    """A hunt's outcome, without its findings."""
    built, tally = hunt.built, hunt.tally
    outcome = Outcome(built.target.name, [], None, interrupted, tally, hunt.seconds, hunt.seed)
    if hunt.broken:
        outcome.error = describe_broken(built, hunt.broken, settings.reports)
    elif hunt.solvers and not interrupted:
        outcome.error = hunt.why_untrustworthy()
    if not outcome.error:
        outcome.agreed, outcome.exhausted = hunt.solvers, hunt.plan.exhausted
    if built.problem:
        levels = {level for family in tally.families.values() for level in family.by_level}
        outcome.sizes = {level: built.problem.describe(level) for level in sorted(levels)}
    outcome.notes += [f"Skipped: {reason}." for reason in built.skipped]
    for name in hunt.distrusted:
        outcome.notes.append(
            f"{name} acts differently when run warm, so the search began again with it run slower."
        )
    if outcome.agreed:
        outcome.notes += tally.doubts()
    return outcome


def settle(
    pool: WorkerPool,
    found: Found,
    settings: Settings,
    observer: Observer,
    outcome: Outcome,
    original: bytes | None = None,
) -> None:
    """Shrink a failure, save it, and add it to the outcome."""
    name = found.failure.program
    if outcome.interrupted:
        finding = replace(unshrunk(pool.built, found), shrink_stopped=INTERRUPTED)
    else:
        finding = reduce(
            pool, found, settings.shrink_seconds, lambda shrink: observer.shrinking(name, shrink)
        )
    outcome.interrupted |= finding.shrink_stopped == INTERRUPTED
    keep(pool, replace(finding, original=original or finding.original), settings, outcome)


def keep(
    pool: WorkerPool, finding: Finding, settings: Settings, outcome: Outcome, also: Sequence[Path] = ()
) -> None:
    """Save a finding with its sources and any others, and add it to the outcome."""
    files = [*pool.built.files_behind(finding.failure.program), *also]
    try:
        with held_back():
            finding = findings.save(finding, files, settings.reports, settings.here)
    except KeyboardInterrupt:
        outcome.interrupted = True
    except DuipaiError as error:  # it is still shown
        outcome.error = str(error)
    outcome.findings.append(finding)


def describe_broken(built: BuiltTarget, broken: Found, reports: Path) -> str:
    failure = broken.failure
    cause = failure.cause or "its answer differs from the known one"
    lines = [f"the {failure.role} {failure.program} failed: {cause}"]
    if failure.role is Role.VALIDATOR and failure.run.status > 0:
        spec = (
            f"the generator {built.generators[broken.family].name}" if broken.seed is not None else "the user"
        )
        lines = [f"the validator {failure.program} rejects an input from {spec} ({cause})"]
    if failure.role is Role.GENERATOR:
        lines[0] += f" (seed {broken.seed})"
        if failure.verdict in (Verdict.TIMEOUT, Verdict.OUTPUT_LIMIT, Verdict.MEMORY_LIMIT):
            lines.append(
                f'Its first argument is a seed. If it wants a size, pass --gen "{failure.program} 10".'
            )
    program = next(program for program in built.programs if program.name == failure.program)
    said = (
        sanitizer.report(failure.run.stderr, program)
        or failure.comment
        or failure.run.stderr.decode(errors="replace")
    )
    lines += [line[:200] for line in said.strip().splitlines()[-STDERR_LINES:]]
    if failure.input:
        if len(failure.input) < 200:
            lines += ["Input:", failure.input.decode(errors="replace").rstrip()]
        lines.append(f"The input is kept in {findings.keep_input(built.target.name, failure, reports)}")
    return "\n".join(lines)


def judge_once(pool: WorkerPool, solver: str, case: Case, pace: RunOptions = FRESH) -> Failure | None:
    """One input in fresh processes."""
    text, answer = case
    answers = None if answer is None else [answer]
    return pool.call(lambda worker: worker.judge.check([text], [solver], pace, answers)).result().failure


def _one_case(built: BuiltTarget, started: float) -> Outcome:
    outcome = Outcome(built.target.name, seconds=time.monotonic() - started)
    outcome.tally.count_one()
    outcome.notes += [f"Skipped: {reason}." for reason in built.skipped]
    return outcome


def shrink_input(
    pool: WorkerPool, pasted: bytes, answer: bytes | None, settings: Settings, observer: Observer
) -> Outcome:
    built, text, started = pool.built, as_typed(pasted), time.monotonic()
    require_roles(built)
    if built.problem:
        built.problem.validate(text)
        text = built.problem.canonical(text)
    able = [
        name for name, bounds in built.bounds.items() if not built.problem or built.problem.fits(text, bounds)
    ]
    if not able:
        raise DuipaiError("the input is beyond the sizes that the solutions declare")
    failures = {name: judge_once(pool, name, (text, answer)) for name in able}
    outcome = _one_case(built, started)
    for name, failure in failures.items():
        if failure is None:
            outcome.agreed.append(name)
        elif failure.role is Role.SOLVER:
            settle(
                pool,
                Found(failure, OWN_GENERATOR, answer_given=answer is not None),
                settings,
                observer,
                outcome,
                pasted,
            )
        else:
            raise DuipaiError(describe_broken(built, Found(failure), settings.reports))
    return outcome


def on_todays_rules(finding: Finding, flags: Flags, here: Path) -> Finding:
    """A saved finding with the target that replays it: no generator, and today's language settings."""
    target = finding.target
    homes = [spec.home for spec in target.solvers]
    folders = [*([target.folder.parent.parent] if target.folder else []), here, *homes]
    languages = target.languages | overrides_for(*folders)
    target = flags.apply(replace(target, generator=None, validator=None, languages=languages))
    return replace(finding, target=replace(target, solvers=target.solvers[:1]))


def replay(pool: WorkerPool, finding: Finding, reports: Path) -> Outcome:
    """Run a finding on today's sources. If it still fails, the outcome holds it with today's failure."""
    built, started, saved = pool.built, time.monotonic(), finding.target
    # `limits` saves inputs that are beyond the reference without one.
    pace = replace(FRESH, runs_reference=bool(saved.reference))
    judged = bool(saved.reference or built.checker or built.interactor or finding.answer_given)
    solver = (
        finding.failure.program if finding.failure.program in built.solvers else next(iter(built.solvers))
    )
    case = findings.as_case(finding)
    failure = judge_once(pool, solver, case, pace)
    tries, was_wrong = 1, finding.failure.verdict is Verdict.WRONG_ANSWER
    if failure and failure.role is Role.CHECKER and not (saved.reference or was_wrong):
        failure, judged = None, False  # it needs an answer
    if finding.failure.verdict is Verdict.FLAKY:  # one pass proves little
        while failure is None and tries < FLAKY_TRIES and time.monotonic() - started < FLAKY_SECONDS:
            failure, tries = judge_once(pool, solver, case, pace), tries + 1
        if failure and failure.role is Role.SOLVER and tries > 1:
            failure = flaky(failure)
    outcome = _one_case(built, started)
    if failure is None:
        outcome.agreed.append(solver)
        outcome.notes += [f"It was flaky, and has now passed {tries} runs in a row."] * (tries > 1)
        outcome.notes += ["It keeps to the limits; there is no reference to check its answer."] * (not judged)
    elif failure.role is Role.SOLVER:
        explanation, command = sanitizer.explain(built, failure), built.solvers[solver].shell_command()
        today = replace(finding, failure=with_hint(built, failure), explanation=explanation, command=command)
        outcome.findings.append(today)
    else:
        outcome.error = describe_broken(built, Found(failure), reports)
    return outcome
