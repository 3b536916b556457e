"""From the marks to each solver's standing. An unexpected failure is shrunk and saved."""

import time
from collections.abc import Sequence
from dataclasses import replace

from harness.jobs.outcome import Observer, Outcome, Settings
from harness.jobs.settler import Settler
from harness.jobs.test.making import complete
from harness.jobs.test.marking import Marking
from harness.model.errors import DuipaiError
from harness.model.failure import Failure, Origin
from harness.model.spec import ProgramSpec
from harness.model.standing import Standing, Status
from harness.model.target import StoredTest, Target
from harness.search.pool import WorkerPool
from harness.targets.choosing import TargetChoice

SMALL_INPUT = 4096  # bytes; a limit that is broken on more is not worth shrinking
Failed = tuple[StoredTest, Failure]


def test_all(
    choices: Sequence[TargetChoice], settings: Settings, observer: Observer, lazy: bool = False
) -> list[Outcome]:
    outcomes = []
    for choice in choices:
        outcome = Outcome(choice.name)
        try:
            target = choice.load()
            observer.building(target)
            test_target(target, Settler(settings, observer, outcome), lazy)
        except DuipaiError as error:
            outcome.add_error(str(error))
        except KeyboardInterrupt:
            outcome.interrupted = True
        outcomes.append(outcome)
        observer.finished(outcome)
        if outcome.interrupted:
            break
    return outcomes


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
    outcome.agreed = [each.solver for each in outcome.standings if each.status is Status.PASSED]
    return target


def _doubt_unjudged(outcome: Outcome) -> None:
    unjudged = list(dict.fromkeys(mark.test for mark in outcome.marks if not mark.is_judged))
    if not any(mark.is_judged for mark in outcome.marks) and not outcome.error:
        outcome.add_error("no output could be judged: the tests need answers (NAME.ans), or pass --brute")
    elif unjudged:
        outcome.notes.append(f"No answer to compare with on {', '.join(unjudged[:5])}.")


def _standing(target: Target, spec: ProgramSpec, failures: list[Failed], settler: Settler) -> Standing:
    catches = [(test, failure) for test, failure in failures if failure.verdict in spec.expected]
    unexpected = [(test, failure) for test, failure in failures if not spec.is_filed_under(failure.verdict)]
    if catches:
        for test, failure in unexpected[:1]:
            settler.outcome.notes.append(f"{spec.name} also gets {failure.verdict} on {test.label}.")
        test, failure = catches[0]
        return Standing(spec.name, spec.expected, Status.CAUGHT, failure.verdict, test.input)
    status = Status.SURVIVED if spec.expected else Status.PASSED
    if not unexpected:
        return Standing(spec.name, spec.expected, status)
    test, failure = min(unexpected, key=lambda failed: failed[1].doubt is not None)
    _settle(target, test, failure, settler)
    if not (failure.doubt or spec.expected):
        status = Status.FAILED
    return Standing(spec.name, spec.expected, status, failure.verdict, test.input)


def _settle(target: Target, test: StoredTest, failure: Failure, settler: Settler) -> None:
    target = replace(target.under(test.judging).only(failure.program), generators=())
    origin = Origin(test.group, test=str(test.answer or ""), answer_given=test.answer is not None)
    can_vouch = target.validators or target.declaration or (target.reference and not target.package)
    if not can_vouch or (failure.verdict.is_limit and len(failure.input) > SMALL_INPUT):
        settler = Settler(replace(settler.settings, shrink_seconds=0), settler.observer, settler.outcome)
    with WorkerPool(target, settler.settings.jobs) as pool:
        finding = settler.shrink(pool, replace(failure, origin=origin))
        remarks = (*finding.remarks, f"It fails the test {test.label}.")
        settler.keep(pool.built, replace(finding, remarks=remarks))
