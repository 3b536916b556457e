"""Runs batches on a Dask cluster. Dask's client has a thread of its own, so Ctrl-C never waits for it."""

import asyncio
import logging
import os
import re
import threading
import time
import warnings
from collections.abc import Coroutine
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import replace
from importlib import metadata
from typing import Any, TypeVar

from distributed import Client, KilledWorker
from distributed.versions import VersionMismatchWarning

from harness.judging.checked import RunOptions
from harness.model.errors import ClusterError, DuipaiError
from harness.model.failure import Failure, Role
from harness.model.verdict import Verdict
from harness.search.cluster.archive import TargetArchive
from harness.search.cluster.worker import Reply, TargetPlugin, run_batch
from harness.search.pool import WorkerPool
from harness.sources.batch import Batch, BatchResult

T = TypeVar("T")

CONNECT_SECONDS = 3.0
ANSWER_SECONDS = 20.0
CLOSE_SECONDS = 2.0
FIRST_WORKER_SECONDS, NEXT_WORKER_SECONDS = 5.0, 20.0
WATCH_SECONDS = 0.5
MOST_TRIES = 8
LOCAL_TRIES = 3


class Cluster:
    batch_seconds = 0.25

    def __init__(self, address: str, pool: WorkerPool) -> None:
        self._address, self._pool = address, pool
        self._name = f"duipai-{os.urandom(8).hex()}"
        self._client: Any = None
        self._threads: dict[str, int] = {}  # by worker
        self._vetted: set[str] = set()
        self._lease: Any = None
        self._watch: asyncio.Task[None] | None = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        # Whatever matters becomes an error of ours; the rest would break up the user's screen.
        for logger in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
            logging.getLogger(logger).setLevel(logging.CRITICAL + 1)
        warnings.filterwarnings("ignore", category=VersionMismatchWarning)

    @property
    def jobs(self) -> int:
        """Twice the threads: each has its next batch at hand while its last report travels."""
        return 2 * max(1, sum(self._threads.values()))

    def open(self) -> None:
        self._start(self._open(TargetArchive.of(self._pool.built))).result()

    def submit(self, batch: Batch, seconds: float) -> Future[BatchResult]:
        return self._start(self._watched(self._run(batch, seconds)))

    def close(self) -> None:
        try:
            with suppress(Exception):  # the workers release an abandoned site by themselves
                self._start(self._close()).result(2 * CLOSE_SECONDS)
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def _start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _open(self, archive: TargetArchive) -> None:
        await self._connect()
        self._watch = asyncio.create_task(self._watch_workers())
        await self._watched(self._deliver(archive))

    async def _connect(self) -> None:
        try:
            self._client = Client(  # type: ignore[no-untyped-call]
                self._address, timeout=CONNECT_SECONDS, asynchronous=True, set_as_default=False
            )
            await asyncio.wait_for(self._client, 2 * CONNECT_SECONDS)
        except Exception as error:
            # Dask wraps the system's words in the address of an object.
            cause = re.sub(r"^in <.*?>: ", "", str(error.__cause__ or error))
            raise ClusterError(
                f"cannot reach a Dask scheduler at {self._address}: {cause or 'no answer'}"
            ) from None
        try:
            version = await asyncio.wait_for(
                self._client.run_on_scheduler(metadata.version, "duipai"), ANSWER_SECONDS
            )
        except OSError:
            raise
        except Exception as error:
            version = error
        _require_our_version(f"the scheduler {self._address}", version)

    async def _deliver(self, archive: TargetArchive) -> None:
        while not self._threads:
            await asyncio.sleep(0.01)
        self._lease = self._client.submit(int, key=self._name)
        while (await self._client.scheduler.get_task_status(keys=[self._name]))[self._name] is None:
            await asyncio.sleep(0.01)
        await self._client.register_plugin(TargetPlugin(self._name, archive), name=self._name)
        await asyncio.gather(
            *(self._ask(None, 0, workers=[w], allow_other_workers=True) for w in self._threads)
        )

    async def _watch_workers(self) -> None:
        """Follow the workers as they come and go. It only ends with the error that ends the search."""
        patience, last_seen = FIRST_WORKER_SECONDS, time.monotonic()
        while True:
            if self._client.status != "running":
                raise ConnectionError
            threads = await asyncio.wait_for(self._client.nthreads(), ANSWER_SECONDS)
            await self._vet(list(threads.keys() - self._vetted))
            self._threads = threads
            if threads:
                patience, last_seen = NEXT_WORKER_SECONDS, time.monotonic()
            elif time.monotonic() - last_seen > patience:
                raise ClusterError(
                    f"the scheduler at {self._address} has had no worker for {patience:g} s; "
                    f"start one with `dask worker {self._address}`"
                )
            await asyncio.sleep(WATCH_SECONDS)

    async def _vet(self, workers: list[str]) -> None:
        if not workers:
            return
        asking = self._client.run(metadata.version, "duipai", workers=workers, on_error="return")
        for worker, version in (await asking).items():
            if not isinstance(version, OSError):  # it has died since
                _require_our_version(f"the worker {worker}", version)
                self._vetted.add(worker)

    async def _watched(self, work: Coroutine[Any, Any, T]) -> T:
        """The work's result, unless the cluster breaks down first."""
        assert self._watch
        task = asyncio.create_task(work)
        try:
            await asyncio.wait([task, self._watch], return_when=asyncio.FIRST_COMPLETED)
            if not task.done():
                self._watch.result()
            return task.result()
        except (OSError, CancelledError) as error:
            raise ClusterError(f"lost the scheduler at {self._address}") from error
        finally:
            task.cancel()

    async def _ask(self, batch: Batch | None, seconds: float, **placing: Any) -> tuple[str, BatchResult]:
        """Dask itself runs a dead worker's task again, and gives each task's result once."""
        for attempt in range(MOST_TRIES):
            task = self._client.submit(run_batch, self._name, batch, seconds, pure=False, **placing)
            try:
                reply: Reply = await task
            except KilledWorker:
                continue
            except asyncio.CancelledError:
                if task.cancelled():  # by Dask, not by us
                    raise ConnectionError from None
                raise
            except (OSError, CancelledError):
                raise
            except Exception as error:
                await self._vet(list((await self._client.nthreads()).keys() - self._vetted))
                raise DuipaiError(f"a worker could not run a batch: {error!r}") from None
            finally:
                task.release()
            if reply.error:
                raise DuipaiError(f"on the worker {reply.worker}: {reply.error}")
            if reply.result:
                await self._vet(list({reply.worker} - self._vetted))
                return reply.worker, reply.result
            await asyncio.sleep(0.05 * 2**attempt)
        raise DuipaiError(f"a batch was lost on {MOST_TRIES} workers in a row; see their logs")

    async def _run(self, batch: Batch, seconds: float) -> BatchResult:
        worker, result = await self._ask(batch, seconds)
        if not result.failures:
            return result
        confirmed = [await asyncio.to_thread(self._confirm, each, worker) for each in result.failures]
        if not all(confirmed):
            return await asyncio.wrap_future(self._pool.submit(batch, seconds))
        return replace(result, failures=list(filter(None, confirmed)))

    def _confirm(self, failure: Failure, worker: str) -> Failure | None:
        """A worker's failure as it shows here. None if that machine is merely slower."""
        if failure.verdict is Verdict.TIMEOUT and (failure.role is not Role.SOLVER or not failure.is_final):
            return None
        if failure.role is not Role.SOLVER:
            return replace(failure, cause=f"{failure.cause} (on the worker {worker})")
        if failure.verdict is Verdict.FLAKY or failure.doubt:
            return failure
        case = failure.input, failure.expected if failure.origin.answer_given else None
        options = RunOptions(
            fresh=True, runs_reference=failure.expected is not None or not failure.origin.is_large
        )
        for passes in range(LOCAL_TRIES):
            if here := self._pool.judge_once(failure.program, case, options):
                return replace(
                    here.as_flaky() if passes and here.role is Role.SOLVER else here, origin=failure.origin
                )
            if failure.verdict is Verdict.TIMEOUT:
                return None
        said = failure.run.stderr.decode(errors="replace").strip().splitlines()[-1:]
        shown = (
            ["Input:", failure.input.decode(errors="replace").rstrip()] if len(failure.input) < 200 else []
        )
        what = failure.cause or failure.verdict.replace("-", " ")
        headline = (
            f"{failure.program} fails on the worker {worker} ({what}; seed {failure.origin.seed})"
            " but passes here: the machines differ in a compiler, a library or a file that was not sent"
        )
        raise DuipaiError("\n".join([headline, *(line[:200] for line in said), *shown]))

    async def _close(self) -> None:
        if self._watch and not self._watch.cancel():
            self._watch.exception()  # so that asyncio does not report it as unseen
        try:
            if self._lease is not None:
                with suppress(Exception):
                    await asyncio.wait_for(
                        self._client.unregister_worker_plugin(self._name), CLOSE_SECONDS / 2
                    )
            if self._client is not None:
                await asyncio.wait_for(self._client.close(), CLOSE_SECONDS / 2)
        finally:
            if others := asyncio.all_tasks() - {asyncio.current_task()}:
                for task in others:
                    task.cancel()
                await asyncio.wait(others, timeout=CLOSE_SECONDS / 4)


def _require_our_version(who: str, version: object) -> None:
    ours = metadata.version("duipai")
    if version != ours:
        has = f"duipai {version}" if isinstance(version, str) else f"no usable duipai ({version})"
        raise ClusterError(f"{who} has {has}, and this is {ours}; install the same duipai there")
