"""How soon the first result comes."""

import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from unittest import mock

from benchmarks import loops
from benchmarks.loops import DUIPAI, Row


def seconds(job: Callable[[], object]) -> float:
    started = time.monotonic()
    job()
    return time.monotonic() - started


def median_of(times: int, measure_once: Callable[[], float]) -> float:
    return statistics.median(measure_once() for _ in range(times))


def compile_by_hand() -> float:
    with loops.scratch(*loops.workload("cpp-bug")) as folder:
        return seconds(lambda: loops.commands(folder))


def to_shrunk_failure() -> float:
    with loops.scratch(*loops.workload("cpp-bug")) as folder:
        return seconds(lambda: loops.run(folder, code=1))


def very_first_run() -> float:
    with tempfile.TemporaryDirectory() as cache, mock.patch.dict(os.environ, DUIPAI_CACHE=cache):
        return to_shrunk_failure()


def command_seconds(*command: object) -> float:
    return seconds(lambda: subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL))


def watch() -> Row:
    with loops.scratch(*loops.workload("cpp-bug")) as folder:
        source, header = folder / "fast.cpp", folder / "header" / "bits"
        header.mkdir(parents=True)
        (header / "all.h").write_text("#include <bits/stdc++.h>\n")
        subprocess.run(["g++", "-O2", header / "all.h", "-o", header / "stdc++.h.gch"], check=True)
        compiles, saves = [], []
        with subprocess.Popen(
            [DUIPAI, "run", "--watch", "--json"], cwd=folder, stdout=subprocess.PIPE
        ) as run:
            run.stdout.readline()
            for _ in range(9):
                time.sleep(0.3)
                compiles.append(
                    command_seconds("g++", "-O2", "-I", header.parent, source, "-o", header / "a")
                )
                started = time.monotonic()
                source.write_text(source.read_text() + "// saved\n")
                status = json.loads(run.stdout.readline())["status"]
                saves.append(time.monotonic() - started)
                if status != "failed":
                    raise RuntimeError(f"the watch said {status}")
            run.send_signal(signal.SIGINT)
            run.communicate()
    ours, compiling = statistics.median(saves), statistics.median(compiles)
    figure = f"{ours / compiling:.2f}x ({ours:.3f} s against {compiling:.3f} s)"
    return (
        "Watch: from a save to the verdict",
        "under 1.3x a cached-header compile",
        figure,
        ours < 1.3 * compiling,
    )


def measure() -> Iterator[Row]:
    loops.warm_the_header()
    hand, warm, cold = (
        median_of(3, compile_by_hand),
        median_of(7, to_shrunk_failure),
        median_of(3, very_first_run),
    )
    for name, ours, target in (
        ("new sources to the shrunk failure", warm, 3),
        ("the very first run", cold, 1),
    ):
        figure = f"{hand / ours:.1f}x ({ours:.2f} s against {hand:.2f} s)"
        yield f"`cpp-bug`: {name}", f"{target}x as soon as three compiles", figure, hand >= target * ours
    bare = median_of(30, lambda: command_seconds(sys.executable, "-c", "pass"))
    helping = median_of(30, lambda: command_seconds(DUIPAI, "--help"))
    figure = f"{helping / bare:.1f}x ({1000 * helping:.0f} ms against {1000 * bare:.0f} ms)"
    yield "`duipai --help`", "within 3x of a bare interpreter", figure, helping <= 3 * bare
    helping = median_of(30, lambda: command_seconds(DUIPAI, "run", "--help"))
    figure = f"{helping / bare:.1f}x ({1000 * helping:.0f} ms against {1000 * bare:.0f} ms)"
    yield "`duipai run --help`", "within 4x of a bare interpreter", figure, helping <= 4 * bare
    yield watch()
