"""Inputs that are already known: earlier failures, stored tests and hand-made cases."""

import re
from collections.abc import Iterator
from dataclasses import replace

from harness.judging.checked import RunOptions
from harness.model.errors import DuipaiError, InvalidInput
from harness.model.failure import Failure, Origin, Role
from harness.model.target import Case
from harness.sources.batch import Batch
from harness.sources.source import SearchSetup, Source

SAVED, HAND_MADE = "saved", "hand-made"
BEYOND_REFERENCE = RunOptions(reference_cutoff=0.25, tentative=True)
ON_A_SAMPLE = RunOptions(reference_cutoff=0.25)
REFERENCE_SAMPLES = 5  # a slow brute force wastes its cutoff on each
LARGE_SAMPLE = re.compile(rb"\d{5}|\A.{400}", re.DOTALL)


class StoredSource(Source):
    goes_first = True

    def __init__(self, setup: SearchSetup) -> None:
        super().__init__(setup, "stored", 1)
        self._batches = self._all()

    def next(self) -> Batch | None:
        return next(self._batches, None)

    def forgives(self, batch: Batch, failure: Failure) -> bool:
        """A brute force may overflow on a large sample, and still serve for small inputs."""
        if failure.role is Role.REFERENCE and not self.built.problem and LARGE_SAMPLE.search(failure.input):
            self.notes.append(
                f"{failure.program} does not give the answer in {batch.origin.test}. If that sample is not "
                "too large for it, it is wrong, or several answers are right and a checker is needed."
            )
            return True
        return False

    def _all(self) -> Iterator[Batch]:
        problem, target = self.built.problem, self.built.target
        if target.package:  # `test` has run them, each under its own group's flags
            return
        tests = {test: test.read() for test in target.tests}
        literals = problem.literals if problem and not target.generators else []
        # A finding's answer may come from a sample that has been mended since.
        current = {text for text, _ in tests.values()} | {literal.text for literal in literals}
        for case in self.setup.saved:
            try:
                if case[0] not in current:
                    yield self._batch(Origin(SAVED), case)
            except InvalidInput:
                continue  # the format has changed since
        smallest = sorted(tests, key=lambda test: len(tests[test][0]))[:REFERENCE_SAMPLES]
        for test, case in tests.items():
            family = SAVED if test.group == "regressions" else test.group
            try:
                batch = self._batch(Origin(family, test=str(test.answer or "")), case)
            except InvalidInput as error:
                raise DuipaiError(f"{test.input} breaks the format: {error}") from None
            if batch.answers and test in smallest and not problem:
                batch = replace(batch, tests_reference=True, options=ON_A_SAMPLE)
            yield batch
        for literal in literals:
            yield self._batch(Origin(HAND_MADE), (literal.text, literal.answer))

    def _batch(self, origin: Origin, case: Case) -> Batch:
        (text, answer), problem = case, self.built.problem
        is_small = problem is not None and problem.fits_level(text, problem.brute_level)
        batch = Batch(origin, self.built.able(text), inputs=(text,))
        if answer is not None:
            origin = replace(origin, answer_given=True)
            return replace(batch, origin=origin, answers=(answer,), tests_reference=is_small)
        return batch if is_small else replace(batch, options=BEYOND_REFERENCE, beyond_reference=bool(problem))
