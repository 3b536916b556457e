"""What the tape passes share: the tape of the best input, a way to try edits of it, and their allowance."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from harness.shrinking.loop import Shrink
from harness.shrinking.tape.format import GAVE_UP, LOWEST, Kind, Queues, Script, Site, Tape

# Runs a batch of (seed, script), and gives each one's (output, tape), or None if it crashed or hung.
Replay = Callable[[Sequence[tuple[int, bytes]]], list[tuple[bytes, bytes] | None]]

LARGEST_BATCH = 128
LARGEST_BATCH_DRAWS = 20_000
DRAWS_PER_RUN = 40  # what starting a run costs, counted in draws


class Spent(Exception):
    """The running pass has used up its allowance."""


class Unrepeatable(Exception):
    """One script gave two outputs, so the generator has a source of randomness that we do not control."""


class Allowance(NamedTuple):
    """How long a pass may go on without removing a token, or much of the text.

    The count of draws keeps results repeatable; the seconds matter only with slow programs.
    """

    draws: int
    seconds: float


class Replayed(NamedTuple):
    tag: int
    script: Script
    text: bytes
    recorded: bytes


class Reduction(NamedTuple):
    """How the generator uses a raw draw: it prints lo + draw % modulus. A modulus of 0 is unknown."""

    lo: int
    modulus: int


class Editor:
    def __init__(self, shrink: Shrink, replay: Replay, seed: int, tape: Tape) -> None:
        self.shrink = shrink
        self.seed = seed
        self.tape = tape
        self.reductions: dict[int, Reduction] = {}
        self._replay = replay
        self.sizes: dict[tuple[int, int], Any] = {}  # what probes have shown, until the tape changes
        self.allow(Allowance(0, 0))

    def allow(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._draws_left = allowance.draws
        self._deadline = time.monotonic() + allowance.seconds

    @property
    def spent(self) -> bool:
        return self._draws_left < 0 or time.monotonic() > self._deadline

    def lo(self, site: Site, index: int) -> int:
        """The value of a draw at offset 0."""
        known = self.reductions.get(site.name)
        return known.lo if known else site.lo(index)

    def last(self, site: Site, index: int) -> int:
        known = self.reductions.get(site.name)
        return known.modulus - 1 if known and known.modulus else site.last(index)

    def integer_sites(self) -> list[Site]:
        return [site for site in self.tape.sites.values() if site.kind in (Kind.RANGE, Kind.RAW)]

    def edit(self, changes: Queues) -> Script:
        """The current tape with some sites' offsets replaced."""
        return Script(self.seed, {**self.tape.queues, **changes}, 2 * len(self.tape) + 200, {}, LOWEST)

    def with_offset(self, site: Site, index: int, offset: int) -> Script:
        offsets = site.offsets[:]
        offsets[index] = offset
        return self.edit({site.name: offsets})

    def probe(self, script: Script, record: bool = False) -> Replayed | None:
        """Run the generator alone, to learn about it."""
        self._stop_if_spent()
        [result] = self._run_batch([script], record)
        return result and Replayed(0, script, *result)

    def runs(self, scripts: Iterable[tuple[int, Script]]) -> Iterator[Replayed]:
        """Run tagged scripts lazily, in batches that double, until the allowance is spent."""
        pending, size = iter(scripts), 2
        while not self.spent and (batch := list(islice(pending, size))):
            results = self._run_batch([script for _, script in batch], record=False)
            for (tag, script), result in zip(batch, results, strict=True):
                if result is not None:
                    yield Replayed(tag, script, *result)
            size = max(2, min(2 * size, LARGEST_BATCH, LARGEST_BATCH_DRAWS // self._cost(batch[0][1])))

    def _cost(self, script: Script) -> int:
        return min(script.limit, len(self.tape)) + DRAWS_PER_RUN

    def _run_batch(self, scripts: Sequence[Script], record: bool) -> list[tuple[bytes, bytes] | None]:
        self.shrink.check_time()
        self._draws_left -= sum(map(self._cost, scripts))
        results = self._replay([(script.seed, script.encode(record)) for script in scripts])
        return [None if result is None or result[1] == GAVE_UP else result for result in results]

    def attempt(self, scripts: Iterable[Script]) -> bool:
        return self.first(enumerate(scripts)) is not None

    def first(self, scripts: Iterable[tuple[int, Script]]) -> int | None:
        """Adopt the first script that gives a smaller failing input, and return its tag."""
        return self.adopt_first(self.runs(scripts))

    def adopt_first(self, runs: Iterable[Replayed]) -> int | None:
        tokens, characters, _ = self.shrink.key
        run = self.shrink.attempt(runs, lambda run: run.text)
        if run is None:
            self._stop_if_spent()
            return None
        self._record(run.script)
        if self.shrink.key[0] < tokens or self.shrink.key[1] < 0.95 * characters:
            self.allow(self._allowance)
        return run.tag

    def restate(self, scripts: Iterable[tuple[int, Script]]) -> int | None:
        """Move to the first script that prints the very same input, and return its tag."""
        for run in self.runs(scripts):
            if run.text == self.shrink.best:
                before = self.tape
                self._record(run.script)
                # Padding can put back exactly what the script left out.
                if self.tape.queues != before.queues and len(self.tape) <= len(before):
                    return run.tag
                self.tape = before
        self._stop_if_spent()
        return None

    def _record(self, script: Script) -> None:
        # Candidates run unrecorded, since nearly all of them are thrown away.
        [result] = self._replay([(script.seed, script.encode(record=True))])
        if result is None or result[0] != self.shrink.best:
            raise Unrepeatable
        self.seed, self.tape = script.seed, Tape(result[1])
        self.sizes.clear()

    def _stop_if_spent(self) -> None:
        if self.spent:
            raise Spent
