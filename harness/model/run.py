"""One run of one program, and the limits on it."""

from dataclasses import dataclass
from typing import final

from harness.model.verdict import Verdict

MEGABYTE = 1 << 20
OUTPUT_LIMIT = 64 * MEGABYTE
SEED_MASK = (1 << 31) - 1
STACK_LIMIT = 512 * MEGABYTE


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: int
    spare_megabytes: int = 0  # for what a runtime or a sanitizer needs besides

    @property
    def wall_seconds(self) -> float:
        """The backstop for a program that waits instead of computing."""
        return 2 * self.seconds + 1


@final
@dataclass(frozen=True)
class Run:
    output: bytes
    stderr: bytes = b""
    status: int = 0  # the exit code, or minus the signal
    verdict: Verdict | None = None  # None when the program ended well
    cause: str = ""  # the signal, exception or limit
    fresh: bool = False  # only a fresh process has the facts below, and only it can be believed
    seconds: float = 0.0
    megabytes: float = 0.0
    read_stdin: bool = False
