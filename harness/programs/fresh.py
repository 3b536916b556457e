"""Runs a program in a fresh process, under its limits. This is the truth against which warm runs are held."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.model.run import Limits, Run
from harness.model.verdict import Verdict
from harness.programs import system
from harness.programs.arena import Arena
from harness.programs.stopwatch import Stopwatch
from harness.programs.streams import Streams

TICK_SECONDS = 0.01


def over_cpu(limits: Limits) -> tuple[Verdict, str]:
    return Verdict.TIMEOUT, f"over the CPU time limit of {limits.seconds:g} s"


def over_memory(limits: Limits) -> tuple[Verdict, str]:
    return Verdict.MEMORY_LIMIT, f"over the memory limit of {limits.megabytes} MB"


class Launcher:
    """Runs one program at a time."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self.spawner = system.Spawner(arena.start)  # ready when the program has ended
        self.child, self._watch = 0, Stopwatch(0)
        self._broken: tuple[Verdict, str] | None = None

    def start(
        self, command: list[str], variables: dict[str, str], folder: Path, standard: system.Standard
    ) -> None:
        try:
            self.child = self.spawner.spawn(command, self._arena.environment | variables, folder, standard)
        except OSError as error:
            self._arena.check()
            raise DuipaiError(f"cannot start {command[0]}: {error.strerror}") from None
        self._watch, self._broken = Stopwatch(self.child), None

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
        while not system.ready([self.spawner], tick):
            self.enforce(streams, limits)
        broken, megabytes = self._broken, limits.megabytes + limits.spare_megabytes
        try:
            ended = self.spawner.result()
        except OSError as error:
            raise DuipaiError(error.strerror) from None
        finally:
            self._arena.check()
        seconds, peak = max(ended.seconds, self._watch.cpu_seconds), ended.megabytes
        if peak > megabytes and peak > self.spawner.least_megabytes():
            broken = over_memory(limits)
        elif broken is None and seconds > limits.seconds:
            broken = over_cpu(limits)
        run = streams.ended(ended.status, expected, broken)
        return replace(run, fresh=True, seconds=seconds, megabytes=peak, read_stdin=ended.read_stdin)

    def close(self) -> None:
        self.spawner.close()
