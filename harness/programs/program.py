"""A program that is ready to run, and how it can be launched."""

import threading
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from harness.functions.signature import Signature
from harness.model.spec import ProgramSpec
from harness.programs import system


class RunMode(StrEnum):
    RESET = "reset"  # again in the same process
    FORK = "fork"  # in a child of a warm process
    FRESH = "fresh"


@dataclass(frozen=True)
class Launch:
    mode: RunMode
    command: list[str]
    variables: dict[str, str] = field(default_factory=dict)
    saved_seconds: float = 0.0  # roughly the start of a process, which a warm launch spares each case


@dataclass(frozen=True)
class NamedFiles:
    """The files in its own folder that a program uses instead of stdin and stdout."""

    inputs: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()  # it only looks for them, as on a judge, and reads stdin
    output: str | None = None
    silenced: bool = False  # its stdout is not part of the answer


@dataclass(eq=False)
class Program:
    spec: ProgramSpec
    launches: list[Launch]  # fastest first; the last is the fresh process
    files: tuple[Path, ...] = ()  # the user's files that it is made from
    text: bytes = b""  # where the names of the files that it opens may be read
    build_folder: Path | None = None  # where the compiler left its files
    sanitized: bool = False
    heap_limited: bool = False  # its runtime enforces the memory limit, and needs room besides
    pure: bool = False  # its text shows no way to act differently from one run to the next
    differs_by_process: bool = False  # addresses or hash seeds, which a warm host keeps, may sway it
    is_hooked: bool = False  # a generator whose random draws are ours
    is_native: bool = False  # so it may have undefined behaviour
    signature: Signature | None = None  # of a LeetCode file, which runs inside a driver
    reads_input: bool = False  # as some fresh run has shown
    start_seconds: float | None = None  # its quickest fresh run
    named: NamedFiles | None = None  # learnt from the first run
    steps_down: int = 0
    lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def launch(self) -> Launch:
        return self.launches[self.steps_down]

    @property
    def fresh(self) -> Launch:
        return self.launches[-1]

    def step_down(self, launch: Launch) -> None:
        """Stop using a launch that proved unsound. Several workers may report the same one."""
        self.steps_down = max(self.steps_down, min(self.launches.index(launch) + 1, len(self.launches) - 1))

    def shell_command(self) -> str:
        """The plain command, to paste into a shell or a debugger."""
        path = self.fresh.variables.get("PYTHONPATH")
        return system.shell_line(self.fresh.command, {"PYTHONPATH": path} if path else {})
