"""Times a running program in a way that a busy or suspended machine does not change."""

import time
from collections.abc import Sequence

from harness.programs import system

LONGEST_GAP_SECONDS = 0.1  # between two looks; any longer, and it was we who were stopped


class Stopwatch:
    """Counts the time that a process computes or chooses to wait, and none that it waits for a core."""

    def __init__(self, pid: int, earlier_seconds: float = 0.0) -> None:
        """`earlier_seconds` is CPU time that the process used before what is being timed."""
        self.pid = pid
        self.cpu_seconds = self.megabytes = 0.0
        self._earlier, self._waited, self._looked = earlier_seconds, 0.0, time.monotonic()

    def read(self, partners: Sequence[int] = ()) -> float:
        """Time spent waiting for a partner that is at work is the partner's."""
        before, self._looked = self._looked, time.monotonic()
        used, self.megabytes = system.usage(self.pid)
        self.cpu_seconds = max(self.cpu_seconds, used - self._earlier)
        if not any(map(system.wants_a_core, [self.pid, *partners])):
            self._waited += min(self._looked - before, LONGEST_GAP_SECONDS)
        return self.cpu_seconds + self._waited
