"""Small changes to the stored tests, and to inputs that did something new."""

from typing import TYPE_CHECKING

from harness.judging.built import INPUT_MAKER
from harness.model.errors import InvalidInput
from harness.model.failure import Doubt, Origin
from harness.model.request import Request
from harness.model.target import Target
from harness.sources.batch import Batch
from harness.sources.source import SearchSetup, Source
from harness.sources.stored import BEYOND_REFERENCE

if TYPE_CHECKING:
    from harness.inputs.problem import Problem

MUTATED = "mutated"
LARGEST_PARENT, MOST_PARENTS, MOST_EXAMPLES = 4000, 100, 6
LARGEST_BATCH = 256


def small_tests(target: Target) -> list[bytes]:
    """The inputs of the stored tests that are worth studying, the smallest first."""
    tests = [
        test for test in target.tests if not test.made_by and test.input.stat().st_size <= LARGEST_PARENT
    ]
    return sorted(dict.fromkeys(test.read()[0] for test in tests[:MOST_PARENTS]), key=len)


class MutatedSource(Source):
    """With no problem the inputs are mutated as text, which keeps them valid only as a rule."""

    starts_after = 0.05

    def __init__(self, setup: SearchSetup, problem: "Problem | None", share: float) -> None:
        super().__init__(setup, MUTATED, share)
        self._problem = problem
        literals = [literal.text for literal in problem.literals] if problem else []
        self._stored = [
            text for text in (*small_tests(self.built.target), *literals) if len(text) <= LARGEST_PARENT
        ]
        self.explores = bool(self.built.hand_written)

    def next(self) -> Batch | None:
        # What is new depends on timing, so a search by cases does without it.
        novel = self.setup.novel if self.setup.budget.cases is None else []
        if not (groups := list(filter(None, [self._stored, self._stored, novel]))):
            return None
        parent, problem, built = self.chooser.choice(self.chooser.choice(groups)), self._problem, self.built
        level = self._level(parent)
        examples = [parent] if problem else [parent, *self._stored[:MOST_EXAMPLES]]
        texts = [text.decode("latin-1") for text in examples]
        request = Request(MUTATED, level, examples=texts, validated=bool(built.validators))
        unbounded = tuple(name for name, bounds in built.bounds.items() if not bounds)
        return Batch(
            Origin(MUTATED, INPUT_MAKER, request.encode()),
            unbounded if level is None else self.solvers_at(level),
            self.counted_seeds(min(LARGEST_BATCH, self.batch_size())),
            options=BEYOND_REFERENCE,
            beyond_reference=problem is not None and level is None,
            crash_doubt=None if problem or built.validators else Doubt.BEYOND_SAMPLES,
        )

    def _level(self, parent: bytes) -> int | None:
        """A parent that the brute force can take has mutants that it can take."""
        problem = self._problem
        try:
            return (
                problem.brute_level if problem and problem.fits_level(parent, problem.brute_level) else None
            )
        except InvalidInput:
            return None
