"""Files, commands and exit codes on Linux, macOS and the like."""

import os
import shlex
import signal
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from harness.programs.system import portable

assert sys.platform != "win32"

# DUIPAI_PORTABLE makes Linux do as any other POSIX system must, so that that way can be tested.
if sys.platform == "linux" and not os.environ.get("DUIPAI_PORTABLE"):
    from harness.programs.system import linux

    kernel = linux
else:
    kernel = portable  # type: ignore[misc]

NAME = "macos" if sys.platform == "darwin" else "posix"
CAN_FORK = True
CAN_PRELOAD = kernel is not portable
EXECUTABLE_SUFFIX = ""
PYTHON = "python3"
TOOL_ENCODING = "utf-8"

core_count = kernel.core_count


def scratch_file(folder: Path) -> tuple[int, str]:
    """A new file, in memory where possible, and a path by which other processes can open it."""
    return kernel.memory_file() or tempfile.mkstemp(dir=folder)


def link(place: Path, target: str) -> None:
    """Give a scratch file another name."""
    place.symlink_to(target)


def tool_path(path: Path) -> Path:
    """A name for the file that a compiler or a C program can open."""
    return path


def as_printed(output: bytes) -> bytes:
    """A program's output, with the line ends that the program asked for."""
    return output


def pause_prompt() -> bytes:
    """What `system("pause")` adds to stdout."""
    return b""


def is_executable(path: Path) -> bool:
    """A source from a Windows disk is marked as executable too."""
    with path.open("rb") as file:
        start = file.read(1024)
    return os.access(path, os.X_OK) and (start.startswith(b"#!") or b"\0" in start)


def shell(text: str, arguments: Sequence[str]) -> list[str]:
    return ["/bin/sh", "-c", text, "sh", *arguments]


def shell_line(command: Sequence[str], variables: Mapping[str, str] | None = None) -> str:
    """What a user would type."""
    settings = [f"{name}={shlex.quote(value)}" for name, value in (variables or {}).items()]
    return " ".join([*settings, shlex.join(command)])


def crash_name(status: int) -> str | None:
    """None if the program chose this status itself."""
    if status >= 0:
        return None
    try:
        return signal.Signals(-status).name
    except ValueError:
        return f"signal {-status}"


def met_closed_pipe(status: int) -> bool:
    return status == -signal.SIGPIPE
