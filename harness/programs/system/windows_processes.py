"""Starts, measures and ends processes on Windows. Each has a job, which holds all of its descendants."""

import ctypes
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from ctypes import byref, c_int64, c_size_t, sizeof
from ctypes.wintypes import DWORD, HANDLE
from pathlib import Path
from typing import Any
from weakref import WeakSet, WeakValueDictionary, finalize

from harness.model.run import MEGABYTE
from harness.programs.system import portable, windows
from harness.programs.system.portable import Ended, Standard
from harness.programs.system.windows_pipes import announce

assert sys.platform == "win32"

SUSPENDED, NO_ERROR_BOXES, MAY_QUERY, MAY_QUERY_THREAD = 0x4, 0x8003, 0x410, 0x40
KILL_ON_CLOSE, DIE_ON_EXCEPTION = 0x2000, 0x400
ACCOUNTING, MEMBERS, LIMITS = 1, 3, 9  # what a job can be asked or told
TICKS_PER_SECOND = 10**7

kernel32 = windows.kernel32
kernel32.CreateJobObjectW.restype = kernel32.OpenProcess.restype = HANDLE
_ntdll = ctypes.WinDLL("ntdll")
IS_WINE = hasattr(_ntdll, "wine_get_version")
_by_pid: "WeakValueDictionary[int, Process]" = WeakValueDictionary()


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", DWORD),
        ("other_basic_limits", c_size_t * 4),
        ("classes", DWORD * 2),
        ("transfers", c_int64 * 6),
        ("memory", c_size_t * 4),
    )


class _Members(ctypes.Structure):
    _fields_ = (("assigned", DWORD), ("listed", DWORD), ("pids", c_size_t * 256))


class _Memory(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS."""

    _fields_ = (("size", DWORD), ("faults", DWORD), ("peak", c_size_t), ("rest", c_size_t * 7))


def _seconds(get_times: Any, handle: HANDLE) -> float:
    created, ended, system, user = (c_int64() for _ in range(4))
    get_times(handle, byref(created), byref(ended), byref(system), byref(user))
    return (system.value + user.value) / TICKS_PER_SECOND


def _seconds_of_live_threads(process: HANDLE) -> float:
    threads = [HANDLE()]
    while not _ntdll.NtGetNextThread(process, threads[-1], MAY_QUERY_THREAD, 0, 0, byref(found := HANDLE())):
        threads.append(found)
    seconds = sum(_seconds(kernel32.GetThreadTimes, thread) for thread in threads[1:])
    for thread in threads[1:]:
        kernel32.CloseHandle(thread)
    return seconds


def _measure(handle: HANDLE) -> tuple[float, float]:
    """One process's CPU seconds and peak megabytes."""
    memory = _Memory(sizeof(_Memory))
    kernel32.K32GetProcessMemoryInfo(handle, byref(memory), sizeof(memory))
    # Wine, where this is tested, gives the caller's times for any process.
    seconds = _seconds_of_live_threads(handle) if IS_WINE else _seconds(kernel32.GetProcessTimes, handle)
    return seconds, memory.peak / MEGABYTE


class Process(subprocess.Popen[bytes]):
    """Windows ends the job when its handle is closed, as it is when the harness ends in any way."""

    def __init__(self, command: list[str], env: dict[str, str], **options: Any) -> None:
        base = getattr(sys, "_base_executable", sys.executable)
        if command[0] == sys.executable != base:  # a virtual environment's python.exe only starts this one
            command, env = [base, *command[1:]], env | {"__PYVENV_LAUNCHER__": sys.executable}
        self._job = HANDLE(kernel32.CreateJobObjectW(None, None))
        finalize(self, kernel32.CloseHandle, self._job)
        limits = _Limits(flags=KILL_ON_CLOSE | DIE_ON_EXCEPTION)
        kernel32.SetInformationJobObject(self._job, LIMITS, byref(limits), sizeof(limits))
        # In a group of its own it does not hear Ctrl-C, and it can start nothing before it is in the job.
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | SUSPENDED
        super().__init__(windows.command_line(command), env=env, creationflags=flags, **options)
        self._own = HANDLE(int(self._handle))  # type: ignore[attr-defined]
        if not kernel32.AssignProcessToJobObject(self._job, self._own):
            error = ctypes.WinError(ctypes.get_last_error())
            self.kill()
            raise error
        _by_pid[self.pid] = self
        _ntdll.NtResumeProcess(self._own)

    def usage(self) -> tuple[float, float]:
        seconds, megabytes = _measure(self._own)
        members, totals = _Members(), (c_int64 * 6)()
        kernel32.QueryInformationJobObject(self._job, MEMBERS, byref(members), sizeof(members), None)
        for pid in members.pids[: members.listed]:
            if pid != self.pid and (handle := HANDLE(kernel32.OpenProcess(MAY_QUERY, False, pid))):
                more_seconds, more_megabytes = _measure(handle)
                seconds, megabytes = seconds + more_seconds, megabytes + more_megabytes
                kernel32.CloseHandle(handle)
        # The job's total has the descendants that have ended too.
        kernel32.QueryInformationJobObject(self._job, ACCOUNTING, byref(totals), sizeof(totals), None)
        return max(seconds, (totals[0] + totals[1]) / TICKS_PER_SECOND), megabytes

    def kill_family(self) -> None:
        kernel32.TerminateJobObject(self._job, 1)


class Group:
    def __init__(self, folder: Path) -> None:
        kernel32.SetErrorMode(NO_ERROR_BOXES)  # children inherit it, so a crash waits for nobody's click
        self.variables: dict[str, str] = {}
        self._processes: WeakSet[Process] = WeakSet()

    def start(self, command: list[str], env: dict[str, str], **options: Any) -> "subprocess.Popen[bytes]":
        process = Process(command, env, **options)
        self._processes.add(process)
        return process

    def kill_all(self) -> None:
        processes = list(self._processes)
        for process in processes:
            process.kill_family()
        for process in processes:  # a file cannot be deleted while it is in use
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)

    def close(self) -> None:
        pass


class Spawner:
    def __init__(self, start: "Callable[..., subprocess.Popen[bytes]]") -> None:
        self._start = start
        self._ended: Ended | None = None

    def spawn(self, command: list[str], environment: dict[str, str], folder: Path, standard: Standard) -> int:
        with ExitStack() as opened:
            descriptors: dict[str | int, int] = {}  # stdout and stderr may be one file, with one position
            for _, place, flags in standard:
                if place not in descriptors:
                    descriptors[place] = place if isinstance(place, int) else os.open(place, flags)
                    opened.callback(os.close, descriptors[place])
            stdin, stdout, stderr = (descriptors[place] for _, place, _ in standard)
            process = self._start(command, environment, cwd=folder, stdin=stdin, stdout=stdout, stderr=stderr)
            kept = os.dup(stdin) if isinstance(standard[0][1], str) else None
        self._ended = None
        threading.Thread(target=self._await, args=(process, kept), daemon=True).start()
        return process.pid

    def _await(self, process: Process, stdin: int | None) -> None:
        status, was_read = process.wait(), False
        seconds, megabytes = process.usage()
        process.kill_family()
        if stdin is not None:
            was_read = os.lseek(stdin, 0, os.SEEK_CUR) > 0
            os.close(stdin)
        self._ended = Ended(status, seconds, megabytes, was_read)
        announce(self)

    def is_ready(self) -> bool:
        return self._ended is not None

    def result(self) -> Ended:
        assert self._ended
        return self._ended

    def least_megabytes(self) -> float:
        return 0.0

    def close(self) -> None:
        pass


def with_judge_limits(command: list[str], variables: dict[str, str]) -> tuple[list[str], dict[str, str]]:
    """The stack's size is set when a program is linked, and the size of its output is watched."""
    return command, variables


def usage(pid: int) -> tuple[float, float]:
    process = _by_pid.get(pid)
    return process.usage() if process else (0.0, 0.0)


def peak_megabytes(pid: int) -> float:
    return usage(pid)[1]


def wants_a_core(pid: int) -> bool:
    return portable.has_lately_run(pid, usage(pid)[0])


def kill_family(pid: int) -> None:
    if process := _by_pid.get(pid):
        process.kill_family()
