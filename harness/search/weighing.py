"""Decides what a solver's confirmed failure is worth: a finding, a lead, another's fault, or nothing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from harness.judging.built import INPUT_MAKER, Variant
from harness.judging.checked import FRESH, RunOptions
from harness.judging.judge import Judge
from harness.model.errors import DuipaiError
from harness.model.failure import FEWER_POINTS, Doubt, Failure, Role
from harness.model.verdict import Verdict
from harness.programs.runner import CUT_SHORT
from harness.search.samples import IF_QUICK, weigh_wrong_answer
from harness.sources.batch import Batch
from harness.sources.mutated import small_tests

Judges = Callable[[Variant], Judge]
TRUSTED_IN_A_PACKAGE = (Role.REFERENCE, Role.CHECKER, Role.INTERACTOR)
ONLY_THE_SOLVER = RunOptions(fresh=True, runs_reference=False, judges_output=False)


def weigh(judges: Judges, batch: Batch, failure: Failure) -> Failure | None:
    target = judges(Variant.USUAL).built.target
    if target.package and target.validators and failure.role in TRUSTED_IN_A_PACKAGE:
        return _on_a_valid_input(judges(Variant.USUAL), batch, failure)
    if failure.role is not Role.SOLVER:
        return None if batch.options.tentative and failure.role is not Role.SETUP else failure
    if failure.cause == CUT_SHORT or (batch.options.solver_cutoff and failure.verdict.is_limit):
        return None
    if batch.variant is Variant.SANITIZED:
        if failure.verdict.is_limit or not (plain := without_sanitizers(judges(Variant.USUAL), failure)):
            return None
        failure = plain
    (spec,) = target.only(failure.program).solvers
    if spec.is_filed_under(failure.verdict) and not failure.doubt:
        if failure.verdict not in spec.expected:
            return None
    elif target.package and failure.cause == FEWER_POINTS:
        failure = replace(failure, doubt=Doubt.LOWER_SCORE)
    elif target.package and failure.verdict is Verdict.TIMEOUT and not target.rules.time_limit_stated:
        failure = replace(failure, doubt=Doubt.UNSTATED_LIMIT)
    elif target.package and failure.verdict is Verdict.TIMEOUT and spec == target.reference:
        failure = replace(failure, doubt=Doubt.SLOW_REFERENCE)
    elif failure.verdict is Verdict.TIMEOUT and not failure.doubt:
        failure = _weigh_timeout(judges, batch, failure)
    if failure.verdict is Verdict.WRONG_ANSWER:
        signature = judges(Variant.USUAL).built.solvers[failure.program].signature
        if signature and not batch.answers and not signature.can_return(failure.expected or b""):
            return None
        is_guessed = batch.origin.generator == INPUT_MAKER and not judges(Variant.USUAL).built.problem
        if (batch.beyond_reference or is_guessed) and not is_reference_sound(judges, failure.input):
            return None
        if batch.answers:
            failure = weigh_wrong_answer(judges(Variant.USUAL), failure)
    doubt = batch.doubt or (batch.crash_doubt if failure.verdict is Verdict.RUNTIME_ERROR else None)
    return replace(failure, doubt=doubt or failure.doubt)


def _on_a_valid_input(judge: Judge, batch: Batch, failure: Failure) -> Failure | None:
    """A package's own programs must cope with all that its validators allow, the reference too."""
    if failure.verdict.is_limit or batch.variant is Variant.SANITIZED:
        return None
    if failure.role is Role.REFERENCE:
        if failure.program not in judge.solvers:
            return None
        again = judge.check([failure.input], [failure.program], ONLY_THE_SOLVER).failure
    else:
        again = judge.check([failure.input], batch.solvers, IF_QUICK).failure
    if again is None or again.verdict is not failure.verdict or again.role is Role.REFERENCE:
        return None
    return replace(again, origin=failure.origin)


def without_sanitizers(judge: Judge, failure: Failure) -> Failure | None:
    """The plain build's own failure on the same input, or else a lead. None if the reference breaks too."""
    plain = judge.check([failure.input], [failure.program], IF_QUICK).failure
    if plain and not plain.verdict.is_limit:
        return replace(plain, origin=failure.origin) if plain.role is Role.SOLVER else None
    return replace(failure, doubt=Doubt.UNDEFINED)


def is_reference_sound(judges: Judges, given: bytes) -> bool:
    """Past the sizes that it was written for, a C or C++ brute force may overflow and still answer."""
    built = judges(Variant.USUAL).built

    def is_clean(text: bytes) -> bool:
        fault = judges(Variant.SANITIZED_REFERENCE).check([text], [], FRESH).failure
        return fault is None or fault.verdict.is_limit

    if built.reference and built.builder.can_sanitize(built.reference.spec) and not built.rules.sanitize:
        with suppress(DuipaiError):  # the sanitizers' libraries may not be installed
            # If they object to the smallest sample too, their objection says nothing about this input.
            return is_clean(given) or not all(map(is_clean, small_tests(built.target)[:1]))
    return True


def _weigh_timeout(judges: Judges, batch: Batch, failure: Failure) -> Failure:
    """A solver that is only somewhat slow is not blamed on our own default, nor on one run at full size."""
    built = judges(batch.variant).built
    is_stated, is_large = built.rules.time_limit_stated, batch.origin.is_large or bool(built.target.package)
    if is_stated != is_large:
        return replace(failure, doubt=Doubt.UNSTATED_LIMIT) if is_large else failure
    options = ONLY_THE_SOLVER if is_large else FRESH
    later = judges(Variant.PATIENT).check([failure.input], [failure.program], options, batch.answers).failure
    if later is None:
        return replace(failure, doubt=Doubt.NEAR_LIMIT if is_stated else Doubt.UNSTATED_LIMIT)
    return failure
