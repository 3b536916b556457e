"""From the marks to each solver's standing. An unexpected failure is shrunk and saved."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from harness.jobs.each_target import on_each_target
from harness.jobs.outcome import Observer, Outcome, Settings
from harness.jobs.settler import Settler, describe_broken
from harness.jobs.test.making import complete
from harness.jobs.test.marking import Marking
from harness.model.errors import DuipaiError
from harness.model.failure import Failure, Origin, Role
from harness.model.spec import ProgramSpec
from harness.model.standing import Standing, Status
from harness.model.target import Demand, StoredTest, Target
from harness.model.verdict import Verdict
from harness.search.pool import WorkerPool
from harness.search.samples import weigh_wrong_answer
from harness.search.worker import Worker
from harness.targets.choosing import TargetChoice

SMALL_INPUT = 4096  # bytes; a limit that is broken on more is not worth shrinking
Failed = tuple[StoredTest, Failure]


def test_all(
    choices: Sequence[TargetChoice], settings: Settings, observer: Observer, lazy: bool = False
) -> list[Outcome]:
    return on_each_target(choices, settings, observer, partial(test_target, lazy=lazy))


def test_target(target: Target, settler: Settler, lazy: bool) -> Target:
    """Fills the settler's outcome. Returns the target with its tests made, and a reference that passed."""
    outcome, started = settler.outcome, time.monotonic()
    if not target.tests:
        raise DuipaiError(f"{target.name} has no stored test; add samples/NAME.in with NAME.ans")
    if not target.solvers:
        raise DuipaiError(f"{target.name} has no solution to test; pass --fast")
    outcome.notes += target.guesses
    outcome.notes += [f"Not checked: {what}." for what in target.package.unchecked] if target.package else []
    target = complete(target, settler.settings.jobs)
    marking = Marking(target, settler.settings, settler.observer, outcome)
    marking.lazy = lazy
    marking.mark_all()
    outcome.seconds = time.monotonic() - started
    for label in {mark.test for mark in outcome.marks}:
        outcome.tally.count_one(label.encode())
    _doubt_unjudged(outcome)

    marked = [spec for spec in target.solvers if any(mark.solver == spec.name for mark in outcome.marks)]
    if target.package and target.reference in target.solvers:
        sound = [s for s in marked if s.is_accepted and all(f.doubt for _, f in marking.failures[s.name])]
        if target.reference not in sound:
            target = replace(target, reference=next(iter(sound), None))
    for spec in marked:
        outcome.standings.append(_standing(target, spec, marking.failures[spec.name], settler))
    if marking.limits:
        target = replace(target, rules=replace(target.rules, time_limit=max(marking.limits.values())))
    outcome.agreed = [each.solver for each in outcome.standings if each.status is Status.PASSED]
    return target


def _doubt_unjudged(outcome: Outcome) -> None:
    unjudged = list(dict.fromkeys(mark.test for mark in outcome.marks if not mark.is_judged))
    if not any(mark.is_judged for mark in outcome.marks) and not outcome.error:
        outcome.add_error("no output could be judged: the tests need answers (NAME.ans), or pass --brute")
    elif unjudged:
        outcome.notes.append(f"No answer to compare with on {', '.join(unjudged[:5])}.")


def _standing(target: Target, spec: ProgramSpec, failures: list[Failed], settler: Settler) -> Standing:
    demands, notes = target.demands_on(spec.name), settler.outcome.notes

    def is_forbidden(test: StoredTest, verdict: Verdict) -> bool:
        return any(demand.covers(test) and verdict not in demand.permitted for demand in demands)

    def is_met(demand: Demand) -> bool:
        return any(demand.covers(test) and failure.verdict in demand.required for test, failure in failures)

    catches = [(test, failure) for test, failure in failures if failure.verdict in spec.expected]
    if not all(is_met(demand) for demand in demands if demand.required):
        catches = []
    unexpected = [(test, failure) for test, failure in failures if not spec.is_filed_under(failure.verdict)]
    if catches:  # a wrong solution may handle one subtask only, and crash on the rest
        notes += [f"{spec.name} also gets {f.verdict} on {test.label}." for test, f in unexpected[:1]]
        unexpected = []
    unexpected += [(test, failure) for test, failure in failures if is_forbidden(test, failure.verdict)]
    status = Status.CAUGHT if catches else Status.SURVIVED if spec.expected else Status.PASSED
    if not (catches or unexpected):
        return Standing(spec.name, spec.expected, status)
    test, failure = min(unexpected or catches, key=lambda failed: failed[1].doubt is not None)
    if unexpected:
        _settle(target, test, failure, settler)
        status = status if failure.doubt or status is Status.SURVIVED else Status.FAILED
    return Standing(spec.name, spec.expected, status, failure.verdict, test.input)


def _settle(target: Target, test: StoredTest, failure: Failure, settler: Settler) -> None:
    target = replace(target.under(test.judging).only(failure.program), generators=())
    (text, answer), place = test.read(), str(test.answer or test.input)
    origin = Origin(test.group, test=place, answer_given=answer is not None)
    failure = replace(failure, input=text, expected=answer, origin=origin)
    # A smaller input may leave the tests on which alone this verdict is forbidden.
    is_pointless = target.solvers[0].is_filed_under(failure.verdict) or failure.doubt
    can_vouch = target.validators or target.declaration or (target.reference and not target.package)
    if is_pointless or not can_vouch or (failure.verdict.is_limit and len(failure.input) > SMALL_INPUT):
        settler = Settler(replace(settler.settings, shrink_seconds=0), settler.observer, settler.outcome)
    with WorkerPool(target, settler.settings.jobs) as pool:
        if failure.verdict is Verdict.WRONG_ANSWER and answer is not None and not target.package:
            failure = pool.call(partial(_against_the_reference, failure)).result()
        if failure.role is not Role.SOLVER:
            settler.outcome.add_error(describe_broken(pool.built, failure, settler.settings.reports))
            return
        finding = settler.shrink(pool, failure)
        remarks = (*finding.remarks, f"It fails the test {test.label}.")
        settler.keep(pool.built, replace(finding, remarks=remarks))


def _against_the_reference(failure: Failure, worker: Worker) -> Failure:
    return weigh_wrong_answer(worker.judge, failure)
