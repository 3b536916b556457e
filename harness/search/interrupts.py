"""Keeps Ctrl-C from cutting short the few steps that must finish."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def held_back() -> Iterator[None]:
    """An interruption that arrives meanwhile is raised at the end."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    arrived: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM)
    held = [number for number in numbers if signal.getsignal(number) is signal.default_int_handler]
    for number in held:
        signal.signal(number, lambda number, _: arrived.append(number))
    try:
        yield
    finally:
        for number in held:
            signal.signal(number, signal.default_int_handler)
    if arrived:
        raise KeyboardInterrupt
