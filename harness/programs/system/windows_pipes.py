"""Pipes that can be waited for. Windows cannot poll one, so each has a thread."""

import os
import queue
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

_watchers: set[tuple[threading.Event, frozenset["Waitable"]]] = set()


class Waitable(Protocol):
    def is_ready(self) -> bool: ...


def announce(source: Waitable) -> None:
    """Wake whoever waits for this."""
    for woken, sources in list(_watchers):
        if source in sources:
            woken.set()


def ready(sources: Iterable[Waitable], seconds: float) -> list[Waitable]:
    woken, watched = watcher = threading.Event(), frozenset(sources)
    _watchers.add(watcher)
    try:
        if not any(source.is_ready() for source in watched):
            woken.wait(seconds)
    finally:
        _watchers.remove(watcher)
    return [source for source in watched if source.is_ready()]


def named_pipe(path: Path) -> str:
    raise OSError("Windows has no pipes that are files")


class Reader:
    def __init__(self, fd: int) -> None:
        self._chunks: deque[bytes] = deque()
        self._closed = False
        threading.Thread(target=self._work, args=(fd,), daemon=True).start()

    def _work(self, fd: int) -> None:
        """The descriptor is closed here, because closing it during a read would block."""
        with suppress(OSError), open(fd, "rb", buffering=0) as pipe:
            while not self._closed and (chunk := pipe.read(1 << 16)):
                self._chunks.append(chunk)
                announce(self)
        self._chunks.append(b"")
        announce(self)

    def is_ready(self) -> bool:
        return bool(self._chunks)

    def read(self) -> bytes:
        return self._chunks.popleft() if self._chunks[0] else b""

    def close(self) -> None:
        self._closed = True


class Outlet(Reader):
    def __init__(self, path: Path) -> None:
        fd, self.end = os.pipe()
        super().__init__(fd)


class Inlet:
    def __init__(self, path: Path) -> None:
        self.end, fd = os.pipe()
        self._chunks: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=self._work, args=(fd,), daemon=True).start()

    def _work(self, fd: int) -> None:
        with suppress(OSError), open(fd, "wb") as pipe:  # the program may have gone
            for chunk in iter(self._chunks.get, None):
                pipe.write(chunk)
                pipe.flush()

    def is_ready(self) -> bool:
        return True

    def write(self, data: bytes) -> int:
        self._chunks.put(data)
        return len(data)

    def close(self) -> None:
        self._chunks.put(None)
