"""A target's local workers, one thread for each. The threads only wait: the programs do the work."""

import queue
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, Self, TypeVar

from harness.judging.built import BuiltTarget
from harness.judging.checked import FRESH, RunOptions
from harness.model.failure import Failure
from harness.model.target import Case, Target
from harness.programs.arena import Arena
from harness.search.interrupts import held_back
from harness.search.worker import Worker
from harness.sources.batch import Batch, BatchResult

T = TypeVar("T")


class Executor(Protocol):
    """Anything that runs batches: the local pool, or a cluster."""

    @property
    def jobs(self) -> int: ...

    @property
    def batch_seconds(self) -> float:
        """How long a batch should take for the cost of handing it out not to matter."""

    def submit(self, batch: Batch, seconds: float) -> Future[BatchResult]: ...


class WorkerPool:
    batch_seconds = 0.05

    def __init__(self, target: Target, jobs: int) -> None:
        self.jobs = jobs
        self._arena = Arena()
        self._workers: list[Worker] = []
        # Last in, first out: work that needs one worker keeps to the one that is already warm.
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        self._threads = ThreadPoolExecutor(jobs)
        try:
            self.built = BuiltTarget(target, self._arena)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(self, batch: Batch, seconds: float) -> Future[BatchResult]:
        return self.call(lambda worker: worker.run(batch, seconds))

    def judge_once(self, solver: str, case: Case, options: RunOptions = FRESH) -> Failure | None:
        """One input, by default in fresh processes."""
        text, answers = case[0], None if case[1] is None else [case[1]]
        return (
            self.call(lambda worker: worker.judge.check([text], [solver], options, answers)).result().failure
        )

    def call(self, job: Callable[[Worker], T]) -> Future[T]:
        """Give a job to any worker."""
        return self._threads.submit(self._work, job)

    def _work(self, job: Callable[[Worker], T]) -> T:
        try:
            worker = self._idle.get_nowait()
        except queue.Empty:
            worker = Worker(self.built)
            self._workers.append(worker)
        try:
            return job(worker)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        with held_back(), self._arena:
            self._arena.cancel()
            self._threads.shutdown(cancel_futures=True)
            while self._workers:
                self._workers.pop().close()
