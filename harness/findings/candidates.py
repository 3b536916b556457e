"""What shrinking asks of the workers: judge these candidates, and run the generator on these tapes."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from harness.judging.judge import FRESH, RunOptions
from harness.model.failure import Failure, Role
from harness.model.verdict import Verdict
from harness.search.batch import Found
from harness.search.pool import WorkerPool
from harness.search.worker import Worker

T = TypeVar("T")
R = TypeVar("R")

WORTH_SHARING_SECONDS = 0.001
TIMEOUT_HURRY = 0.015
LEAST_HURRY = 0.1
SLACK = 5


class CandidateTester:
    def __init__(self, pool: WorkerPool, found: Found) -> None:
        self._pool, self._found, self._failure = pool, found, found.failure
        self._cost: dict[str, float] = {}
        failure = found.failure
        cutoff = max(LEAST_HURRY, SLACK * failure.run.seconds)
        if failure.verdict is Verdict.TIMEOUT:
            cutoff = TIMEOUT_HURRY
        self.pace = RunOptions(solver_cutoff=cutoff, reference_cutoff=LEAST_HURRY)

    def calibrate(self) -> None:
        """Time the original, and run fresh if only fresh processes show its failure."""
        if self._found.answer_given:  # the reference may be unable to answer the original at all
            return
        started = time.monotonic()
        patient = replace(self.pace, reference_cutoff=None)
        warm = self._pool.call(
            lambda worker: self._first_like(worker, [self._failure.input], patient)
        ).result()
        cutoff = max(LEAST_HURRY, 2 * (time.monotonic() - started))
        self.pace = replace(self.pace, fresh=warm is None, reference_cutoff=cutoff)

    def first_failing(self, candidates: Sequence[bytes]) -> int | None:
        parts = self._share(
            "judge", candidates, lambda worker, part: self._first_like(worker, part, self.pace)
        )
        return next((start + index for start, index in parts if index is not None), None)

    def confirm(self, text: bytes) -> Failure | None:
        """The failure of a fresh process on this input, under the full limits, if it is like the original."""
        failure = self._failure
        answers = [failure.expected or b""] if self._found.answer_given and text == failure.input else None
        checked = self._pool.call(
            lambda worker: worker.judge.check([text], [failure.program], FRESH, answers)
        )
        result = checked.result().failure
        return result if result and result.is_like(failure) else None

    def replay(self, requests: Sequence[tuple[int, bytes]]) -> list[tuple[bytes, bytes] | None]:
        return [result for _, part in self._share("replay", requests, self._replay) for result in part]

    def generate(self, seeds: Sequence[int]) -> list[bytes]:
        """Further inputs of the original's family: some or all of these seeds'."""
        found = self._found
        parts = self._share(
            "generate", seeds, lambda worker, part: worker.generate(found.family, found.level, part)
        )
        return [text for _, results in parts for text in results.outputs]

    def _first_like(self, worker: Worker, candidates: Sequence[bytes], pace: RunOptions) -> int | None:
        done = 0
        while done < len(candidates):
            checked = worker.judge.check(candidates[done:], [self._failure.program], pace)
            done += checked.passed
            if checked.failure:
                if checked.failure.role is Role.SOLVER and checked.failure.is_like(self._failure):
                    return done
                done += 1
        return None

    def _replay(
        self, worker: Worker, requests: Sequence[tuple[int, bytes]]
    ) -> list[tuple[bytes, bytes] | None]:
        runner = worker.generator(self._found.family, taped=True)
        seeds = [seed for seed, _ in requests]
        texts = [text for _, script in requests for text in (b"", script)]
        replayed: list[tuple[bytes, bytes] | None] = []
        while (done := len(replayed)) < len(requests):
            # With no script the generator is only being recorded, and may take its usual time.
            cutoff = self._cost.get("longest replay") if requests[done][1] else None
            started = time.monotonic()
            results = runner.run(texts[2 * done :], seeds[done:], cutoff=cutoff)
            self._cost.setdefault("longest replay", max(LEAST_HURRY, 2 * (time.monotonic() - started)))
            replayed += zip(results.outputs[::2], results.outputs[1::2], strict=True)
            if results.fault:
                replayed.append(None)
        return replayed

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
