"""Stops a Python call that takes too long, in any thread and with no signal."""

import ctypes  # noqa: TID251  (for CPython's own API, which is the same on every system)
import threading
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any

TICK_SECONDS = 0.01


class Stopped(BaseException):
    """Not an Exception, so that the code under test does not catch it."""


class Watchdog:
    """Watches the thread that made it. A call that is inside C code stops when it comes back."""

    def __init__(self) -> None:
        self._watched = threading.get_ident()
        self._deadline: float | None = None
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def call(self, seconds: float, function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
        """Raises Stopped."""
        try:
            self._deadline = perf_counter() + seconds
            return function(*arguments)
        finally:
            with self._lock:
                self._deadline = None
            _take_pending_stop()

    def _watch(self) -> None:
        while not self._closed.wait(TICK_SECONDS):
            with self._lock:
                if self._deadline is not None and perf_counter() > self._deadline:
                    self._deadline = perf_counter() + 10 * TICK_SECONDS  # again, if a bare `except` takes it
                    thread = ctypes.c_ulong(self._watched)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stopped))


def _take_pending_stop() -> None:
    """Python raises what another thread has sent when it enters a function, so it cannot come later."""
