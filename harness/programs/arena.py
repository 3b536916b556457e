"""The owner of a run's processes and temporary files. None of them outlives the harness."""

import os
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any, Self

from harness.programs import system

# What the user's shell says about these would make the runs differ from a judge's, or slow them.
DROPPED_VARIABLES = ("PYTHONUNBUFFERED", "PYTHONINSPECT", "PYTHONSAFEPATH", "DUIPAI_HOST", "DUIPAI_SEED")
# Programs run in private folders, where a relative path in these would lead nowhere.
SEARCH_PATHS = (
    "PATH",
    "PYTHONPATH",
    "CLASSPATH",
    "NODE_PATH",
    "LD_LIBRARY_PATH",
    "CPATH",
    "CPLUS_INCLUDE_PATH",
)


def search_path(name: str) -> list[str]:
    """The folders in an environment variable, as absolute paths."""
    value = os.environ.get(name)
    return list(map(os.path.abspath, value.split(os.pathsep))) if value else []


class Cancelled(Exception):
    """The arena is closing, so the work in hand is dropped."""


class Arena:
    def __init__(self) -> None:
        self.folder = system.tool_path(Path(tempfile.mkdtemp(prefix="duipai-")))
        self._group = system.Group(self.folder)
        self._lock = threading.Lock()
        self.cancelled = self._closed = False
        self.environment = {k: v for k, v in os.environ.items() if k not in DROPPED_VARIABLES}
        self.environment |= {
            name: os.pathsep.join(search_path(name)) for name in SEARCH_PATHS if name in os.environ
        }
        self.environment |= self._group.variables

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def start(
        self, command: list[str], variables: dict[str, str], **options: Any
    ) -> "subprocess.Popen[bytes]":
        with self._lock:
            self.check()
            return self._group.start(command, self.environment | variables, **options)

    def cancel(self) -> None:
        """End all processes, and refuse new ones. Threads that wait for one raise Cancelled."""
        with self._lock:
            self.cancelled = True
        self._group.kill_all()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            if not self.cancelled:
                self.cancel()
            shutil.rmtree(self.folder, ignore_errors=True)
            self._group.close()
