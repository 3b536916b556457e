"""What runs inside a Dask worker: a plugin that keeps one target warm, and the tasks that use it."""

import asyncio
import threading
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass

from distributed import Worker, WorkerPlugin, get_worker

from harness.model.errors import DuipaiError
from harness.programs.arena import Cancelled
from harness.search.batch import Batch, Report
from harness.search.cluster.parcel import Parcel
from harness.search.crew import Crew

LEASE_CHECK_SECONDS = 2.0


@dataclass(frozen=True)
class Reply:
    """With neither a report nor an error, the worker was closing and the batch has to go elsewhere."""

    worker: str
    report: Report | None = None
    error: str | None = None


class Site(WorkerPlugin):
    """The scheduler gives a copy to every worker, also to those that join later.

    The client holds a task with the site's name. The scheduler forgets a client's tasks however it ends, so
    when that task is gone, the site is abandoned.
    """

    def __init__(self, name: str, parcel: Parcel) -> None:
        self.name, self._parcel = name, parcel

    def setup(self, worker: Worker) -> None:
        self._threads: int = worker.state.nthreads
        self._building = threading.Lock()
        self._crew: Crew | None = None
        self._closed = False
        self._lease = asyncio.create_task(self._await_abandonment(worker))

    async def teardown(self, worker: Worker) -> None:
        self._closed = True
        self._lease.cancel()
        if self._crew:
            await asyncio.to_thread(self._crew.close)

    async def _await_abandonment(self, worker: Worker) -> None:
        while True:
            await asyncio.sleep(LEASE_CHECK_SECONDS)
            # Another worker may have unregistered it first.
            with suppress(OSError, ValueError):
                states = await worker.scheduler.get_task_status(keys=[self.name])
                if states[self.name] is None:
                    await asyncio.shield(worker.scheduler.unregister_worker_plugin(name=self.name))

    def crew(self) -> Crew:
        """Built by the first task that needs it, as setup must not hold up the worker's event loop."""
        with self._building:
            if self._crew is None and not self._closed:
                target, root = self._parcel.unpack()
                try:
                    self._crew = Crew(target, self._threads)
                except DuipaiError as error:
                    raise DuipaiError(str(error).replace(str(root), "")) from None
                if self._closed:
                    self._crew.close()
            if self._crew is None or self._closed:
                raise Cancelled
            return self._crew

    def run(self, batch: Batch | None, seconds: float) -> Report | None:
        try:
            crew = self.crew()
            report = Report() if batch is None else crew.submit(batch, seconds).result()
        except (Exception, CancelledError):
            if not self._closed:
                raise
        # Closing kills the programs, which is no failure of theirs.
        return None if self._closed else report


def run_batch(name: str, batch: Batch | None, seconds: float) -> Reply:
    """With no batch, only build."""
    worker = get_worker()
    site = worker.plugins.get(name)
    try:
        return Reply(worker.address, site.run(batch, seconds) if isinstance(site, Site) else None)
    except (DuipaiError, OSError) as error:
        return Reply(worker.address, error=str(error))
