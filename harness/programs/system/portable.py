"""What every system has in common, and slower or rougher forms of what `linux` gives."""

import os
import time
from dataclasses import dataclass
from functools import lru_cache

Standard = list[tuple[int, str | int, int]]  # a descriptor, the path or pipe to open for it, and the flags
LONGEST_QUEUE_SECONDS = 0.5


@dataclass(frozen=True)
class Ended:
    status: int
    seconds: float
    megabytes: float
    read_stdin: bool


def core_count() -> int:
    return os.cpu_count() or 1


def memory_file() -> tuple[int, str] | None:
    return None


def peak_megabytes(pid: int) -> float:
    return 0.0


def cpu_seconds(pid: int) -> float:
    return 0.0


def may_have_children(pid: int) -> bool:
    return True


@dataclass
class _Progress:
    seconds: float = -1.0
    when: float = 0.0


@lru_cache(1024)
def _progress(pid: int) -> _Progress:
    return _Progress()


def has_lately_run(pid: int, cpu_seconds: float) -> bool:
    """Stands in for a thread's state: even a loaded machine gives each process a turn now and then."""
    progress = _progress(pid)
    if cpu_seconds != progress.seconds:
        progress.seconds, progress.when = cpu_seconds, time.monotonic()
    return time.monotonic() - progress.when < LONGEST_QUEUE_SECONDS
