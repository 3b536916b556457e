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
GET_A_REFERENCE = "add a file named brute, or pass --brute FILE; anyone's accepted solution will do"


def _count_one(pool: WorkerPool, outcome: Outcome, started: float) -> None:
    outcome.seconds = time.monotonic() - started
    outcome.tally.count_one()
    outcome.notes = list(dict.fromkeys([*outcome.notes, *pool.built.target.guesses, *pool.built.skipped]))
    for error in pool.built.build_errors:
        outcome.add_error(error)


def shrink_input(pool: WorkerPool, pasted: bytes, answer: bytes | None, settler: Settler) -> None:
    """With an answer, it does without a brute force as far as it can."""
    built, text, started = pool.built, as_typed(pasted), time.monotonic()
    if answer is None or not built.solvers:
        require_roles(built)
    if built.problem:
        text = built.problem.canonical(text)
    failures = {name: pool.judge_once(name, (text, answer)) for name in built.able(text)}
    if not failures:
        raise DuipaiError("the input is beyond the sizes that the solutions declare")
    outcome = settler.outcome
    _count_one(pool, outcome, started)
    for name, failure in failures.items():
        if failure is None:
            outcome.agreed.append(name)
        else:
            _settle(
                pool,
                replace(failure, origin=Origin("pasted", answer_given=answer is not None)),
                settler,
                pasted,
            )
    if not built.can_judge and any(each.failure.verdict is Verdict.WRONG_ANSWER for each in outcome.findings):
        outcome.notes.append(
            f"It was not shrunk, as nothing knows the answer to a smaller input: {GET_A_REFERENCE}."
        )


def try_samples(pool: WorkerPool, settler: Settler) -> None:
    """All that a search can do with no brute force. Passing is no agreement, so it ends in an error."""
    built, outcome, started = pool.built, settler.outcome, time.monotonic()
    passing = list(built.solvers)
    for test in built.target.tests:
        case = test.read()
        origin = Origin(test.group, test=str(test.answer or ""), answer_given=case[1] is not None)
        for name in [name for name in built.able(case[0]) if name in passing]:
            if failure := pool.judge_once(name, case):
                passing.remove(name)
                _settle(pool, replace(failure, origin=origin), settler)
        _count_one(pool, outcome, started)
        if not passing:
            outcome.notes.append(
                f"If several answers are right, add a checker. To search further, {GET_A_REFERENCE}."
            )
            return
    answered = sum(test.answer is not None for test in built.target.tests)
    outcome.add_error(
        f"{', '.join(passing)} passes the samples ({answered} with an answer), but there is no brute force "
        f"to search further with: {GET_A_REFERENCE}"
    )


def _settle(pool: WorkerPool, failure: Failure, settler: Settler, original: bytes | None = None) -> None:
    if failure.role is not Role.SOLVER:
        raise DuipaiError(describe_broken(pool.built, failure, settler.settings.reports))
    settler.settle(pool, failure, original)


def with_todays_answer(finding: Finding) -> Failure:
    """The sample that gave the expected output may have been mended since."""
    target, failure = finding.target, finding.failure
    if not failure.origin.answer_given:
        return failure
    tests = stored_tests(target.folder) if target.folder else target.tests
    stored = dict(
        test.read() for test in tests if test.input.is_file() and test.answer and test.answer.is_file()
    )
    return replace(failure, expected=stored.get(failure.input) or failure.expected)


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
