"""Cases a second against one bash loop per core, and the harness's memory."""

import importlib.util
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks import loops
from benchmarks.loops import CORES, DUIPAI, USUAL_LOOP, Row

TARGETS = {"cpp": 100, "mixed": 200, "python": 200}
SECONDS = 5
CYARON_LOOP = """
import subprocess, sys, time
from cyaron import IO, Compare
gen, brute, fast, seconds = sys.argv[1:]
start, cases = time.monotonic(), 0
while time.monotonic() - start < float(seconds):
    cases += 1
    with IO() as io:
        io.input_file.write(subprocess.check_output(f"exec {gen} {cases}", shell=True, text=True))
        Compare.program(fast, input=io, std_program=brute, max_workers=1)
print("\\n", cases / (time.monotonic() - start))
"""


def cyaron_rate(commands: dict[str, str]) -> float:
    command = [sys.executable, "-c", CYARON_LOOP, commands["gen"], commands["brute"], commands["fast"], "3"]
    peers = [
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) for _ in range(CORES)
    ]
    return sum(float(peer.communicate()[0].split()[-1]) for peer in peers)


def workloads() -> Iterator[Row]:
    for name, target in TARGETS.items():
        with loops.scratch(*loops.workload(name)) as folder:
            commands = loops.commands(folder)
            theirs, ours = (
                loops.bash_rate(USUAL_LOOP.format(**commands), SECONDS),
                loops.our_rate(folder, SECONDS),
            )
            yield loops.versus(f"Workload `{name}`", ours, theirs, target)
            if importlib.util.find_spec("cyaron"):
                yield loops.versus(f"Workload `{name}` against CYaRon", ours, cyaron_rate(commands), 1)
            else:
                yield f"Workload `{name}` against CYaRon", "", "skipped: not installed", True


def mended_folders(collection: str) -> Iterator[Row]:
    ratios = {}
    for case in sorted((loops.HERE / collection).glob("*/case.json")):
        sources = [next(case.parent.glob(f"{role}.*")) for role in ("gen", "brute", "fixed")]
        with loops.scratch(*sources) as folder:
            theirs = loops.bash_rate(USUAL_LOOP.format(**loops.commands(folder)), 2)
            ratios[case.parent.name] = loops.our_rate(folder, 3) / theirs
    median, worst = statistics.median(ratios.values()), min(ratios, key=ratios.__getitem__)
    figure = f"median {median:.0f}x; least {ratios[worst]:.1f}x ({worst})"
    target = "median 20x; never below 1x"
    yield (
        f"The {len(ratios)} mended folders of `{collection}`",
        target,
        figure,
        median >= 20 and ratios[worst] >= 1,
    )
    yield "Each of them", "", ", ".join(f"{name} {ratio:.1f}x" for name, ratio in ratios.items()), True


def peak_megabytes(folder: Path, cases: int) -> float:
    """Of the harness and everything that it starts, with shared pages counted once."""
    peak = 0
    with subprocess.Popen(
        [DUIPAI, "run", "--cases", str(cases)], cwd=folder, stdout=subprocess.DEVNULL
    ) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                root = psutil.Process(run.pid)
                peak = max(peak, sum(each.memory_full_info().pss for each in [root, *root.children(True)]))
            time.sleep(0.1)
    if run.returncode:
        raise RuntimeError(f"exit code {run.returncode}")
    return peak / 2**20


def memory() -> Row:
    with loops.scratch(*loops.workload("cpp")) as folder:
        loops.run(folder, "--cases", 1)
        small, middle, large = (peak_megabytes(folder, 10**power) / CORES for power in (5, 6, 7))
    figure = f"{small:.0f}, {middle:.0f} and {large:.0f} MB"
    return (
        "Memory a worker at 10^5, 10^6 and 10^7 cases",
        "under 100 MB, and flat",
        figure,
        large < min(100, small + 10),
    )


def measure() -> Iterator[Row]:
    loops.warm_the_header()
    yield from workloads()
    yield from mended_folders("corpus")
    yield from mended_folders("further")
    yield memory()
