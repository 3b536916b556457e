"""Every call that differs between operating systems. Linux has them all; elsewhere programs run fresh."""

import os
import resource
import shlex
import signal
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from harness.model.run import MEGABYTE, OUTPUT_LIMIT, STACK_LIMIT

if TYPE_CHECKING:
    import psutil

CAN_RUN_WARM = sys.platform == "linux"
MANY_FILES = 1 << 16
CLOSE_ON_EXEC = 1


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def allow_many_files() -> None:
    """Each worker holds about ten descriptors for each program, and the usual soft limit is 1024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < MANY_FILES:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (MANY_FILES if hard < 0 else min(hard, MANY_FILES), hard)
            )


def scratch_file(folder: Path) -> tuple[int, str]:
    """A new file, in memory where possible, and a path by which other processes can open it."""
    if sys.platform == "linux" and (fd := _memory_file()) >= 0:
        return fd, f"/proc/{os.getpid()}/fd/{fd}"
    return tempfile.mkstemp(dir=folder)


def _memory_file() -> int:
    if hasattr(os, "memfd_create"):
        return os.memfd_create("duipai")
    import ctypes  # conda-forge builds Python against a C library older than the one that it runs on

    create = getattr(ctypes.CDLL(None), "memfd_create", None)
    return int(create(b"duipai", CLOSE_ON_EXEC)) if create else -1


def with_judge_limits(command: list[str], variables: dict[str, str]) -> list[str]:
    """The command with a large stack, a cap on file size and no core dumps, which its children inherit."""

    def allowed(kind: int, wanted: int) -> int:
        hard = resource.getrlimit(kind)[1]
        return wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)

    stack = allowed(resource.RLIMIT_STACK, STACK_LIMIT) // 1024
    blocks = allowed(resource.RLIMIT_FSIZE, OUTPUT_LIMIT) // 512
    limits = f"ulimit -S -s {stack}; ulimit -S -f {blocks}; ulimit -c 0"
    # Set here, so that the shell itself loads none of the program's libraries.
    exports = "".join(f"export {name}={shlex.quote(value)}; " for name, value in variables.items())
    return ["/bin/sh", "-c", f'{limits}; {exports}exec "$@"', "sh", *command]


def preloading(libraries: list[Path]) -> dict[str, str]:
    """The variables that load these libraries into a program. LD_PRELOAD itself cannot hold a space."""
    folders = [str(library.parent) for library in libraries] + [os.environ.get("LD_LIBRARY_PATH", "")]
    return {
        "LD_PRELOAD": " ".join(library.name for library in libraries),
        "LD_LIBRARY_PATH": ":".join(filter(None, folders)),
    }


# Symbols are bound once instead of in every case, and the kernel keeps no pointer into restored memory.
NATIVE_HOST_VARIABLES = {"LD_BIND_NOW": "1", "GLIBC_TUNABLES": "glibc.pthread.rseq=0"}


def takes_preloads(executable: bytes) -> bool:
    return CAN_RUN_WARM and executable.startswith(b"\x7fELF") and b"/ld-linux" in executable[:4096]


def maxrss_megabytes(maxrss: int) -> float:
    return maxrss / MEGABYTE if sys.platform == "darwin" else maxrss / 1024


def peak_megabytes(pid: int) -> float:
    """The most memory that a live process has held, or 0 if unknown."""
    try:
        with open(f"/proc/{pid}/status", "rb", buffering=0) as status:
            return int(status.read(4096).partition(b"VmHWM:")[2].split(None, 1)[0]) / 1024
    except (OSError, IndexError):
        return 0.0


def cpu_seconds(pid: int) -> float:
    """Of all of a process's threads, more finely than `usage` tells. 0 if unknown."""
    try:
        return time.clock_gettime(~pid << 3 | 2)  # what clock_getcpuclockid gives
    except OSError:
        return 0.0


def wants_a_core(pid: int) -> bool:
    """Whether any thread of a process or its descendants is running, or would be on an idle machine."""
    import psutil

    for process in family(pid):
        with suppress(OSError, psutil.Error):
            if sys.platform != "linux":
                states = [b"R" if process.status() == psutil.STATUS_RUNNING else b"S"]
            else:
                threads = Path(f"/proc/{process.pid}/task").iterdir()
                states = [(thread / "stat").read_bytes().rpartition(b") ")[2][:1] for thread in threads]
            if b"R" in states or b"D" in states:
                return True
    return False


def family(pid: int) -> "list[psutil.Process]":
    """A process and its descendants."""
    import psutil

    try:
        root = psutil.Process(pid)
        with suppress(OSError):  # listing all processes is slow, and most programs have no child
            threads = Path(f"/proc/{pid}/task")
            if not any((thread / "children").read_bytes() for thread in threads.iterdir()):
                return [root]
        return [root, *root.children(recursive=True)]
    except psutil.Error:
        return []


def usage(pid: int) -> tuple[float, float]:
    """The CPU seconds and megabytes of a running process with its descendants."""
    import psutil

    seconds = megabytes = 0.0
    for process in family(pid):
        with suppress(psutil.Error):
            times = process.cpu_times()
            seconds += cpu_seconds(process.pid) or times.user + times.system
            seconds += times.children_user + times.children_system
            megabytes += process.memory_info().rss / MEGABYTE
    return seconds, megabytes


def kill_group(pid: int) -> None:
    with suppress(OSError):
        os.killpg(pid, signal.SIGKILL)


def kill_family(pid: int) -> None:
    """End a process that leads its group, and the descendants that have left the group too."""
    members = family(pid)
    kill_group(pid)
    for process in members:
        with suppress(OSError):
            os.kill(process.pid, signal.SIGKILL)


def kill_marked(variable: str) -> None:
    """End every process that has inherited this environment variable, with its group."""
    import psutil

    own_group = os.getpgrp()
    for _ in range(100):  # a process may fork while we look
        found = False
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                if variable in psutil.Process(pid).environ():
                    found = True
                    if (group := os.getpgid(pid)) != own_group:
                        kill_group(group)
                    os.kill(pid, signal.SIGKILL)
        if not found:
            return
