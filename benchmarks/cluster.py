"""Dask against local workers on the same cores, and how many cores one scheduler and one client can feed."""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path

import psutil

from harness.model.failure import Origin
from harness.programs.system import core_count
from harness.search.cluster.executor import executor_for
from harness.search.loop import Search
from harness.search.pool import WorkerPool
from harness.sources.batch import Batch
from harness.sources.source import Budget, SearchSetup
from harness.targets.choosing import Flags, choose_one

WORKLOADS = Path(__file__).parent / "workloads"
BIN = Path(sys.executable).parent
SECONDS, ROUNDS = 5, 2
# A declared problem's families differ in cost, and a short run on a cluster draws only a few dozen batches.
DECLARED_SECONDS = 20
TINY_BATCHES = 400
# With no host, Dask probes a public address to pick an interface. Its HTTP server always starts.
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class LoopbackCluster:
    """A real scheduler and worker processes, which reach nothing outside this machine."""

    def __init__(self, folder: Path, variables: dict[str, str] | None = None, protocol: str = "tcp") -> None:
        self.folder, self._variables = folder, variables or {}
        self.processes: list[subprocess.Popen[bytes]] = []
        contact = folder / "scheduler.json"
        words = ("--port", "0", "--protocol", protocol, "--scheduler-file", contact)
        self.scheduler = self._start("scheduler", words, {}, "Scheduler at")
        while not contact.is_file() or not contact.read_text().rstrip().endswith("}"):
            time.sleep(0.02)
        self.address: str = json.loads(contact.read_text())["address"]

    def __enter__(self) -> "LoopbackCluster":
        return self

    def __exit__(self, *_: object) -> None:
        for process in reversed(self.processes):
            process.kill()
            process.wait()

    def add_worker(self, threads: int = 1, **variables: str) -> subprocess.Popen[bytes]:
        words = (self.address, "--nthreads", threads, "--no-nanny", "--local-directory", self.folder)
        return self._start("worker", words, variables, "Registered to")

    def _start(
        self, role: str, words: tuple, variables: dict[str, str], ready: str
    ) -> subprocess.Popen[bytes]:
        log = self.folder / f"{role}-{len(self.processes)}.log"
        with log.open("wb") as file:
            command = [BIN / "dask", role, *map(str, words), *LOOPBACK]
            environment = os.environ | self._variables | variables
            process = subprocess.Popen(command, cwd=self.folder, env=environment, stdout=file, stderr=file)
        self.processes.append(process)
        deadline = time.monotonic() + 120
        while ready not in log.read_text():
            if process.poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise RuntimeError(f"the {role} did not start:\n{log.read_text()}")
            time.sleep(0.05)
        return process


def rate(target: str, folder: Path, *flags: str) -> float:
    seconds = SECONDS if Path(target).is_absolute() else DECLARED_SECONDS
    command = [BIN / "duipai", "run", target, "--json", "--time", f"{seconds}s", "--seed", "1", *flags]
    result = json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)
    if result["status"] != "agreed":
        raise RuntimeError(f"{target} did not agree: {result.get('message') or result['findings']}")
    return result["cases"] / result["seconds"]


def throughput(cluster: LoopbackCluster, target: str) -> tuple[str, str, str, bool]:
    """The idle cluster is paused during the local runs, so that it costs them nothing."""
    local = remote = 0.0
    members = [psutil.Process(process.pid) for process in cluster.processes]
    for _ in range(ROUNDS):
        remote = max(remote, rate(target, cluster.folder, "--scheduler", cluster.address))
        try:
            for member in members:
                member.suspend()
            local = max(local, rate(target, cluster.folder))
        finally:
            for member in members:
                with suppress(psutil.Error):
                    member.resume()
    figure = f"{remote / local:.0%} ({remote:,.0f} against {local:,.0f} cases/s)"
    return f"Dask against local, {Path(target).name}", ">= 80%", figure, remote >= 0.8 * local


def feeding(cluster: LoopbackCluster) -> list[tuple[str, str, str, bool]]:
    """CPU time per batch, on the quickest workload: its reports are the largest."""
    scheduler = psutil.Process(cluster.scheduler.pid)
    target = choose_one(str(WORKLOADS / "cpp"), Flags(), cluster.folder)
    with WorkerPool(target, 1) as pool, executor_for(cluster.address, pool) as executor:
        tiny = Batch(Origin("generator", "generator"), tuple(pool.built.solvers), seeds=range(1))
        before = sum(scheduler.cpu_times()[:2])
        for _ in range(TINY_BATCHES // executor.jobs):
            wait([executor.submit(tiny, 1) for _ in range(executor.jobs)])
        per_batch = (sum(scheduler.cpu_times()[:2]) - before) / (
            TINY_BATCHES // executor.jobs * executor.jobs
        )

        hunt = Search(SearchSetup(pool.built, 1, Budget(SECONDS), plain=True), executor)
        hunt.run(1)  # batches grow to their full size
        before, batches = time.process_time(), hunt.plan.next(hunt.solvers, None).order
        hunt.run()
        batches = hunt.plan.next(hunt.solvers, None).order - batches - 1
        client, batch_seconds = (time.process_time() - before) / batches, core_count() * SECONDS / batches

    def row(who: str, cost: float) -> tuple[str, str, str, bool]:
        figure = (
            f"{1000 * cost:.1f} ms of a {batch_seconds:.2f} s batch: feeds {batch_seconds / cost:,.0f} cores"
        )
        return f"{who} CPU per batch", "stated", figure, True

    return [row("Scheduler's", per_batch), row("Client's", client)]


def measure() -> list[tuple[str, str, str, bool]]:
    """Rows of measure, target, figure, and whether the target is met."""
    with tempfile.TemporaryDirectory() as folder, LoopbackCluster(Path(folder)) as cluster:
        cluster.add_worker(core_count())
        targets = [*(str(WORKLOADS / name) for name in ("cpp", "mixed", "python")), "nim"]
        return [*(throughput(cluster, target) for target in targets), *feeding(cluster)]


if __name__ == "__main__":
    for name, target, figure, met in measure():
        print(f"{name:32} {target:8} {figure}{'' if met else '  MISSED'}")
