"""One worker's generators: makes inputs, and sees that a fresh generator would make the same."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from harness.judging.built import INPUT_MAKER, BuiltTarget
from harness.judging.judge import Judge
from harness.model.arguments import has_ranges
from harness.model.errors import InvalidInput
from harness.model.failure import Origin
from harness.model.run import Run
from harness.model.verdict import Verdict
from harness.programs.program import Program, RunMode
from harness.programs.runner import CUT_SHORT, Invocation, Results, Runner

if TYPE_CHECKING:
    from harness.steering.steering import Steering

TAPE_VARIABLES = {"DUIPAI_SCRIPT": "{input1}", "DUIPAI_TAPE": "{output1}"}
MAKER_SECONDS = 60.0  # the official maximum takes a while
LEAST_CUTOFF, GUESS_CUTOFF = 0.1, 0.25
REPEATS = 3
MOST_STEERED = 4096
LARGE_SEED, SMALL_SEEDS = 1 << 20, 32
GAVE_UP = Run(b"", verdict=Verdict.RUNTIME_ERROR, cause="it could not be steered")
Replayed = tuple[bytes, bytes] | None  # the output and the tape, unless the generator failed


class InputMaker:
    def __init__(self, built: BuiltTarget, judge: Judge) -> None:
        """The judge owns the runners."""
        self._built, self._judge = built, judge
        self._runners: dict[tuple[Program, bool], Runner] = {}
        self._replay_cutoff: float | None = None
        self._steered: dict[tuple[str, int], bytes | None] = {}  # the latest, past any that gave up
        self.unseeded = False

    def runner(self, generator: str, taped: bool = False) -> Runner:
        program = self._built.generator(generator)
        if (program, taped) not in self._runners:
            invocation, limits = Invocation(is_generator=True), self._built.rules.lenient_limits
            if taped:
                invocation = replace(invocation, inputs=2, outputs=2, variables=TAPE_VARIABLES)
            if generator == INPUT_MAKER:
                limits = replace(limits, seconds=max(MAKER_SECONDS, limits.seconds))
            self._runners[program, taped] = self._judge.add_runner(program, limits, invocation)
        return self._runners[program, taped]

    def make(
        self,
        origin: Origin,
        seeds: Sequence[int],
        fresh: bool = False,
        tentative: bool = False,
        *,
        cutoff: float | None = None,
    ) -> Results:
        """Inputs for a prefix of the seeds. Unless `tentative`, a fault is that of a fresh process."""
        if origin.steered:
            return self.vetted(self._make_steered(origin.generator, seeds))
        runner = self.runner(origin.generator)
        if self._built.target.package and has_ranges(runner.program.spec.arguments):
            cutoff = GUESS_CUTOFF  # the ranges are our own, and it may hang on some of their numbers
        seeds = self._bearable(origin.generator, seeds)
        results = runner.run([origin.request] * len(seeds), seeds, fresh=fresh, cutoff=cutoff)
        fault = results.fault
        if fault and not (fault.fresh or fault.cause == CUT_SHORT or results.outputs or tentative):
            launch, results = runner.used, runner.run([origin.request], seeds[:1], fresh=True, cutoff=cutoff)
            if not results.fault:
                runner.program.step_down(launch)
        return results if origin.generator == INPUT_MAKER else self.vetted(results)

    def _bearable(self, generator: str, seeds: Sequence[int]) -> Sequence[int]:
        """Steering, inference and shrinking all spread their seeds, which some generators cannot take."""
        if generator not in self._built.small_seeded:
            return seeds
        return [1 + seed % SMALL_SEEDS if seed > LARGE_SEED else seed for seed in seeds]

    def _make_steered(self, generator: str, seeds: Sequence[int]) -> Results:
        from harness.steering.runs import printed

        if (generator, seeds[0]) not in self._steered:
            steering, seeds = self.steering(generator), seeds[:MOST_STEERED]
            replayed: list[Replayed] = [None] * len(seeds)
            if steering.steerable:
                replayed = self.replay(generator, [(seed, steering.script(seed)) for seed in seeds])
            self._steered = {
                (generator, seed): printed(each) for seed, each in zip(seeds, replayed, strict=True)
            }
        texts = list(takewhile(bool, (self._steered.get((generator, seed)) for seed in seeds)))
        return Results(list(filter(None, texts)), None if texts else GAVE_UP)

    def steering(self, generator: str) -> "Steering":
        """Learnt once, by whichever worker needs it first."""
        from harness.steering.steering import Steering

        learn = partial(Steering, partial(self.replay, generator), self._built.constants)
        return self._built.once(("steering", generator), learn).result()

    def vetted(self, results: Results) -> Results:
        """A hand-written generator's inputs, up to the first that breaks the declared format."""
        if problem := self._built.problem:
            for case, text in enumerate(results.outputs):
                try:
                    problem.validate(text)
                except InvalidInput as error:
                    cause = f"its input breaks the format: {error}"
                    return Results(
                        results.outputs[:case], Run(text, verdict=Verdict.WRONG_ANSWER, cause=cause)
                    )
        return results

    def replay(self, generator: str, requests: Sequence[tuple[int, bytes]]) -> list[Replayed]:
        """Run the generator on each seed and script."""
        runner = self.runner(generator, taped=True)
        seeds = self._bearable(generator, [seed for seed, _ in requests])
        texts = [text for _, script in requests for text in (b"", script)]
        replayed: list[Replayed] = []
        while (done := len(replayed)) < len(requests):
            # With no script the generator is only being recorded, and may take its usual time.
            cutoff, started = self._replay_cutoff if requests[done][1] else None, time.monotonic()
            results = runner.run(texts[2 * done :], seeds[done:], cutoff=cutoff)
            self._replay_cutoff = self._replay_cutoff or max(LEAST_CUTOFF, 2 * (time.monotonic() - started))
            replayed += zip(results.outputs[::2], results.outputs[1::2], strict=True)
            if results.fault:
                replayed.append(None)
        return replayed

    def is_sound(self, generator: str, seed: int, text: bytes) -> bool:
        """Whether a fresh generator could have printed this input. If not, the generator steps down."""
        runner, (seed,) = self.runner(generator), self._bearable(generator, [seed])
        launch = runner.used
        if generator == INPUT_MAKER or (self.unseeded and launch.mode is RunMode.FRESH):
            return True
        again = runner.run_once(b"", seed=seed).output
        if again == text:
            return True
        if launch.mode is RunMode.FRESH:
            self.unseeded = True
            return True
        if any(runner.run_once(b"", seed=seed).output != again for _ in range(REPEATS)):
            self.unseeded = True
            # If it draws on its process id or on an address, a warm host repeats itself.
            if len(set(runner.run_all([b""] * 2 * REPEATS, [seed] * 2 * REPEATS).outputs)) == 1:
                runner.program.step_down(launch)
            return True
        runner.program.step_down(launch)
        return False
