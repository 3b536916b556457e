"""Inputs of a format that is inferred from the samples, and from what the generator prints."""

import random
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from harness.judging.built import BuiltTarget
from harness.judging.checked import RunOptions
from harness.judging.judge import Judge
from harness.model.errors import DuipaiError
from harness.model.failure import Doubt, Failure, Origin
from harness.model.request import Request
from harness.sources.batch import Batch
from harness.sources.declared import family_sources
from harness.sources.larger import LargerSource
from harness.sources.making import InputMaker
from harness.sources.mixed import MixedSource
from harness.sources.mutated import MutatedSource, small_tests
from harness.sources.source import SearchSetup, Seeds, Source

if TYPE_CHECKING:
    from harness.functions.inference import ArgumentsInference
    from harness.inputs.infer.readings import Inference, Reading

    AnyInference = Inference | ArgumentsInference

INFERRED = "inferred"
# The readings, with the seconds after which each starts. The safest go first, and so find the easy bugs.
STARTS = {"close": 0.0, "likely": 0.15, "wide": 0.3, "loose": 0.8}
MODEST = ("close", "likely")  # the readings that stay near the sizes and values that were seen
EXAMPLES, MOST_ANSWERS = 60, 4
PROBING = RunOptions(reference_cutoff=0.1, tentative=True)
CUTOFF = 0.25


def inference_for(built: BuiltTarget) -> "Future[AnyInference | None]":
    return built.once(INFERRED, partial(_infer, built))


def with_claims(inference: "AnyInference | None") -> "Inference | None":
    """Only the inference of a program's inputs can weigh one input's doubt."""
    from harness.inputs.infer.readings import Inference

    return inference if isinstance(inference, Inference) else None


def _infer(built: BuiltTarget) -> "AnyInference | None":
    with closing(Judge(built)) as judge:
        maker, outputs = InputMaker(built, judge), list[bytes]()
        for name in [] if built.target.package else built.hand_written:  # a package's print large inputs
            seeds = Seeds(random.Random(0), keeps_hash_seed=True)
            for _ in range(0, EXAMPLES, 16):
                outputs += maker.make(Origin(generator=name), seeds.take(16), tentative=True).outputs
        if built.signature:
            return arguments_inference(built, [*small_tests(built.target), *outputs])
        from harness.inputs.infer.choosing import infer

        has_answers = built.reference is not None and not built.interactor and not _is_always_slow(judge)
        return infer(small_tests(built.target), outputs, partial(_answers, judge) if has_answers else None)


def _is_always_slow(judge: Judge) -> bool:
    """A reference may fill a table before it reads. Once it has run to its end, cutoffs allow for that."""
    smallest = small_tests(judge.built.target)[:1]
    if not smallest or any(_answers(judge, smallest * 2)):
        return False
    return judge.check(smallest, [], RunOptions(fresh=True, reference_cutoff=2)).failure is None


def arguments_inference(built: BuiltTarget, examples: Sequence[bytes]) -> "ArgumentsInference | None":
    """For LeetCode files. A generator may print what cannot be inferred, and then serves alone."""
    from harness.functions.inference import ArgumentsInference

    assert built.signature
    try:
        return ArgumentsInference(built.signature, examples) if examples else None
    except DuipaiError:
        if built.hand_written:
            return None
        raise


def _answers(judge: Judge, inputs: Sequence[bytes]) -> list[bytes | None]:
    """The reference's answer to each input, or None where it or a validator fails."""
    answers: list[bytes | None] = []
    while len(answers) < len(inputs):
        checked = judge.check(inputs[len(answers) :], [], PROBING)
        answers += (checked.answers or [])[: checked.passed]
        if checked.failure:
            answers.append(None)
    return answers


class InferredSource(MixedSource):
    """One reading of the examples. If no format fits them, the closest mutates them as text instead."""

    def __init__(self, setup: SearchSetup, reading_name: str, share: float) -> None:
        super().__init__(setup.apart(reading_name), reading_name, share)
        self.explores = bool(self.built.hand_written)  # or else it is all that there is
        self.starts_after = STARTS[reading_name] + (0.15 if self.explores else 0)
        self._reading: Reading | None = None
        self._sources: list[Source] | None = None

    def inner_sources(self) -> Sequence[Source]:
        if self._sources is None:
            future = inference_for(self.built)
            if self.explores and not (future.done() or self.setup.waits):
                return []
            self._sources = self._sources_under(future.result())
        return self._sources

    def _sources_under(self, inference: "AnyInference | None") -> list[Source]:
        setup = self.setup
        if inference is None:
            if self.name != "close" or not small_tests(self.built.target) or self.built.signature:
                return []
            self.notes = ["No format fits the samples, so only changed copies of them were tried."]
            return [MutatedSource(setup, None, 1)]
        self._reading = next((each for each in inference.readings if each.name == self.name), None)
        if self._reading is None:
            return []
        if self.name == "likely" and not self.explores and (kept := getattr(inference, "kept", None)):
            self.notes = [f"Assumed, as it holds in every sample: {'; '.join(kept)}."]
        problem = self._reading.problem
        sources = [*family_sources(setup, problem, 100), MutatedSource(setup, problem, 30)]
        return [*sources, LargerSource(setup, problem, 60)] if setup.budget.cases is None else sources

    @cached_property
    def _answered(self) -> list[int]:
        """A number that is a sample's whole answer is often an input at which the answer changes."""
        answers = ((test.read()[1] or b"").strip() for test in self.built.target.tests[:MOST_ANSWERS])
        return [int(answer) for answer in answers if answer.isdigit() and 1 < len(answer) < 20]

    def changed(self, batch: Batch) -> Batch:
        if self._reading is None:
            return batch
        built = self.built
        request = Request.decode(batch.origin.request)
        constants = [*request.constants, *self._answered]
        request = request._replace(declaration=self._reading.source, constants=constants)
        # Where the sizes are a guess, a slow solver may only be past the true limits.
        is_modest = self.name in MODEST and not (batch.beyond_reference or built.hand_written)
        options = RunOptions(
            reference_cutoff=CUTOFF, solver_cutoff=None if is_modest else CUTOFF, tentative=True
        )
        origin = Origin(INFERRED, batch.origin.generator, request.encode())
        batch = replace(batch, origin=origin, options=options)
        if built.validators:
            return batch
        if built.hand_written:
            return replace(batch, doubt=Doubt.BEYOND_GENERATOR)
        if self.name == "loose":
            return replace(batch, doubt=Doubt.BEYOND_SAMPLES)
        return batch if is_modest else replace(batch, crash_doubt=Doubt.BEYOND_SAMPLES)

    def weighed(self, batch: Batch, failure: Failure) -> Failure | None:
        """A declaration cannot say all that the examples suggest, so some of its inputs are bold."""
        inference = with_claims(inference_for(self.built).result())
        if self.built.validators or not (inference and inference.is_bold(failure.input)):
            return failure
        if self.built.hand_written:  # only one lead is told, so it should be a likely one
            return None
        return replace(failure, doubt=failure.doubt or Doubt.BEYOND_SAMPLES)
