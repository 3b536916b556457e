"""Pipes that can be waited for, several at a time."""

import os
import select
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

assert sys.platform != "win32"


class Waitable(Protocol):
    fd: int
    event: int


def ready(sources: Iterable[Waitable], seconds: float) -> list[Waitable]:
    """Wait until some of these can be used without blocking, and return those."""
    by_descriptor, poller = {source.fd: source for source in sources}, select.poll()
    for fd, source in by_descriptor.items():
        poller.register(fd, source.event)
    return [by_descriptor[fd] for fd, _ in poller.poll(seconds * 1000)]


def named_pipe(path: Path) -> str:
    """A new one, in place of any that was there."""
    path.unlink(missing_ok=True)
    os.mkfifo(path)
    return str(path)


class Reader:
    """Owns the reading end of a pipe."""

    event = select.POLLIN

    def __init__(self, fd: int) -> None:
        self.fd = fd

    def read(self) -> bytes:
        return os.read(self.fd, 1 << 16)

    def close(self) -> None:
        os.close(self.fd)


class Outlet(Reader):
    """A fresh program's stdout. `end` is what the program is started with."""

    def __init__(self, path: Path) -> None:
        self.end = named_pipe(path)
        super().__init__(os.open(self.end, os.O_RDONLY | os.O_NONBLOCK))


class Inlet:
    """A fresh program's stdin."""

    event = select.POLLOUT

    def __init__(self, path: Path) -> None:
        self.end = named_pipe(path)
        # Holding a reading end means that a write never fails, even after the program has gone.
        self.fd = os.open(self.end, os.O_RDWR | os.O_NONBLOCK)

    def write(self, data: bytes) -> int:
        """How much was taken without waiting."""
        try:
            return os.write(self.fd, data)
        except BlockingIOError:
            return 0

    def close(self) -> None:
        os.close(self.fd)
