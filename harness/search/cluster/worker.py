"""What runs inside a Dask worker: a plugin that keeps one target warm, and the tasks that use it."""

import asyncio
import threading
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass

from distributed import Worker, WorkerPlugin, get_worker

from harness.model.errors import DuipaiError
from harness.programs.arena import Cancelled
from harness.search.cluster.archive import TargetArchive
from harness.search.pool import WorkerPool
from harness.sources.batch import Batch, BatchResult

LEASE_CHECK_SECONDS = 2.0


@dataclass(frozen=True)
class Reply:
    """With neither a report nor an error, the worker was closing and the batch has to go elsewhere."""

    worker: str
    result: BatchResult | None = None
    error: str | None = None


class TargetPlugin(WorkerPlugin):
    """The scheduler gives a copy to every worker, also to those that join later.

    The client holds a task with the site's name. The scheduler forgets a client's tasks however it ends, so
    when that task is gone, the site is abandoned.
    """

    def __init__(self, name: str, archive: TargetArchive) -> None:
        self.name, self._archive = name, archive

    def setup(self, worker: Worker) -> None:
        self._threads: int = worker.state.nthreads
        self._building = threading.Lock()
        self._pool: WorkerPool | None = None
        self._closed = False
        self._lease = asyncio.create_task(self._await_abandonment(worker))

    async def teardown(self, worker: Worker) -> None:
        self._closed = True
        self._lease.cancel()
        if self._pool:
            await asyncio.to_thread(self._pool.close)

    async def _await_abandonment(self, worker: Worker) -> None:
        while True:
            await asyncio.sleep(LEASE_CHECK_SECONDS)
            # Another worker may have unregistered it first.
            with suppress(OSError, ValueError):
                states = await worker.scheduler.get_task_status(keys=[self.name])
                if states[self.name] is None:
                    await asyncio.shield(worker.scheduler.unregister_worker_plugin(name=self.name))

    def pool(self) -> WorkerPool:
        """Built by the first task that needs it, as setup must not hold up the worker's event loop."""
        with self._building:
            if self._pool is None and not self._closed:
                target, root = self._archive.unpack()
                try:
                    pool = WorkerPool(target, self._threads)
                    for error in pool.built.unbuilt.values():
                        pool.close()
                        raise error
                    self._pool = pool
                except DuipaiError as error:
                    raise DuipaiError(str(error).replace(str(root), "")) from None
                if self._closed:
                    self._pool.close()
            if self._pool is None or self._closed:
                raise Cancelled
            return self._pool

    def run(self, batch: Batch | None, seconds: float) -> BatchResult | None:
        try:
            pool = self.pool()
            result = BatchResult() if batch is None else pool.submit(batch, seconds).result()
        except (Exception, CancelledError):
            if not self._closed:
                raise
        # Closing kills the programs, which is no failure of theirs.
        return None if self._closed else result


def run_batch(name: str, batch: Batch | None, seconds: float) -> Reply:
    """With no batch, only build."""
    worker = get_worker()
    plugin = worker.plugins.get(name)
    try:
        return Reply(worker.address, plugin.run(batch, seconds) if isinstance(plugin, TargetPlugin) else None)
    except (DuipaiError, OSError) as error:
        return Reply(worker.address, error=str(error))
