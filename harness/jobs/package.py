"""What a search of a package adds: the stored tests before it, and the solutions' standings after."""

from dataclasses import replace

from harness.jobs.settler import Settler
from harness.jobs.test.job import test_target
from harness.judging.checked import FRESH
from harness.model.arguments import has_ranges
from harness.model.failure import Failure, Origin, Role
from harness.model.spec import ProgramSpec
from harness.model.standing import Status
from harness.model.target import Target
from harness.model.verdict import Verdict
from harness.search.pool import WorkerPool


def after_stored_tests(target: Target, settler: Settler) -> Target | None:
    """What is left to search: the solutions that the stored tests do not fail. None if nothing is."""
    listed, outcome = target.tests, settler.outcome
    target = test_target(target, settler, lazy=True)
    pairs = zip(listed, target.tests, strict=True)
    sizes = {test.made_by.path: made.input.stat().st_size for test, made in pairs if test.made_by}
    generators = sorted(target.generators, key=lambda g: (not has_ranges(g.arguments), sizes.get(g.path, 0)))
    target = replace(target, generators=tuple(generators))  # those that print the least start first
    failed = {finding.failure.program for finding in outcome.findings}
    left = {each.solver for each in outcome.standings if each.status in (Status.PASSED, Status.SURVIVED)}
    solvers = tuple(spec for spec in target.solvers if spec.name in left - failed)
    if not target.validators:  # then no small inputs are sure to come
        solvers = tuple(spec for spec in solvers if not spec.may_be_slow)
    if outcome.interrupted or not solvers:
        return None
    if target.reference is None:
        outcome.notes.append(
            "Only the stored tests were run: a search needs an accepted solution, or --brute."
        )
        return None
    if solvers == (target.reference,):
        outcome.notes.append(f"No other solution is left to compare {target.reference.name} with.")
    return replace(target, solvers=solvers, guesses=tuple(outcome.notes))  # a search writes the notes anew


def settle_in_package(pool: WorkerPool, failure: Failure, settler: Settler) -> bool:
    """The reference is only one accepted solution, so the fault may be its own.

    Returns whether the solver needs no more searching.
    """
    target, reference = pool.built.target, pool.built.target.reference
    if reference is None or reference not in target.solvers:
        return _settle(pool, failure, settler)
    others = [spec for spec in target.solvers if not spec.expected and spec != reference]
    witness = next((spec for spec in others if spec.is_accepted), None)
    if failure.program != reference.name and (witness := _outvoting(pool, failure, others)) is None:
        return _settle(pool, failure, settler)
    if any(each.failure.program == reference.name for each in settler.outcome.findings):
        return True
    with WorkerPool(
        replace(target, solvers=(reference,), reference=witness, generators=()), pool.jobs
    ) as swapped:
        if failure.program != reference.name:
            own = swapped.judge_once(reference.name, (failure.input, None))
            if own is None or own.role is not Role.SOLVER:
                return _settle(pool, failure, settler)
            failure = replace(own, origin=failure.origin)
        return _settle(swapped, replace(failure, origin=Origin(failure.origin.family)), settler)


def _outvoting(pool: WorkerPool, failure: Failure, others: list[ProgramSpec]) -> ProgramSpec | None:
    """One of the right solutions that give this output, if more do than side with the reference."""
    if failure.verdict is not Verdict.WRONG_ANSWER or failure.doubt:
        return None
    name, text = failure.program, failure.input

    def passing(answer: bytes | None) -> list[ProgramSpec]:
        options = replace(FRESH, solver_cutoff=pool.built.rules.time_limit)
        return [spec for spec in others if not pool.judge_once(spec.name, (text, answer), options)]

    loyal = passing(failure.expected)
    rebels = [spec for spec in passing(failure.run.output) if spec not in loyal]
    return (
        next((spec for spec in rebels if spec.name != name), None) if len(rebels) > len(loyal) + 1 else None
    )


def _settle(pool: WorkerPool, failure: Failure, settler: Settler) -> bool:
    (spec,) = pool.built.target.only(failure.program).solvers
    if failure.verdict is Verdict.TIMEOUT and spec.expected:  # a smaller input would be a worse test
        failure = replace(failure, origin=replace(failure.origin, is_large=True))
    finding = settler.settle(pool, failure)
    if finding.is_lead:
        return False
    verdict, standings = finding.failure.verdict, settler.outcome.standings
    status = Status.SURVIVED if spec.expected else Status.FAILED
    if verdict in spec.expected:
        status = Status.CAUGHT_BY_SEARCH
    saved = finding.folder and finding.folder / "input.txt"
    for at, standing in enumerate(standings):
        if standing.solver == spec.name:
            standings[at] = replace(standing, status=status, verdict=verdict, input=saved)
    return True
