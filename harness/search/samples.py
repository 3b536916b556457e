"""Whose fault it is when a sample's answer, the reference's and a solver's are not all the same."""

import re
from dataclasses import replace

from harness.judging import compare
from harness.judging.checked import FRESH, RunOptions
from harness.judging.judge import Judge
from harness.model.failure import Doubt, Failure
from harness.model.verdict import Verdict
from harness.sources.batch import Batch

IF_QUICK = RunOptions(fresh=True, reference_cutoff=2)
# One number or verdict a line is what a problem with one right answer prints.
PLAIN_ANSWER = re.compile(rb"(\s*+(-?\d++|yes|no)[ \t]*+\n)++\s*", re.IGNORECASE)
SEVERAL = "If several answers are right, add a checker."


def reference_fault(judge: Judge, batch: Batch) -> Failure | None:
    """The reference's failure on a batch of one stored test."""
    assert batch.answers
    given, answer = batch.inputs[0], batch.answers[0]
    wrong = judge.check_reference(given, answer, batch.options)
    if wrong is None or judge.built.problem:
        return wrong
    # With no declared sizes, a sample may be more than the brute force was written for.
    if (
        wrong.verdict is not Verdict.WRONG_ANSWER
        or judge.check([given], batch.solvers, FRESH, [answer]).failure
    ):
        return None
    advice = wrong.comment or _advice(judge, wrong)
    return replace(wrong, comment=f"{', '.join(batch.solvers)} passes that sample. {advice}")


def weigh_wrong_answer(judge: Judge, failure: Failure) -> Failure:
    """A solver's, against a stored answer that the reference may not give either."""
    built, answer, output = judge.built, failure.expected or b"", failure.run.output
    theirs = judge.check_reference(failure.input, answer, IF_QUICK)
    if theirs is None or theirs.verdict is not Verdict.WRONG_ANSWER:
        return failure
    theirs, is_shared = (
        replace(theirs, origin=failure.origin),
        compare.comparison(built.rules)(theirs.run.output, output),
    )
    if built.problem:  # the declaration says how to compare, so the stored answer is the odd one out
        return replace(theirs, comment=f"{failure.program} gives the same answer.") if is_shared else failure
    if not (is_shared or built.checker):
        return replace(theirs, comment=f"{failure.program} gives a third answer. {_advice(judge, theirs)}")
    is_sure = built.checker or (
        PLAIN_ANSWER.fullmatch(answer) and not compare.hint(answer, output, built.rules)
    )
    origin = replace(failure.origin, reference_agrees=is_shared)
    return replace(failure, origin=origin, doubt=None if is_sure else Doubt.DISPUTED_SAMPLE)


def _advice(judge: Judge, wrong: Failure) -> str:
    return compare.hint(wrong.expected or b"", wrong.run.output, judge.built.rules) or SEVERAL
