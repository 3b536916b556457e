"""Picks the best shrinker that an input's origin allows, and knows what vouches for its result."""

import random
import time
from functools import cached_property
from typing import TYPE_CHECKING

from harness.findings.candidates import CandidateTester
from harness.judging.built import BuiltTarget
from harness.model.failure import Failure, Origin
from harness.model.finding import Validity
from harness.shrinking.loop import Shrink, sort_key
from harness.sources.source import Seeds

if TYPE_CHECKING:
    from harness.inputs.infer.traits import Traits

EXAMPLES, EXAMPLE_SECONDS, FEWEST_EXAMPLES = 200, 0.3, 30
MORE_INPUTS, MORE_SECONDS, MORE_BYTES = 4096, 1.5, 1 << 24


class Passes:
    def __init__(self, built: BuiltTarget, tester: CandidateTester, failure: Failure) -> None:
        self._built, self._tester, self._failure = built, tester, failure
        self.validity = Validity.GENERATOR
        origin = failure.origin
        # A pasted input has no generator of its own, but the target's shows what inputs are like.
        generator = origin.generator or next(iter(built.hand_written), "")
        self._ordinary = Origin(generator=generator, request=origin.request)
        self._seeds = Seeds(random.Random(origin.seed or 0), keeps_hash_seed=True)

    def run(self, shrink: Shrink) -> None:
        built, origin = self._built, self._failure.origin
        if built.problem:
            from harness.shrinking.declared.schedule import shrink_declared

            self.validity = Validity.FORMAT
            self._let_hypothesis_shrink(shrink)
            shrink_declared(shrink, built.problem)
            return
        if self.traits:
            self._tester.is_acceptable = self.traits.keeper(self._failure.input)
        hooked = origin.seed is not None and self._shrink_draws(shrink, origin.seed)
        if origin.seed is not None and not hooked:
            more = self._more_inputs(MORE_INPUTS, MORE_SECONDS)
            if smaller := shrink.attempt(sorted(more, key=sort_key), bytes):
                hooked = self._shrink_draws(shrink, more[smaller])
        if hooked and not built.validators:
            return
        from harness.shrinking.text import shrink_text

        generated = shrink.best
        try:
            shrink_text(shrink, self._examples, bool(built.validators))
        finally:
            if shrink.best != generated:
                self.validity = Validity.VALIDATOR if built.validators else Validity.UNVALIDATED

    @cached_property
    def traits(self) -> "Traits | None":
        """What every ordinary input has. A generator may be right only by probability; a validator knows."""
        built = self._built
        if built.problem or built.validators or self._failure.origin.seed is None:
            return None
        from harness.inputs.infer.traits import Traits

        return Traits(self._examples) if len(self._examples) >= FEWEST_EXAMPLES else None

    @cached_property
    def _examples(self) -> list[bytes]:
        return list(self._more_inputs(EXAMPLES, EXAMPLE_SECONDS))

    def _shrink_draws(self, shrink: Shrink, seed: int) -> bool:
        from harness.shrinking.tape.schedule import shrink_draws

        return shrink_draws(shrink, self._tester.replay, seed)

    def _let_hypothesis_shrink(self, shrink: Shrink) -> None:
        def fails(text: bytes) -> bool:
            shrink.check_time()
            return self._tester.first_failing([text]) is not None

        problem, origin = self._built.problem, self._failure.origin
        if (
            problem
            and origin.family in problem.families
            and origin.seed is not None
            and origin.level is not None
        ):
            if smaller := problem.shrink_strategy(origin.family, origin.seed, origin.level, fails):
                shrink.attempt([smaller], bytes)

    def _more_inputs(self, wanted: int, seconds: float) -> dict[bytes, int]:
        """Ordinary inputs, each with its seed."""
        inputs: dict[bytes, int] = {}
        deadline, size = time.monotonic() + seconds, 16
        while self._ordinary.generator and wanted > 0 and sum(map(len, inputs)) < MORE_BYTES:
            seeds = self._seeds.take(min(size, wanted))
            more = self._tester.generate(self._ordinary, seeds)
            inputs |= more
            if not more or time.monotonic() > deadline:
                break
            wanted, size = wanted - len(seeds), min(256, 4 * size)
        return inputs
