"""What only Linux has: files in memory, /proc, and a clock for each process."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

assert sys.platform == "linux"
CLOSE_ON_EXEC = 1


def core_count() -> int:
    return len(os.sched_getaffinity(0))


def memory_file() -> tuple[int, str] | None:
    if hasattr(os, "memfd_create"):
        fd = os.memfd_create("duipai")
    else:
        import ctypes  # conda-forge builds Python against a C library older than the one that it runs on

        create = getattr(ctypes.CDLL(None), "memfd_create", None)
        fd = int(create(b"duipai", CLOSE_ON_EXEC)) if create else -1
    return (fd, f"/proc/{os.getpid()}/fd/{fd}") if fd >= 0 else None


def peak_megabytes(pid: int) -> float:
    """The most memory that a live process has held, or 0 if unknown."""
    try:
        with open(f"/proc/{pid}/status", "rb", buffering=0) as status:
            return int(status.read(4096).partition(b"VmHWM:")[2].split(None, 1)[0]) / 1024
    except (OSError, IndexError):
        return 0.0


def cpu_seconds(pid: int) -> float:
    """Of all of a process's threads, more finely than psutil tells. 0 if unknown."""
    try:
        return time.clock_gettime(~pid << 3 | 2)  # what clock_getcpuclockid gives
    except OSError:
        return 0.0


def may_have_children(pid: int) -> bool:
    try:
        return any((thread / "children").read_bytes() for thread in Path(f"/proc/{pid}/task").iterdir())
    except OSError:
        return True


def is_runnable(pid: int) -> bool:
    with suppress(OSError):
        threads = Path(f"/proc/{pid}/task").iterdir()
        states = [(thread / "stat").read_bytes().rpartition(b") ")[2][:1] for thread in threads]
        return b"R" in states or b"D" in states
    return False
