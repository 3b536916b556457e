"""What a hand-written generator prints when its draws are pushed towards what chance leaves out."""

from harness.judging.checked import RunOptions
from harness.model.failure import Origin
from harness.sources.batch import Batch, BatchResult
from harness.sources.source import SearchSetup, Source

STEERED = "steered"
FIRST_CUTOFF = 0.25  # for the reference
MOST_EMPTY_BATCHES = 5


class SteeredSource(Source):
    explores = True
    starts_after = 0.1

    def __init__(self, setup: SearchSetup, generator: str, share: float) -> None:
        super().__init__(setup, f"{STEERED} {generator}", share)
        self._origin = Origin(STEERED, generator, steered=True)
        self._empty_batches = 0
        self.starts_after += 2 * self.wait_for(generator)
        if setup.budget.cases is not None:
            self.starts_after = 0.5

    def next(self) -> Batch | None:
        if self._empty_batches >= MOST_EMPTY_BATCHES:  # it cannot be steered
            return None
        seeds = self.counted_seeds(self.batch_size())
        options = RunOptions(reference_cutoff=FIRST_CUTOFF * 2**self._empty_batches, tentative=True)
        return Batch(self._origin, self.solvers_at(None), seeds, options=options)

    def learn(self, batch: Batch, result: BatchResult) -> None:
        super().learn(batch, result)
        if result.dropped:
            self._empty_batches = 0 if result.cases else self._empty_batches + 1
