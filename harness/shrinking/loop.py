"""The state that all shrinking passes share: the best input so far, what was tried, and the time left."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
SortKey = tuple[int, int, bytes]

# Given candidates in order of preference, the index of the first that is valid and fails as the original did.
FirstFailing = Callable[[Sequence[bytes]], int | None]

LARGEST_BATCH = 256
LARGEST_BATCH_BYTES = 1 << 20


class OutOfTime(Exception):
    """The budget is spent. Passes let this through; the best input so far stands."""


def sort_key(text: bytes) -> SortKey:
    """Fewer tokens first, then fewer characters, then dictionary order."""
    return len(text.split()), len(text), text


class Shrink:
    def __init__(
        self,
        failing: bytes,
        first_failing: FirstFailing,
        seconds: float,
        on_progress: Callable[["Shrink"], None] = lambda _: None,
    ) -> None:
        self.history = [failing]
        self.key = sort_key(failing)
        self.tried = 0
        self._first_failing = first_failing
        self._deadline = time.monotonic() + seconds
        self._on_progress = on_progress
        self._seen = {hash(failing)}

    @property
    def best(self) -> bytes:
        return self.history[-1]

    def check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTime

    def wants(self, text: bytes) -> bool:
        return hash(text) not in self._seen and sort_key(text) < self.key

    def attempt(self, candidates: Iterable[T], text_of: Callable[[T], bytes]) -> T | None:
        """Adopt and return the first candidate that is smaller than the best and still fails.

        Candidates are drawn lazily, in batches that double, so an early success wastes little.
        """
        fresh = self._untried(candidates, text_of)
        most = max(2, min(LARGEST_BATCH, LARGEST_BATCH_BYTES // (len(self.best) + 1)))
        size = 2
        while batch := list(islice(fresh, size)):
            index = self._first_failing([text for _, text in batch])
            self.tried += len(batch) if index is None else index + 1
            if index is not None:
                # The verdicts after the first failure are unknown, so those inputs may be offered again.
                self._seen.difference_update(hash(text) for _, text in batch[index + 1 :])
                self._adopt(batch[index][1])
                return batch[index][0]
            self._on_progress(self)
            size = min(2 * size, most)
        return None

    def _untried(self, candidates: Iterable[T], text_of: Callable[[T], bytes]) -> Iterator[tuple[T, bytes]]:
        for candidate in candidates:
            self.check_time()
            text = text_of(candidate)
            if self.wants(text):
                self._seen.add(hash(text))
                yield candidate, text

    def _adopt(self, text: bytes) -> None:
        self.history.append(text)
        self.key = sort_key(text)
        self._on_progress(self)
