"""The jobs on one known input: shrink it, or replay a finding."""

import time
from dataclasses import replace
from pathlib import Path

from harness.findings.candidates import judge_again
from harness.findings.shrink import explained
from harness.jobs.outcome import Outcome
from harness.jobs.settler import Settler, describe_broken
from harness.judging.checked import FRESH
from harness.model.errors import DuipaiError
from harness.model.failure import Doubt, Failure, Origin, Role
from harness.model.finding import Finding
from harness.model.target import as_typed
from harness.model.verdict import Verdict
from harness.search.loop import require_roles
from harness.search.pool import WorkerPool
from harness.targets.flags import Flags
from harness.targets.settings import overrides_for
from harness.targets.workspace import stored_tests

FLAKY_TRIES, FLAKY_SECONDS = 200, 3.0


def _count_one(pool: WorkerPool, outcome: Outcome, started: float) -> None:
    outcome.seconds = time.monotonic() - started
    outcome.tally.count_one()
    outcome.notes += pool.built.skipped
    for error in pool.built.build_errors:
        outcome.add_error(error)


def shrink_input(pool: WorkerPool, pasted: bytes, answer: bytes | None, settler: Settler) -> None:
    built, text, started = pool.built, as_typed(pasted), time.monotonic()
    require_roles(built)
    if built.problem:
        text = built.problem.canonical(text)
    failures = {name: pool.judge_once(name, (text, answer)) for name in built.able(text)}
    if not failures:
        raise DuipaiError("the input is beyond the sizes that the solutions declare")
    _count_one(pool, settler.outcome, started)
    for name, failure in failures.items():
        if failure is None:
            settler.outcome.agreed.append(name)
        elif failure.role is Role.SOLVER:
            settler.settle(
                pool, replace(failure, origin=Origin("pasted", answer_given=answer is not None)), pasted
            )
        else:
            raise DuipaiError(describe_broken(built, failure, settler.settings.reports))


def with_todays_answer(finding: Finding) -> Failure:
    """The sample that gave the expected output may have been mended since."""
    target, failure = finding.target, finding.failure
    if not failure.origin.answer_given:
        return failure
    tests = stored_tests(target.folder) if target.folder else target.tests
    stored = dict(
        test.read() for test in tests if test.input.is_file() and test.answer and test.answer.is_file()
    )
    return replace(failure, expected=stored.get(failure.input, failure.expected))


def as_of_today(finding: Finding, flags: Flags, here: Path) -> Finding:
    """A saved finding with the target that replays it: no generator, and today's settings and answer."""
    target = finding.target
    workspace = [target.folder.parent.parent] if target.folder else []
    languages = target.languages | overrides_for(*workspace, here, *(spec.home for spec in target.solvers))
    target = flags.apply(replace(target, generators=(), validators=(), languages=languages))
    return replace(
        finding, target=replace(target, solvers=target.solvers[:1]), failure=with_todays_answer(finding)
    )


def replay(pool: WorkerPool, finding: Finding, reports: Path) -> Outcome:
    """Run a finding on today's sources. If it still fails, the outcome holds it with today's failure."""
    built, started, before = pool.built, time.monotonic(), finding.failure
    solver = before.program if before.program in built.solvers else next(iter(built.solvers))
    # An input that is beyond the reference is saved without one.
    has_reference = bool(finding.target.reference)
    options = replace(FRESH, runs_reference=has_reference)
    is_judged = bool(has_reference or built.checker or built.interactor or before.origin.answer_given)

    def attempt(doubt: Doubt | None) -> Failure | None:
        like = replace(before, program=solver, doubt=doubt)
        return pool.call(lambda worker: judge_again(worker, like, before.input, options)).result()

    needs_variant = before.doubt is Doubt.WARM_ONLY or (before.doubt is Doubt.UNDEFINED and built.sanitizable)
    failure, tries = attempt(None if before.doubt in (Doubt.WARM_ONLY, Doubt.UNDEFINED) else before.doubt), 1
    if failure is None and needs_variant:
        failure = attempt(before.doubt)
    if (
        failure
        and failure.role is Role.CHECKER
        and not (has_reference or before.verdict is Verdict.WRONG_ANSWER)
    ):
        failure, is_judged = None, False  # it needs an answer
    if before.verdict is Verdict.FLAKY:  # one pass proves little
        while failure is None and tries < FLAKY_TRIES and time.monotonic() - started < FLAKY_SECONDS:
            failure, tries = attempt(before.doubt), tries + 1
        if failure and failure.role is Role.SOLVER and tries > 1:
            failure = failure.as_flaky()
    outcome = Outcome(built.target.name)
    _count_one(pool, outcome, started)
    if failure is None:
        outcome.agreed.append(solver)
        if tries > 1:
            outcome.notes.append(f"It was flaky, and has now passed {tries} runs in a row.")
        if not is_judged:
            outcome.notes.append("It keeps to the limits; there is no reference to check its answer.")
    elif failure.role is Role.SOLVER:
        if failure.doubt is Doubt.UNSTATED_LIMIT and built.rules.time_limit_stated:
            failure = replace(failure, doubt=None)
        outcome.add(
            explained(pool, replace(finding, failure=failure, command=built.solvers[solver].shell_command()))
        )
    else:
        outcome.add_error(describe_broken(built, failure, reports))
    return outcome
