"""Runs a program in a fresh process, under its limits. This is the truth against which warm runs are held."""

import marshal
import os
import select
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.model.errors import DuipaiError
from harness.model.run import Limits, Run
from harness.model.verdict import Verdict
from harness.programs import system
from harness.programs.arena import Arena
from harness.programs.compiler import GUEST
from harness.programs.stopwatch import Stopwatch
from harness.programs.streams import Standard, Streams

TICK_SECONDS = 0.01


def is_readable(fd: int, seconds: float) -> bool:
    poller = select.poll()
    poller.register(fd, select.POLLIN)
    return bool(poller.poll(seconds * 1000))


def over_cpu(limits: Limits) -> tuple[Verdict, str]:
    return Verdict.TIMEOUT, f"over the CPU time limit of {limits.seconds:g} s"


def over_memory(limits: Limits) -> tuple[Verdict, str]:
    return Verdict.MEMORY_LIMIT, f"over the memory limit of {limits.megabytes} MB"


class Launcher:
    """A small process that starts one program at a time, and is itself started when first needed."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._process: subprocess.Popen[bytes] | None = None
        self.child, self._watch = 0, Stopwatch(0)
        self._broken: tuple[Verdict, str] | None = None
        self.replies = -1  # readable when the program has ended

    def start(self, command: list[str], variables: dict[str, str], folder: Path, standard: Standard) -> None:
        if self._process is None:
            own = system.with_judge_limits([sys.executable, "-I", "-S", str(GUEST / "launcher.py")], {})
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            self._process = self._arena.start(own, {}, **pipes)
        assert self._process.stdin and self._process.stdout
        self.replies = self._process.stdout.fileno()
        request = marshal.dumps((command, self._arena.environment | variables, str(folder), standard))
        with suppress(BrokenPipeError):  # reading the reply says why
            os.write(self._process.stdin.fileno(), len(request).to_bytes(4, "little") + request)
        started = self._receive()
        if isinstance(started, str):
            raise DuipaiError(f"cannot start {command[0]}: {started}")
        self.child, self._watch, self._broken = started, Stopwatch(started), None

    def _receive(self) -> Any:
        size = int.from_bytes(os.read(self.replies, 2), "little")
        self._arena.check()
        if not size:
            raise DuipaiError("the process that starts programs was ended from outside")
        return marshal.loads(os.read(self.replies, size))

    def enforce(self, streams: Streams, limits: Limits, partners: Sequence[int] = ()) -> None:
        """Stop the program if it has passed a limit."""
        self._arena.check()
        if self._broken:
            return
        taken, seconds = self._watch.read(partners), self._watch.cpu_seconds
        if self._watch.megabytes > limits.megabytes + limits.spare_megabytes:
            self._broken = over_memory(limits)
        elif seconds > limits.seconds:
            self._broken = over_cpu(limits)
        elif taken > limits.wall_seconds:
            cause = (
                f"over the wall-clock limit of {limits.wall_seconds:g} s, with {seconds:.2f} s of CPU time"
            )
            self._broken = Verdict.TIMEOUT, cause
        if self._broken or streams.flooded():
            self.kill()

    def kill(self) -> None:
        system.kill_family(self.child)

    def finish(self, streams: Streams, limits: Limits, expected: int = 0) -> Run:
        """Wait for the program to end, or to pass a limit."""
        # Each look takes the core from the program, and the limits are checked again when it ends.
        tick = min(max(TICK_SECONDS, limits.seconds / 10), 5 * TICK_SECONDS)
        while not is_readable(self.replies, tick):
            self.enforce(streams, limits)
        broken, megabytes = self._broken, limits.megabytes + limits.spare_megabytes
        status, seconds, maxrss, read_stdin = self._receive()
        peak = system.maxrss_megabytes(maxrss)
        assert self._process
        if peak > megabytes and peak > system.peak_megabytes(self._process.pid):
            broken = over_memory(limits)
        elif broken is None and seconds > limits.seconds:
            broken = over_cpu(limits)
        run = streams.ended(status, expected, broken)
        return replace(run, fresh=True, seconds=seconds, megabytes=peak, read_stdin=read_stdin)

    def close(self) -> None:
        if self._process:
            with self._process:
                system.kill_group(self._process.pid)
            self._process = None
