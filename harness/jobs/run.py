"""`run`: search each target, and shrink and save each failure as soon as it is confirmed."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice

from harness.findings import folder
from harness.findings.single_case import single_case
from harness.jobs.each_target import on_each_target
from harness.jobs.one_input import try_samples
from harness.jobs.outcome import Observer, Outcome, Settings
from harness.jobs.package import after_stored_tests, settle_in_package
from harness.jobs.settler import Settler, describe_broken
from harness.judging.built import INPUT_MAKER
from harness.model.defaults import DEFAULT_SEARCH_SECONDS
from harness.model.target import Target
from harness.programs.folder import may_use_files
from harness.search.cluster.executor import executor_for
from harness.search.loop import Search
from harness.search.pool import WorkerPool
from harness.search.tally import ENOUGH_TO_JUDGE
from harness.sources.source import Budget, SearchSetup
from harness.targets.choosing import TargetChoice

LEAST_SECONDS_EACH = 1.0
REPLAYED_FINDINGS = 50
FEWEST_TRUSTED_CASES = 3


def new_seed() -> int:
    return int.from_bytes(os.urandom(4)) >> 1


@dataclass(frozen=True)
class SearchRequest:
    settings: Settings
    budget: Budget = field(default_factory=Budget)  # seconds in all, and cases for each target
    seed: int = field(default_factory=new_seed)
    plain: bool = False
    scheduler: str | None = None


def run(choices: Sequence[TargetChoice], request: SearchRequest, observer: Observer) -> list[Outcome]:
    seconds, cases = request.budget.seconds, request.budget.cases
    if seconds is None and cases is None:
        seconds = max(DEFAULT_SEARCH_SECONDS, LEAST_SECONDS_EACH * len(choices))
    budget = Budget(seconds and seconds / len(choices), cases)

    def search(target: Target, settler: Settler) -> None:
        if left := after_stored_tests(target, settler) if target.package else target:
            with WorkerPool(left, request.settings.jobs) as pool:
                search_target(pool, request, budget, settler)

    return on_each_target(choices, request.settings, observer, search, request.seed)


def search_target(pool: WorkerPool, request: SearchRequest, budget: Budget, settler: Settler) -> None:
    """A declared problem tries its saved findings first. Loose files have no format to vet any."""
    built, settings, saved = pool.built, request.settings, []
    if built.solvers and built.target.tests and not built.can_judge:
        try_samples(pool, settler)
        return
    if built.problem:
        earlier = islice(
            folder.of_problem(built.target.name, settings.reports, settings.here), REPLAYED_FINDINGS
        )
        saved = list(dict.fromkeys(each.finding.case for each in earlier if not each.finding.is_lead))
    with executor_for(request.scheduler, pool) as executor:
        search = Search(SearchSetup(built, request.seed, budget, saved, request.plain), executor)
        search_and_settle(search, pool, settler)


def search_and_settle(search: Search, pool: WorkerPool, settler: Settler, end: float | None = None) -> None:
    """Search up to `end`, or the budget's, and bring the settler's outcome up to date."""
    outcome = settler.outcome
    try:
        while not outcome.interrupted and (failures := search.run(end, settler.observer.searching)):
            for failure in failures:
                if pool.built.target.package:
                    if settle_in_package(pool, failure, settler):
                        search.failed.add(failure.program)
                    continue
                finding = settler.settle(pool, failure)
                if failure.doubt and not finding.is_lead:
                    search.failed.add(failure.program)  # the shrunk input fails beyond doubt
                if not outcome.interrupted and (alone := single_case(pool, finding)):
                    settler.settle(pool, alone)
    except KeyboardInterrupt:
        outcome.interrupted = True
        for failure in search.take_news():
            settler.settle(pool, failure)
    except BaseException:  # the count is kept, but it is not for us to judge
        outcome.tally, outcome.seconds = search.tally, search.seconds
        search.study.close()
        raise
    with closing(search.study):
        _summarise(search, outcome, settler.settings)


def _summarise(search: Search, outcome: Outcome, settings: Settings) -> None:
    built, tally = search.built, search.tally
    outcome.tally, outcome.seconds = tally, search.seconds
    faults = {failure.program: failure for failure in reversed(search.broken)}
    for error in (
        *built.build_errors,
        *(describe_broken(built, f, settings.reports) for f in faults.values()),
    ):
        outcome.add_error(error)
    untrustworthy = None if search.is_over or outcome.interrupted else _why_untrustworthy(search)
    outcome.add_error(untrustworthy)
    if not (search.is_over or untrustworthy):
        failed = {finding.failure.program for finding in outcome.findings}
        outcome.agreed = [name for name in search.solvers if name not in failed]
        outcome.exhausted = (search.tiny and search.tiny.claim) or outcome.exhausted
    is_green = outcome.agreed and not (outcome.interrupted or search.is_over or untrustworthy)
    outcome.untested = search.study.untested(outcome.agreed) if is_green else []
    if built.problem:
        levels = {level for family in tally.families.values() for level in family.by_level}
        outcome.sizes = {level: built.problem.describe(level) for level in sorted(levels)}
    outcome.notes = [*built.target.guesses, *built.skipped] + [
        f"{name} acts differently when run warm, so the search began again with it run slower."
        for name in search.distrusted
    ]
    for source in search.sources:
        if source.goes_first or not search.is_over:  # what the samples showed bears on a finding too
            outcome.notes += source.notes
    if not search.is_over:
        outcome.notes += tally.doubts()


def _why_untrustworthy(search: Search) -> str | None:
    """Why agreement so far would mean nothing, if it would not."""
    built, tally = search.built, search.tally
    solving = list(filter(None, (built.reference, *built.solvers.values())))
    names = " and ".join(program.name for program in solving)
    if search.is_fruitless:
        judging = built.reference or built.checker or built.interactor
        return (
            f"no input that was made could be judged: a validator rejected it, or {judging and judging.name} "
            "failed or was too slow on it; pass --gen"
        )
    if untried := [name for name in search.owed_cases if not tally.solver_cases[name]]:
        return f"{', '.join(untried)} ran on no case"
    if not tally.saw_input:
        return (
            f"the generator {built.generator(next(iter(built.generators), INPUT_MAKER)).name} printed nothing"
        )
    if not tally.saw_output:
        return f"{names} printed nothing in {tally.cases:,} cases, so nothing was compared"
    if not tally.saw_rejection and (judging := built.checker or built.interactor):
        return (
            f"{judging.name} accepts junk or wrong answers, so nothing was checked; "
            "it must run when called, and reject by its exit code (1 in testlib's protocol, 43 in Kattis's)"
        )
    # A few cases, or a new declaration, may be a trial with stand-ins for the solvers.
    is_trial = (built.problem or tally.cases < ENOUGH_TO_JUDGE) and not any(map(may_use_files, solving))
    if not tally.saw_reading and tally.distinct > 1 and len(+tally.answers) == 1 and not is_trial:
        return f"{names} never read the input, so nothing was checked; if they read a file, pass --input-file"
    searched = tally.cases if built.generators else tally.made  # passing the samples is no search
    if searched < FEWEST_TRUSTED_CASES and search.setup.budget.cases is None:
        return f"only {searched} of the cases fitted in the time, which shows nothing; pass a longer --time"
    return None
