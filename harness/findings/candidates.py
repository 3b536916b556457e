"""What shrinking asks of the workers: judge these candidates, and run the generator on these scripts."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from harness.judging.built import Variant
from harness.judging.checked import RunOptions
from harness.model.failure import Doubt, Failure, Origin
from harness.model.verdict import Verdict
from harness.search.pool import WorkerPool
from harness.search.worker import Worker
from harness.sources.making import Replayed

T = TypeVar("T")
R = TypeVar("R")

WORTH_SHARING_SECONDS = 0.001
TIMEOUT_CUTOFF = 0.015
LEAST_CUTOFF = 0.1
SLACK = 5
VARIANTS: dict[Doubt | None, Variant] = {Doubt.UNDEFINED: Variant.SANITIZED, Doubt.WARM_ONLY: Variant.WARM}


def judge_again(worker: Worker, failure: Failure, text: bytes, options: RunOptions) -> Failure | None:
    """Put an input to the failure's solver, run in the way in which it failed."""
    is_known = failure.origin.answer_given and text == failure.input
    judge = worker.judge_for(VARIANTS.get(failure.doubt, Variant.USUAL))
    options = replace(options, fresh=failure.doubt is not Doubt.WARM_ONLY)
    again = judge.check(
        [text], [failure.program], options, [failure.expected or b""] if is_known else None
    ).failure
    origin = replace(failure.origin, answer_given=is_known)
    return again and replace(again, origin=origin, doubt=failure.doubt)


class CandidateTester:
    def __init__(self, pool: WorkerPool, failure: Failure, options: RunOptions) -> None:
        """`options` are those under which the failure was found."""
        self._pool, self._failure, self._full_options = pool, failure, options
        self._cost: dict[str, float] = {}
        self.is_acceptable: Callable[[bytes], bool] = lambda _: True
        cutoff = max(LEAST_CUTOFF, SLACK * failure.run.seconds)
        if failure.verdict is Verdict.TIMEOUT:
            cutoff = TIMEOUT_CUTOFF
        self.options = replace(options, fresh=False, solver_cutoff=cutoff, reference_cutoff=LEAST_CUTOFF)

    def calibrate(self) -> None:
        """Time the original, and run fresh if only fresh processes show its failure."""
        if self._failure.origin.answer_given:  # the reference may be unable to answer the original at all
            return
        started, patient = time.monotonic(), replace(self.options, reference_cutoff=None)
        warm = self._pool.call(
            lambda worker: self._first_like(worker, [self._failure.input], patient)
        ).result()
        cutoff = max(LEAST_CUTOFF, 2 * (time.monotonic() - started))
        self.options = replace(self.options, fresh=warm is None, reference_cutoff=cutoff)

    def first_failing(self, candidates: Sequence[bytes]) -> int | None:
        parts = self._share(
            "judge", candidates, lambda worker, part: self._first_like(worker, part, self.options)
        )
        return next((start + index for start, index in parts if index is not None), None)

    def confirm(self, text: bytes) -> Failure | None:
        """The failure on this input under the full limits, if it is like the original."""
        again = self._pool.call(
            lambda worker: judge_again(worker, self._failure, text, self._full_options)
        ).result()
        return again if again and again.is_like(self._failure) else None

    def replay(self, requests: Sequence[tuple[int, bytes]]) -> list[Replayed]:
        generator = self._failure.origin.generator
        parts = self._share("replay", requests, lambda worker, part: worker.maker.replay(generator, part))
        return [result for _, part in parts for result in part]

    def recording_script(self, seed: int) -> bytes:
        """The script under which the generator prints this seed's steered input, and records its draws."""
        generator = self._failure.origin.generator
        return self._pool.call(
            lambda worker: worker.maker.steering(generator).script(seed, record=True)
        ).result()

    def generate(self, origin: Origin, seeds: Sequence[int]) -> dict[bytes, int]:
        """Inputs for some or all of these seeds, each with its seed."""
        parts = self._share("generate", seeds, lambda worker, part: worker.maker.make(origin, part).outputs)
        return {text: seeds[start + at] for start, texts in parts for at, text in enumerate(texts)}

    def _first_like(self, worker: Worker, candidates: Sequence[bytes], options: RunOptions) -> int | None:
        judge, done = worker.judge_for(VARIANTS.get(self._failure.doubt, Variant.USUAL)), 0
        while done < len(candidates):
            checked = judge.check(candidates[done:], [self._failure.program], options)
            done += checked.passed
            if checked.failure:
                if checked.failure.is_like(self._failure) and self.is_acceptable(candidates[done]):
                    return done
                done += 1
        return None

    def _share(
        self, kind: str, items: Sequence[T], job: Callable[[Worker, Sequence[T]], R]
    ) -> list[tuple[int, R]]:
        """Split the items among the workers, if the last such job was slow enough for that to pay."""
        shares = min(
            self._pool.jobs, len(items), int(self._cost.get(kind, 0) * len(items) / WORTH_SHARING_SECONDS)
        )
        size = -(-len(items) // max(1, shares)) or 1
        started = time.monotonic()

        def start(at: int) -> Callable[[], R]:
            return self._pool.call(lambda worker: job(worker, items[at : at + size])).result

        results = [(at, result()) for at, result in [(at, start(at)) for at in range(0, len(items), size)]]
        self._cost[kind] = (time.monotonic() - started) / size
        return results
