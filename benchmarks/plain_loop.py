"""Whatever a plain loop finds, we find on every seed, and sooner: the faulty programs in parity/.

A batch is a folder of problems. A problem is a folder with a `gen`, a `brute` and faulty solvers.

One bash loop per core runs each solver. A single first failure is luck, so the loops go on to five failures,
or for a second if that is less and they have one. Their mean time to a failure is the time that they ran,
divided by their failures. It is rough for rare faults. Our time is the mean of the JSON's `seconds` over the
seeds. Neither side counts building. Our search gets twice the loop's mean time, and two seconds at least.

    python -m benchmarks.plain_loop [NAME ...] [--batch first] [--seeds 3]
"""

import argparse
import os
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from benchmarks import loops
from benchmarks.loops import Row

PROGRAMS = loops.HERE / "parity"
SEEDS = 3
ENOUGH_FAILURES = 5
ENOUGH_SECONDS = 1
GIVE_UP_SECONDS = 20
LEAST_SEARCH_SECONDS = 2


@dataclass
class Outcome:
    name: str
    loop_seconds: float | None  # None if the loop never failed
    ends: list[str]  # for each seed: finding, lead, agreed or error
    our_seconds: float

    @property
    def found(self) -> bool:
        return set(self.ends) == {"finding"}

    @property
    def sooner(self) -> bool:
        return self.found and self.loop_seconds is not None and self.our_seconds < self.loop_seconds


def loop_seconds(step: str) -> float | None:
    """The mean time to a failure of one loop per core, which share out the seeds 1, 2, 3..."""
    script = f"ulimit -c 0; for ((i = $1; ; i += {loops.CORES})); do {step} || printf x; done"
    reader, writer = os.pipe()
    with tempfile.TemporaryDirectory(dir=loops.MEMORY) as root:
        start = time.perf_counter()
        shells = [
            subprocess.Popen(
                ["bash", "-c", script, "loop", str(1 + core)],
                cwd=tempfile.mkdtemp(dir=root),
                stdout=writer,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            for core in range(loops.CORES)
        ]
        failures = 0
        try:
            while failures < ENOUGH_FAILURES:
                left = start + (ENOUGH_SECONDS if failures else GIVE_UP_SECONDS) - time.perf_counter()
                if left <= 0 or not select.select([reader], [], [], left)[0]:
                    break
                failures += len(os.read(reader, 100))
            seconds = time.perf_counter() - start
        finally:
            for shell in shells:
                os.killpg(shell.pid, signal.SIGKILL)
                shell.wait()
            os.close(reader)
            os.close(writer)
    return seconds / failures if failures else None


def ending(result: dict) -> str:
    if result.get("findings"):
        return "finding"
    return "lead" if result.get("leads") else result["status"]


def race(solver: Path, step: str, seeds: int) -> Outcome:
    theirs = loop_seconds(step)
    budget = max(LEAST_SEARCH_SECONDS, 2 * (theirs or 0))
    ends, seconds = [], []
    for seed in range(1, seeds + 1):
        flags = ("--fast", solver.name, "--seed", seed, "--shrink-time", 0, "--time", f"{budget:.1f}")
        # A saved finding must not help the next seed.
        with tempfile.TemporaryDirectory() as reports:
            result = loops.run(solver.parent, *flags, "--reports", reports, code=None)
        ends.append(ending(result))
        seconds.append(result.get("seconds", 0))
        if ends[-1] != "finding":
            break
    return Outcome(solver.name, theirs, ends, mean(seconds))


def outcomes(batch: Path, names: Sequence[str], seeds: int) -> Iterator[Outcome]:
    for problem in sorted(path for path in batch.iterdir() if path.is_dir()):
        sources = sorted(problem.glob("*.*"))
        shared = [path for path in sources if path.stem in ("gen", "brute")]
        solvers = [path for path in sources if path not in shared]
        if names and problem.name not in names:
            solvers = [path for path in solvers if path.stem in names or path.name in names]
        solvers = [path for path in solvers if path.suffix != ".kt" or shutil.which("kotlinc")]
        if not solvers:
            continue
        with loops.scratch(*shared) as folder:
            commands = loops.commands(folder)
            for solver in solvers:
                copy = folder / solver.name
                copy.write_bytes(solver.read_bytes())
                yield race(copy, loops.USUAL_LOOP.format(fast=loops.by_hand(copy), **commands), seeds)


def rows(batch: str, results: list[Outcome]) -> Iterator[Row]:
    def tally(among: list[Outcome], misses: list[str]) -> str:
        figure = f"{len(among) - len(misses)} of {len(among)}"
        return f"{figure}; not {', '.join(misses)}" if misses else figure

    failing = [each for each in results if each.loop_seconds is not None]
    quiet = [each.name for each in results if each.loop_seconds is None]
    missed = [f"{each.name} ({each.ends[-1]})" for each in failing if not each.found]
    leads = [each for each in failing if "lead" in each.ends]
    later = [each.name for each in failing if not each.sooner]
    yield f"`{batch}`: found by the plain loop", "", tally(results, quiet), True
    yield f"`{batch}`: of those, a finding on every seed", "all", tally(failing, missed), not missed
    yield f"`{batch}`: of those, only a lead on some seed", "", str(len(leads)), True
    yield f"`{batch}`: of those, found sooner by the clock", "all", tally(failing, later), not later


def batches() -> list[str]:
    return sorted(path.name for path in PROGRAMS.iterdir() if path.is_dir())


def measure() -> Iterator[Row]:
    for batch in batches():
        yield from rows(batch, list(outcomes(PROGRAMS / batch, (), SEEDS)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="solvers or problems (default: all)")
    parser.add_argument("--batch", choices=batches())
    parser.add_argument("--seeds", type=int, choices=range(1, 101), default=SEEDS, metavar="N")
    options = parser.parse_args()
    table: list[Row] = []
    for batch in [options.batch] if options.batch else batches():
        results = []
        for each in outcomes(PROGRAMS / batch, options.names, options.seeds):
            theirs = "never" if each.loop_seconds is None else f"{each.loop_seconds:.3f} s"
            print(f"{each.name:28} loop {theirs:9} ours {each.our_seconds:.3f} s ", *each.ends, flush=True)
            results.append(each)
        if results:
            table += rows(batch, results)
    if not table:
        parser.error("no solver or problem has such a name")
    for name, _, figure, _ in table:
        print(f"{name}: {figure}")
    sys.exit(not all(met for *_, met in table))


if __name__ == "__main__":
    main()
