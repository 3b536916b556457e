"""Starts, measures and ends processes on Linux, macOS and the like."""

import marshal
import os
import resource
import select
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness.model.run import MEGABYTE, OUTPUT_LIMIT, STACK_LIMIT
from harness.programs.system import portable, posix
from harness.programs.system.portable import Ended, Standard

assert sys.platform != "win32"
if TYPE_CHECKING:
    import psutil

MANY_FILES = 10_240 if sys.platform == "darwin" else 1 << 16
MAXRSS_PER_MEGABYTE = MEGABYTE if sys.platform == "darwin" else 1024
LAUNCHER = Path(__file__).parent.parent / "guest" / "launcher.py"

kernel = posix.kernel
peak_megabytes = kernel.peak_megabytes


class Group:
    """Processes and a folder that do not outlive the harness.

    Every process inherits a variable that is unique to the group. A warden waits on a pipe from the harness;
    if the pipe closes with no goodbye, as after SIGKILL, it calls `sweep` to end the marked processes.
    """

    def __init__(self, folder: Path) -> None:
        _allow_many_files()
        self._mark = f"DUIPAI_RUN_{os.urandom(8).hex()}"
        self.variables = {self._mark: "1"}
        sweep = [sys.executable, "-P", "-c", f"import {__name__} as m; m.sweep()", self._mark, str(folder)]
        self._warden = subprocess.Popen(
            ["/bin/sh", "-c", 'read goodbye || exec "$@"', "sh", *sweep],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def start(self, command: list[str], env: dict[str, str], **options: Any) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(command, env=env, start_new_session=True, **options)

    def kill_all(self) -> None:
        _kill_marked(self._mark)

    def close(self) -> None:
        self._warden.communicate(b"goodbye\n")


class Spawner:
    """Runs one fresh program at a time, through a small process that is itself started when first needed."""

    event = select.POLLIN  # `fd` is readable when the program has ended

    def __init__(self, start: "Callable[..., subprocess.Popen[bytes]]") -> None:
        self._start = start
        self._process: subprocess.Popen[bytes] | None = None
        self.fd = -1

    def spawn(self, command: list[str], environment: dict[str, str], folder: Path, standard: Standard) -> int:
        if self._process is None:
            own = with_judge_limits([sys.executable, "-I", "-S", str(LAUNCHER)], {})[0]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            self._process = self._start(own, {}, **pipes)
        assert self._process.stdin and self._process.stdout
        self.fd = self._process.stdout.fileno()
        request = marshal.dumps((command, environment, str(folder), standard))
        with suppress(BrokenPipeError):  # reading the reply says why
            os.write(self._process.stdin.fileno(), len(request).to_bytes(4, "little") + request)
        started: int | str = self._receive()
        if isinstance(started, str):
            raise OSError(0, started)
        return started

    def _receive(self) -> Any:
        size = int.from_bytes(os.read(self.fd, 2), "little")
        if not size:
            raise OSError(0, "the process that starts programs was ended from outside")
        return marshal.loads(os.read(self.fd, size))

    def result(self) -> Ended:
        status, seconds, maxrss, read_stdin = self._receive()
        return Ended(status, seconds, maxrss / MAXRSS_PER_MEGABYTE, read_stdin)

    def least_megabytes(self) -> float:
        """No program is reported as using less, whatever it used."""
        return peak_megabytes(self._process.pid) if self._process else 0.0

    def close(self) -> None:
        if self._process:
            with self._process:
                _kill_group(self._process.pid)
            self._process = None


def _allow_many_files() -> None:
    """Each worker holds about ten descriptors for each program, and the usual soft limit is 1024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < MANY_FILES:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (MANY_FILES if hard < 0 else min(hard, MANY_FILES), hard)
            )


def with_judge_limits(command: list[str], variables: dict[str, str]) -> tuple[list[str], dict[str, str]]:
    """What to start for a large stack, a cap on file size and no core dumps, which children inherit."""

    def allowed(kind: int, wanted: int) -> int:
        hard = resource.getrlimit(kind)[1]
        return wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)

    stack = allowed(resource.RLIMIT_STACK, STACK_LIMIT) // 1024
    blocks = allowed(resource.RLIMIT_FSIZE, OUTPUT_LIMIT) // 512
    limits = f"ulimit -S -s {stack}; ulimit -S -f {blocks}; ulimit -c 0"
    # Set here, so that the shell itself loads none of the program's libraries.
    exports = "".join(f"export {name}={shlex.quote(value)}; " for name, value in variables.items())
    return ["/bin/sh", "-c", f'{limits}; {exports}exec "$@"', "sh", *command], {}


def _family(pid: int) -> "list[psutil.Process]":
    """A process and its descendants."""
    import psutil

    try:
        root = psutil.Process(pid)
        # Listing all processes is slow, and most programs have no child.
        return [root, *root.children(recursive=True)] if kernel.may_have_children(pid) else [root]
    except psutil.Error:
        return []


def usage(pid: int) -> tuple[float, float]:
    """The CPU seconds and megabytes of a running process with its descendants."""
    import psutil

    seconds = megabytes = 0.0
    for process in _family(pid):
        with suppress(psutil.Error):
            times = process.cpu_times()
            seconds += kernel.cpu_seconds(process.pid) or times.user + times.system
            seconds += times.children_user + times.children_system
            megabytes += process.memory_info().rss / MEGABYTE
    return seconds, megabytes


def wants_a_core(pid: int) -> bool:
    """Whether any thread of a process or its descendants is running, or would be on an idle machine."""
    if kernel is portable:
        return portable.has_lately_run(pid, usage(pid)[0])
    return any(kernel.is_runnable(process.pid) for process in _family(pid))


def _kill_group(pid: int) -> None:
    with suppress(OSError):
        os.killpg(pid, signal.SIGKILL)


def kill_family(pid: int) -> None:
    """End a process that leads its group, and the descendants that have left the group too."""
    members = _family(pid)
    _kill_group(pid)
    for process in members:
        with suppress(OSError):
            os.kill(process.pid, signal.SIGKILL)


def _kill_marked(variable: str) -> None:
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
                        _kill_group(group)
                    os.kill(pid, signal.SIGKILL)
        if not found:
            return


def sweep() -> None:
    """The warden's work."""
    _kill_marked(sys.argv[1])
    shutil.rmtree(sys.argv[2], ignore_errors=True)
