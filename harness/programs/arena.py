"""The owner of a run's processes and temporary files. None of them outlives the harness.

Every process inherits a variable that is unique to the arena. A warden waits on a pipe from the harness; if
the pipe closes with no goodbye, as after SIGKILL, it runs this module to end the marked processes.
"""

import os
import shutil
import subprocess
import sys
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
        system.allow_many_files()
        self.folder = Path(tempfile.mkdtemp(prefix="duipai-"))
        self._mark = f"DUIPAI_RUN_{os.urandom(8).hex()}"
        self._lock = threading.Lock()
        self.cancelled = False
        self.environment = {k: v for k, v in os.environ.items() if k not in DROPPED_VARIABLES}
        self.environment |= {
            name: os.pathsep.join(search_path(name)) for name in SEARCH_PATHS if name in os.environ
        }
        self.environment[self._mark] = "1"
        sweep = [sys.executable, "-P", "-m", __name__, self._mark, str(self.folder)]
        self._warden = subprocess.Popen(
            ["/bin/sh", "-c", 'read goodbye || exec "$@"', "sh", *sweep],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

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
            return subprocess.Popen(
                command, env=self.environment | variables, start_new_session=True, **options
            )

    def cancel(self) -> None:
        """End all processes, and refuse new ones. Threads that wait for one raise Cancelled."""
        with self._lock:
            self.cancelled = True
        system.kill_marked(self._mark)

    def close(self) -> None:
        if self._warden.returncode is None:
            if not self.cancelled:
                self.cancel()
            shutil.rmtree(self.folder, ignore_errors=True)
            self._warden.communicate(b"goodbye\n")


if __name__ == "__main__":
    system.kill_marked(sys.argv[1])
    shutil.rmtree(sys.argv[2], ignore_errors=True)
