"""Picks the best shrinker that an input's origin allows, and knows what vouches for its result."""

import random
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from harness.findings.candidates import CandidateTester
from harness.judging.built import BuiltTarget
from harness.model.arguments import has_ranges
from harness.model.errors import InvalidInput
from harness.model.failure import Doubt, Failure, Origin
from harness.model.finding import Validity
from harness.model.verdict import Verdict
from harness.shrinking.loop import Shrink, sort_key
from harness.sources.inferred import INFERRED, MODEST, arguments_inference, inference_for, with_claims
from harness.sources.making import Replayed
from harness.sources.mutated import LARGEST_PARENT, small_tests
from harness.sources.source import Seeds

if TYPE_CHECKING:
    from harness.inputs.infer.readings import Inference, Reading
    from harness.inputs.infer.traits import Traits
    from harness.sources.inferred import AnyInference

EXAMPLES, EXAMPLE_SECONDS, FEWEST_EXAMPLES = 200, 0.3, 30
ORDINARY_SECONDS = 0.3
MOST_ROUNDS, ROUND_SIZE = 8, 24
MOST_ASSUMPTIONS = 6
MORE_INPUTS, MORE_SECONDS, MORE_BYTES = 4096, 1.5, 1 << 24


class Passes:
    def __init__(self, built: BuiltTarget, tester: CandidateTester, failure: Failure) -> None:
        self._built, self._tester, self._failure = built, tester, failure
        self.validity = Validity.GENERATOR
        origin = failure.origin
        # A pasted input has no generator of its own, but the target's shows what inputs are like.
        self._is_generated = origin.generator in built.hand_written and origin.seed is not None
        self._ordinary = Origin(
            generator=origin.generator if self._is_generated else next(iter(built.hand_written), "")
        )
        self._seeds = Seeds(random.Random(origin.seed or 0), keeps_hash_seed=True)

    def run(self, shrink: Shrink) -> None:
        built, origin = self._built, self._failure.origin
        if built.problem:
            from harness.shrinking.declared.schedule import shrink_declared

            self.validity = Validity.FORMAT
            self._let_hypothesis_shrink(shrink)
            shrink_declared(shrink, built.problem)
            return
        if self._inference and (reading := self._reading(self._inference, shrink.best)):
            from harness.shrinking.declared.schedule import shrink_declared

            self.validity, self._tester.is_acceptable = Validity.INFERRED, self._inference.keeper(shrink.best)
            shrink_declared(shrink, reading.problem)
            return
        if self.traits:
            self._tester.is_acceptable = self.traits.keeper(shrink.best)
        hooked = self._is_generated and self._shrink_draws(shrink, origin.seed or 0, origin.steered)
        if self._is_generated and (
            not hooked or has_ranges(built.generators[origin.generator].spec.arguments)
        ):
            more = self._more_inputs(MORE_INPUTS, MORE_SECONDS)
            if smaller := shrink.attempt(sorted(more, key=sort_key), bytes):
                hooked = self._shrink_draws(shrink, more[smaller], steered=False)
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
        if built.problem or built.validators or not self._is_generated:
            return None
        from harness.inputs.infer.traits import Traits

        return Traits(self._examples) if len(self._examples) >= FEWEST_EXAMPLES else None

    @cached_property
    def _inference(self) -> "AnyInference | None":
        """For an input that the user's generator did not print, where nothing else knows the format."""
        built, origin = self._built, self._failure.origin
        if built.signature and not built.problem:  # the text shrinker does not know the site's notation
            if origin.family == INFERRED:
                return inference_for(built).result()
            if not (self._is_generated and origin.generator in built.hooked):
                return arguments_inference(built, [*self._examples, self._failure.input])
        has_examples = origin.family == INFERRED or (built.target.tests and not built.hand_written)
        if built.problem or built.validators or not has_examples:
            return None
        return inference_for(built).result()

    @staticmethod
    def _reading(inference: "AnyInference", text: bytes) -> "Reading | None":
        """The safest that fits. The closest comes last, as it allows nothing below the examples."""
        for reading in sorted(inference.readings, key=lambda reading: reading.name == "close"):
            with suppress(InvalidInput):
                reading.problem.validate(text)
                return reading
        return None

    @cached_property
    def _examples(self) -> list[bytes]:
        return [*small_tests(self._built.target), *self._more_inputs(EXAMPLES, EXAMPLE_SECONDS)]

    def most_ordinary(self) -> Failure:
        """A failure that looks more like the generator's output or the samples, if one can be had at once."""
        failure, traits = self._failure, self.traits
        if failure.origin.family == INFERRED and (inference := with_claims(self._inference)):
            self._failure = self._least_doubtful(inference)
        if not (failure.origin.steered and traits and traits.broken(failure.input)):
            return self._failure
        deadline, first, size = time.monotonic() + ORDINARY_SECONDS, (failure.origin.seed or 0) + 1, 16
        while time.monotonic() < deadline:
            steered = self._tester.generate(failure.origin, range(first, first + size))
            usual = [text for text in steered if not traits.broken(text)]
            index = self._tester.first_failing(usual)
            if index is not None and (better := self._tester.confirm(usual[index])):
                self._failure = replace(better, origin=replace(failure.origin, seed=steered[usual[index]]))
                break
            first, size = first + size, min(128, 2 * size)
        return self._failure

    def _least_doubtful(self, inference: "Inference") -> Failure:
        """Walks from the failure to inputs that assume less: its own mutants, and the safest readings'."""
        from harness.edits.declared.mutator import DeclaredMutator

        failure, chooser = self._failure, random.Random(0)
        deadline = time.monotonic() + ORDINARY_SECONDS
        for _ in range(MOST_ROUNDS):
            doubt, reading = inference.doubt(failure.input), self._reading(inference, failure.input)
            if not doubt or not reading or len(failure.input) > LARGEST_PARENT or time.monotonic() > deadline:
                break
            texts = list(islice(DeclaredMutator(reading.problem).mutants(failure.input, chooser), ROUND_SIZE))
            texts += chooser.choice(inference.readings[:2]).small_inputs(ROUND_SIZE, chooser.getrandbits(30))
            doubts = {text: inference.doubt(text) for text in texts}
            safer = sorted((text for text in doubts if doubts[text] < doubt), key=doubts.__getitem__)
            affordable = 2 + int(ORDINARY_SECONDS / max(failure.run.seconds, 0.001))
            if (index := self._tester.first_failing(safer[:affordable])) is not None:
                failure = self._tester.confirm(safer[index]) or failure
        return failure

    def settled(self, failure: Failure) -> Failure:
        """A lead beyond the samples is a finding after all, if its input has shrunk to a likely one."""
        if failure.doubt is not Doubt.BEYOND_SAMPLES or not self._inference:
            return failure
        reading = self._reading(self._inference, failure.input)
        is_likely = reading is not None and reading.name in MODEST
        if inference := with_claims(self._inference):
            # A crash among large values may only be an array that fits the true limits.
            is_wrong = failure.verdict is Verdict.WRONG_ANSWER
            is_likely = (is_likely or is_wrong) and not inference.is_bold(failure.input)
        return replace(failure, doubt=None) if is_likely else failure

    def remarks(self, text: bytes) -> tuple[str, ...]:
        """What a statement may forbid in a steered or inferred input."""
        if self._inference:
            return tuple(f"Assumed: {each}." for each in self._inference.assumptions(text)[:MOST_ASSUMPTIONS])
        if not (self._failure.origin.steered and self.traits and (broken := self.traits.broken(text))):
            return ()
        return (
            f"This input {' and '.join(broken[:2])}, which {len(self._examples):,} ordinary inputs "
            "never had. If the statement forbids that, mend the generator or pass --plain.",
        )

    def _shrink_draws(self, shrink: Shrink, seed: int, steered: bool) -> bool:
        from harness.shrinking.tape.schedule import shrink_draws

        first = self._tester.recording_script(seed) if steered else b""

        def replay(requests: Sequence[tuple[int, bytes]]) -> list[Replayed]:
            return self._tester.replay([(seed, script or first) for seed, script in requests])

        return shrink_draws(shrink, replay, seed)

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
