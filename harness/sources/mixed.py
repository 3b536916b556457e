"""A source that passes on the batches of others, changed."""

from collections.abc import Sequence
from dataclasses import replace

from harness.model.failure import Failure, Origin
from harness.sources.batch import Batch, BatchResult
from harness.sources.source import SearchSetup, Source

QUICK_SECONDS = 0.02


class MixedSource(Source):
    def __init__(self, setup: SearchSetup, name: str, share: float) -> None:
        super().__init__(setup, name, share)
        self._asked: dict[Origin, tuple[Source, Origin]] = {}
        self._seconds: dict[Source, float] = {}  # what each one's latest batch took

    def inner_sources(self) -> Sequence[Source]:
        """Empty until it is ready."""
        raise NotImplementedError

    def changed(self, batch: Batch) -> Batch:
        raise NotImplementedError

    def next(self) -> Batch | None:
        sources = list(self.inner_sources())
        while sources:
            # The shares are of time, so a source with slow batches is asked less often.
            weights = [source.share / self._seconds.get(source, QUICK_SECONDS) for source in sources]
            (source,) = self.chooser.choices(sources, weights)
            if (inner := source.next()) is not None:
                batch = self.changed(inner)
                self._asked[batch.origin] = source, inner.origin
                return batch
            sources.remove(source)
        return None

    def weighed(self, batch: Batch, failure: Failure) -> Failure | None:
        return self._asked[batch.origin][0].weighed(batch, failure)

    def learn(self, batch: Batch, result: BatchResult) -> None:
        source, origin = self._asked[batch.origin]
        if self.setup.budget.cases is None:
            self._seconds[source] = max(QUICK_SECONDS, result.seconds - result.audit_seconds)
        source.learn(replace(batch, origin=origin), result)
