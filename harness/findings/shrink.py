"""From a confirmed failure to a finding: shrink its input, confirm the result, and explain it."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from harness.findings.candidates import CandidateTester
from harness.findings.passes import Passes
from harness.judging import compare, sanitizer
from harness.judging.built import INPUT_MAKER, BuiltTarget, Variant
from harness.judging.checked import FRESH
from harness.model.errors import DuipaiError
from harness.model.failure import Doubt, Failure
from harness.model.finding import Finding, Validity
from harness.model.verdict import Verdict
from harness.programs import compiler_warnings
from harness.search.pool import WorkerPool
from harness.search.weighing import ONLY_THE_SOLVER, without_sanitizers
from harness.shrinking.loop import OutOfTime, Shrink

INTERRUPTED, OUT_OF_TIME = "interrupted", "out of time"
IDLE = "wall-clock limit"  # in a timeout's cause, if the program waited instead of computing
FLUSH = (
    "It was waiting, not computing. Flush after each line that you print: "
    "endl or fflush(stdout) in C++, print(..., flush=True) in Python, out.flush() in Java."
)
Progress = Callable[[Shrink], None]


def shrink(
    pool: WorkerPool, failure: Failure, seconds: float, on_progress: Progress = lambda _: None
) -> Finding:
    """Ctrl-C ends the shrinking, not the call: the finding then says that it was interrupted."""
    started, finding = time.monotonic(), unshrunk(pool.built, failure)
    is_borderline = failure.verdict.is_limit and (failure.origin.is_large or failure.doubt)
    try:
        if _can_recur(pool.built, failure) and not is_borderline and seconds > 0:
            finding = _shrink(pool, finding, seconds, on_progress)
        finding = replace(finding, shrink_seconds=time.monotonic() - started)
        if finding.shrink_stopped != INTERRUPTED:
            finding = explained(pool, finding)
    except KeyboardInterrupt:
        finding = replace(finding, shrink_stopped=INTERRUPTED)
    return finding


def _can_recur(built: BuiltTarget, failure: Failure) -> bool:
    """Whether the same failure would be known on another input."""
    if built.rules.interactor_draws:  # a smaller seed is no simpler
        return False
    if failure.verdict is Verdict.WRONG_ANSWER:
        return built.can_judge and not failure.origin.reference_agrees
    return failure.verdict is not Verdict.FLAKY


def unshrunk(built: BuiltTarget, failure: Failure) -> Finding:
    target = built.target.only(failure.program)
    tests = tuple(test for test in target.tests if str(test.answer) == failure.origin.test)
    target = replace(target, tests=tests)
    if is_unanswered(built, failure):
        target = replace(target, reference=None)
    is_guess = failure.origin.generator == INPUT_MAKER and not (built.problem or built.validators)
    validity, command = (
        Validity.INFERRED if is_guess else Validity.UNCHANGED,
        built.solvers[failure.program].shell_command(),
    )
    return Finding(target, failure, failure.input, validity, command=command)


def is_unanswered(built: BuiltTarget, failure: Failure) -> bool:
    """Whether the input was too large for the reference, and the solver failed on it even so."""
    return failure.origin.is_large and failure.expected is None and not built.interactor


def explained(pool: WorkerPool, finding: Finding) -> Finding:
    """With a hint at a flag if the outputs differ only in form, and what the compiler and sanitizers say."""
    built, failure = pool.built, finding.failure
    by_comparison = not (built.checker or built.interactor)
    if failure.verdict is Verdict.WRONG_ANSWER and by_comparison and failure.expected is not None:
        failure = replace(failure, comment=compare.hint(failure.expected, failure.run.output, built.rules))
    if failure.origin.reference_agrees and built.reference:
        shared = (
            f"{built.reference.name} gives the same answer: both misread the statement, or several are right."
        )
        failure = replace(failure, comment=f"{shared} {failure.comment}".strip())
    if failure.verdict is Verdict.TIMEOUT and built.interactor and IDLE in failure.cause:
        failure = replace(failure, comment=FLUSH)
    remarks = dict.fromkeys([*finding.remarks, *compiler_warnings.of(built.solvers[failure.program])])
    explanation = _sanitizer_report(pool, failure)
    return replace(finding, failure=failure, explanation=explanation, remarks=tuple(remarks))


def _sanitizer_report(pool: WorkerPool, failure: Failure) -> str:
    """A C or C++ solver that crashed or was unsteady is run again under the sanitizers."""
    built, name = pool.built, failure.program
    if built.rules.sanitize or failure.doubt is Doubt.UNDEFINED:
        return sanitizer.report(failure.run.stderr, built.solvers[name])
    crashed = failure.verdict is Verdict.RUNTIME_ERROR and failure.run.status < 0
    is_unsteady = failure.verdict is Verdict.FLAKY or failure.doubt is Doubt.WARM_ONLY
    if (crashed or is_unsteady) and name in built.sanitizable:
        with suppress(DuipaiError):  # the sanitizers' libraries may not be installed
            again = pool.call(
                lambda worker: worker.judge_for(Variant.SANITIZED).check(
                    [failure.input], [name], ONLY_THE_SOLVER
                )
            ).result()
            return sanitizer.report(again.failure.run.stderr, built.solvers[name]) if again.failure else ""
    return ""


def _shrink(pool: WorkerPool, finding: Finding, seconds: float, on_progress: Progress) -> Finding:
    deadline, original, built = time.monotonic() + seconds, finding.failure, pool.built
    options = FRESH
    if original.doubt is Doubt.UNDEFINED or is_unanswered(built, original):
        options = replace(ONLY_THE_SOLVER, judges_output=original.verdict is Verdict.WRONG_ANSWER)
    tester = CandidateTester(pool, original, options)
    tester.calibrate()
    passes = Passes(built, tester, original)
    original = passes.most_ordinary()
    while True:
        attempt = Shrink(original.input, tester.first_failing, deadline - time.monotonic(), on_progress)
        stopped = _run(passes, attempt)
        try:
            failure = _last_confirmed(tester, attempt.history)
        except KeyboardInterrupt:
            if stopped == INTERRUPTED:  # a second Ctrl-C settles for the original
                raise
            stopped, failure = INTERRUPTED, _last_confirmed(tester, attempt.history)
        is_final = failure is not None and failure.input == attempt.best
        if is_final or stopped or tester.options.fresh or original.verdict is Verdict.TIMEOUT:
            break
        tester.options = replace(
            tester.options, fresh=True
        )  # warm runs led astray, as undefined behaviour can
    if failure is None:
        return finding if original.doubt else replace(finding, failure=original.as_flaky())
    if original.doubt is Doubt.UNDEFINED:
        lead = failure
        failure = pool.call(lambda worker: without_sanitizers(worker.judge, lead)).result() or lead
    failure = replace(failure, origin=replace(failure.origin, seed=original.origin.seed))
    failure, remarks = passes.settled(failure), passes.remarks(failure.input)
    finding = replace(
        finding, failure=failure, original=original.input, shrink_stopped=stopped, remarks=remarks
    )
    return finding if failure.input == original.input else replace(finding, validity=passes.validity)


def _run(passes: Passes, attempt: Shrink) -> str:
    """Returns why it stopped early, if it did."""
    try:
        passes.run(attempt)
    except OutOfTime:
        return OUT_OF_TIME
    except KeyboardInterrupt:
        return INTERRUPTED
    return ""


def _last_confirmed(tester: CandidateTester, history: list[bytes]) -> Failure | None:
    """The smallest input that fails afresh. At some point timeouts that were cut short stop being real."""
    failure = tester.confirm(history[-1])
    low, high = -1, len(history) - 1
    if failure is None:
        while high - low > 1:
            middle = (low + high) // 2
            if confirmed := tester.confirm(history[middle]):
                low, failure = middle, confirmed
            else:
                high = middle
    return failure
