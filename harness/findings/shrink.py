"""From a confirmed failure to a finding: pick the shrinker, run it, and confirm what it gives."""

import random
import time
from collections.abc import Callable
from dataclasses import replace

from harness.findings.candidates import CandidateTester
from harness.judging import compare, sanitizer
from harness.judging.built import BuiltTarget
from harness.judging.confirm import flaky
from harness.model.failure import Failure
from harness.model.finding import Finding, Validity
from harness.model.verdict import Verdict
from harness.search.batch import Found
from harness.search.pool import WorkerPool
from harness.shrinking.loop import OutOfTime, Shrink, sort_key

DEFAULT_SHRINK_SECONDS = 30.0
INTERRUPTED, OUT_OF_TIME = "interrupted", "out of time"
MORE_INPUTS, MORE_SECONDS, MORE_BYTES, EXAMPLES = 4096, 1.5, 1 << 24, 200
Progress = Callable[[Shrink], None]


def reduce(
    pool: WorkerPool,
    found: Found,
    seconds: float = DEFAULT_SHRINK_SECONDS,
    on_progress: Progress = lambda _: None,
) -> Finding:
    """Ctrl-C ends the shrinking, not the call: the finding then says that it was interrupted."""
    failure, started = found.failure, time.monotonic()
    finding = unshrunk(pool.built, found)
    try:
        if failure.verdict is not Verdict.FLAKY and seconds > 0:
            finding = _shrink(pool, found, finding, seconds, on_progress)
        finding = replace(finding, shrink_seconds=time.monotonic() - started)
        if finding.shrink_stopped != INTERRUPTED:
            finding = replace(finding, explanation=sanitizer.explain(pool.built, finding.failure))
    except KeyboardInterrupt:
        finding = replace(finding, shrink_stopped=INTERRUPTED)
    return replace(finding, failure=with_hint(pool.built, finding.failure))


def unshrunk(built: BuiltTarget, found: Found) -> Finding:
    failure = found.failure
    return Finding(
        built.target.only(failure.program),
        failure,
        failure.input,
        family=found.family,
        seed=found.seed,
        answer_given=found.answer_given,
        command=built.solvers[failure.program].shell_command(),
    )


def with_hint(built: BuiltTarget, failure: Failure) -> Failure:
    by_comparison = not (built.checker or built.interactor)
    if failure.verdict is Verdict.WRONG_ANSWER and by_comparison and failure.expected is not None:
        return replace(failure, comment=compare.hint(failure.expected, failure.run.output, built.rules))
    return failure


def _shrink(
    pool: WorkerPool, found: Found, finding: Finding, seconds: float, on_progress: Progress
) -> Finding:
    deadline, original = time.monotonic() + seconds, found.failure
    oracle = CandidateTester(pool, found)
    oracle.calibrate()
    while True:
        passes = _Passes(pool.built, oracle, found)
        shrink = Shrink(original.input, oracle.first_failing, deadline - time.monotonic(), on_progress)
        stopped = ""
        try:
            passes.run(shrink)
        except OutOfTime:
            stopped = OUT_OF_TIME
        except KeyboardInterrupt:
            stopped = INTERRUPTED
        try:
            failure = _last_confirmed(oracle, shrink.history)
        except KeyboardInterrupt:
            if stopped == INTERRUPTED:  # a second Ctrl-C settles for the original
                raise
            stopped, failure = INTERRUPTED, _last_confirmed(oracle, shrink.history)
        is_final = failure is not None and failure.input == shrink.best
        if is_final or stopped or oracle.pace.fresh or original.verdict is Verdict.TIMEOUT:
            break
        oracle.pace = replace(oracle.pace, fresh=True)  # warm runs led astray, as undefined behaviour can
    if failure is None:
        return replace(finding, failure=flaky(original))
    finding = replace(finding, failure=failure, shrink_stopped=stopped)
    if failure.input == original.input:
        return finding
    return replace(finding, validity=passes.validity, answer_given=False)


def _last_confirmed(oracle: CandidateTester, history: list[bytes]) -> Failure | None:
    """The smallest input that fails afresh. At some point hurried timeouts stop being real, so bisect."""
    failure = oracle.confirm(history[-1])
    low, high = -1, len(history) - 1
    if failure is None:
        while high - low > 1:
            middle = (low + high) // 2
            if confirmed := oracle.confirm(history[middle]):
                low, failure = middle, confirmed
            else:
                high = middle
    return failure


class _Passes:
    """Runs the best shrinker that the input's source allows, and knows what vouches for the result."""

    def __init__(self, built: BuiltTarget, oracle: CandidateTester, found: Found) -> None:
        self._built, self._oracle, self._found = built, oracle, found
        self.validity = Validity.GENERATOR

    def run(self, shrink: Shrink) -> None:
        built, found = self._built, self._found
        if built.problem:
            from harness.shrinking.declared.schedule import shrink_declared

            self.validity = Validity.FORMAT
            family = built.problem.families.get(found.family)
            if family and family.kind == "strategy" and found.seed is not None and found.level is not None:
                self._let_hypothesis_shrink(shrink, found.seed, found.level)
            shrink_declared(shrink, built.problem)
            return
        hooked = False
        if found.seed is not None:
            from harness.shrinking.tape.schedule import shrink_draws

            hooked = shrink_draws(shrink, self._oracle.replay, found.seed)
        if hooked and not built.validator:
            return
        from harness.shrinking.text import shrink_text

        examples = self._more_inputs(shrink, not hooked)
        generated = shrink.best
        try:
            shrink_text(shrink, examples, built.validator is not None)
        finally:
            if shrink.best != generated:
                self.validity = Validity.VALIDATOR if built.validator else Validity.UNVALIDATED

    def _let_hypothesis_shrink(self, shrink: Shrink, seed: int, level: int) -> None:
        def fails(text: bytes) -> bool:
            shrink.check_time()
            return self._oracle.first_failing([text]) is not None

        assert self._built.problem
        if smaller := self._built.problem.shrink_strategy(self._found.family, seed, level, fails):
            shrink.attempt([smaller], bytes)

    def _more_inputs(self, shrink: Shrink, searching: bool) -> list[bytes]:
        """Examples of what the generator prints. If it found the failure, keep its smallest failure too."""
        if self._found.family not in self._built.generators:
            return []
        searching = searching and self._found.seed is not None
        chooser, started = random.Random(self._found.seed or 0), time.monotonic()
        inputs: list[bytes] = []
        wanted, size = MORE_INPUTS if searching else EXAMPLES, 8
        while (
            len(inputs) < wanted
            and time.monotonic() - started < MORE_SECONDS
            and sum(map(len, inputs)) < MORE_BYTES
        ):
            shrink.check_time()
            more = self._oracle.generate([chooser.getrandbits(31) for _ in range(size)])
            if not more:
                break
            inputs += more
            size = min(256, 2 * len(more))
        if searching:
            shrink.attempt(sorted(inputs, key=sort_key), bytes)
        return inputs[:EXAMPLES]
