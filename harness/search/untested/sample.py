"""There is time to study only some of the inputs that passed. This chooses which."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from itertools import accumulate

from harness.sources.batch import Batch

MOST_INPUTS, MOST_BYTES = 512, 1 << 16  # from one batch
WAITING_BYTES, WAITING_INPUTS = 1 << 22, 4096  # of one kind
SLICE_SECONDS = 0.002
DIGITS_ALIKE = bytes.maketrans(b"123456789", b"000000000")
LONGEST_INTEGER = 20

Kind = tuple[str, tuple[str, ...], bool]  # the family, the solvers, and whether the inputs are in doubt
Study = Callable[[list[bytes], Kind], None]


def sample_of(inputs: Sequence[bytes]) -> list[bytes]:
    inputs = inputs[:MOST_INPUTS]
    return list(inputs[: sum(total <= MOST_BYTES for total in accumulate(map(len, inputs))) or 1])


def standing_out(inputs: Sequence[bytes], has_fields: bool) -> dict[str, tuple[int, bytes]]:
    """The best input by each of a few measures that are quick enough for every case, with its score."""
    longest, shortest = max(inputs, key=len), min(inputs, key=len)
    best = {"longest": (len(longest), longest), "shortest": (-len(shortest), shortest)}
    if has_fields:  # their values are known from what was asked for
        return best
    shapes = b"\0".join(inputs).translate(DIGITS_ALIKE)
    for name, sign in (("widest", b""), ("widest negative", b"-")):
        digits = start = 0
        while digits < LONGEST_INTEGER and (found := shapes.find(sign + b"0" * (digits + 1), start)) >= 0:
            digits, start = digits + 1, found
        if digits:
            best[name] = digits, inputs[min(len(inputs) - 1, shapes.count(b"\0", 0, start))]
    return best


def kind_of(batch: Batch) -> Kind:
    return batch.origin.family, batch.solvers, batch.doubt is not None


class Backlog:
    """Inputs that wait for one study. The kinds take turns, so that a rare one is not crowded out."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._waiting: defaultdict[Kind, deque[bytes]] = defaultdict(deque)
        self._slices: dict[Kind, int] = {}  # how many inputs to take at once
        self._spent: defaultdict[Kind, float] = defaultdict(float)

    def add(self, kind: Kind, inputs: Sequence[bytes]) -> None:
        """The last goes first."""
        waiting = self._waiting[kind]
        waiting += (text for text in inputs if len(text) <= 4 * MOST_BYTES)
        room = min(WAITING_INPUTS, WAITING_BYTES // (1 + max(map(len, inputs), default=0)))
        while len(waiting) > max(room, 1):
            waiting.popleft()

    def work_until(self, seconds: float) -> None:
        """Study inputs until that much time has gone to them in all."""
        while sum(self._spent.values()) < seconds:
            kinds = [kind for kind, waiting in self._waiting.items() if waiting]
            if not kinds:
                return
            kind = min(kinds, key=self._spent.__getitem__)
            waiting, started = self._waiting[kind], time.monotonic()
            inputs = [waiting.pop() for _ in range(min(len(waiting), self._slices.get(kind, 2)))]
            self._study(inputs, kind)
            taken = max(time.monotonic() - started, 1e-6)
            self._spent[kind] += taken
            self._slices[kind] = max(1, min(4 * len(inputs), int(len(inputs) * SLICE_SECONDS / taken)))
