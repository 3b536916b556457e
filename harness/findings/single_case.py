"""Where a generator insists on many cases in one input, finds the one that fails by itself."""

import re
from dataclasses import replace

from harness.findings.candidates import CandidateTester
from harness.judging.checked import FRESH
from harness.model.failure import Doubt, Failure, Origin
from harness.model.finding import Finding, Validity
from harness.model.verdict import Verdict
from harness.search.pool import WorkerPool

MANY_CASES = re.compile(rb"\s*([5-9]|\d\d+)[ \t\r]*\n")
FEW_LINES = 10


def single_case(pool: WorkerPool, finding: Finding) -> Failure | None:
    """A lead, for the generator cannot print it."""
    failure, built = finding.failure, pool.built
    is_shrunk = not (finding.is_lead or finding.shrink_stopped or built.validators or built.problem)
    is_repeatable = not failure.verdict.is_limit and failure.verdict is not Verdict.FLAKY
    if not (is_shrunk and is_repeatable and finding.validity in (Validity.GENERATOR, Validity.UNCHANGED)):
        return None
    if (
        not MANY_CASES.match(failure.input)
        or failure.input.count(b"\n") < FEW_LINES
        or failure.origin.seed is None
    ):
        return None
    count = int(failure.input.split(None, 1)[0])
    if count > len((failure.expected or b"").split()):  # each case has an answer
        return None
    from harness.inputs.infer.choosing import infer

    inference = infer([], [finding.original, failure.input])
    cases = inference.single_cases(failure.input) if inference else []
    tester = CandidateTester(pool, failure, FRESH)
    index = tester.first_failing(cases)
    alone = None if index is None else tester.confirm(cases[index])
    return alone and replace(alone, origin=Origin(failure.origin.family), doubt=Doubt.BEYOND_GENERATOR)
