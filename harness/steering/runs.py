"""Runs of a generator under a script."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from harness.shrinking.tape.format import GAVE_UP, Tape

# Runs a batch of (seed, script), and gives each one's (output, tape), or None if it crashed or hung.
Replay = Callable[[Sequence[tuple[int, bytes]]], list[tuple[bytes, bytes] | None]]


class Recording(NamedTuple):
    seed: int
    text: bytes
    tape: Tape


def record(replay: Replay, requests: Sequence[tuple[int, bytes]]) -> list[Recording]:
    """The runs that ended well and drew something."""
    if not requests:
        return []
    recordings = []
    for (seed, _), result in zip(requests, replay(requests), strict=True):
        if result is not None and (tape := Tape(result[1])):
            recordings.append(Recording(seed, result[0], tape))
    return recordings


def printed(result: tuple[bytes, bytes] | None) -> bytes | None:
    """A scripted run's output. None if the generator failed or gave up, for its output then means nothing."""
    return None if result is None or result[1] == GAVE_UP else result[0]
