"""Files, commands and exit codes on Windows."""

import _winapi
import ctypes
import msvcrt
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from ctypes import wintypes
from functools import cache
from pathlib import Path

from harness.programs.system import portable

assert sys.platform == "win32"

NAME = "windows"
CAN_FORK = CAN_PRELOAD = False
EXECUTABLE_SUFFIX = ".exe"
PYTHON = "python"
TOOL_ENCODING = "mbcs"

SHARE_ALL, CREATE_NEW, TEMPORARY, SET_SPARSE = 7, 1, 0x100, 0x900C4
CRASHES = {
    0xC0000005: "access violation",
    0xC000001D: "illegal instruction",
    0xC000008E: "floating-point division by zero",
    0xC0000094: "integer division by zero",
    0xC0000095: "integer overflow",
    0xC00000FD: "stack overflow",
    0xC0000135: "a DLL is missing",
    0xC0000139: "a DLL is the wrong version",
    0xC0000374: "heap corruption",
    0xC0000409: "aborted",
}

kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
core_count = portable.core_count


def scratch_file(folder: Path) -> tuple[int, str]:
    """Other processes may write to it and delete its links. Its unused parts take no room."""
    path = str(folder / os.urandom(6).hex())
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    kernel32.CreateFileW.restype = wintypes.HANDLE
    handle = wintypes.HANDLE(kernel32.CreateFileW(path, access, SHARE_ALL, None, CREATE_NEW, TEMPORARY, None))
    if handle.value in (None, wintypes.HANDLE(-1).value):
        raise ctypes.WinError(ctypes.get_last_error())
    kernel32.DeviceIoControl(handle, SET_SPARSE, None, 0, None, 0, ctypes.byref(wintypes.DWORD()), None)
    return msvcrt.open_osfhandle(handle.value or 0, os.O_NOINHERIT), path


def link(place: Path, target: str) -> None:
    place.hardlink_to(target)  # a symbolic link takes a privilege


def tool_path(path: Path) -> Path:
    """MinGW and its programs know one code page. A short name is ASCII, where the disk keeps them."""
    if str(path).isascii() or path.parent == path:
        return path
    short = ctypes.create_unicode_buffer(1 << 15)
    name = Path(path.name)
    if not path.name.isascii() and kernel32.GetShortPathNameW(str(path), short, len(short)):
        name = Path(Path(short.value).name)
        if name.suffix.lower() == path.suffix.lower():
            name = name.with_suffix(path.suffix)  # to a compiler, .C is not .c
    return tool_path(path.parent) / name


def as_printed(output: bytes) -> bytes:
    return output.replace(b"\r\n", b"\n")


@cache
def pause_prompt() -> bytes:
    """It is in the user's language, so the shell is asked."""
    said = subprocess.run(shell("pause", ()), stdin=subprocess.DEVNULL, capture_output=True).stdout
    return as_printed(said)


def is_executable(path: Path) -> bool:
    return path.suffix.lower() in (".exe", ".com", ".bat", ".cmd")


def shell(text: str, arguments: Sequence[str]) -> list[str]:
    """cmd has no `$1`. A generator finds its seed in %DUIPAI_SEED%."""
    return [os.environ.get("COMSPEC", "cmd.exe"), "/d", "/s", "/c", text]


def command_line(command: Sequence[str]) -> str:
    """cmd takes its text as it stands, between one pair of quotes."""
    if list(command) == shell(command[-1], ()):
        return f'{subprocess.list2cmdline(command[:-1])} "{command[-1]}"'
    return subprocess.list2cmdline(command)


def shell_line(command: Sequence[str], variables: Mapping[str, str] | None = None) -> str:
    settings = [f'set "{name}={value}"' for name, value in (variables or {}).items()]
    return " && ".join([*settings, command_line(command)])


def crash_name(status: int) -> str | None:
    return CRASHES.get(status, f"exception 0x{status:X}") if status >> 28 == 0xC else None


def met_closed_pipe(status: int) -> bool:
    return False
