"""A source that passes on the batches of others, changed."""

from collections.abc import Sequence
from dataclasses import replace

from harness.model.failure import Failure, Origin
from harness.sources.batch import Batch, BatchResult
from harness.sources.source import SearchSetup, Source


class MixedSource(Source):
    def __init__(self, setup: SearchSetup, name: str, share: float) -> None:
        super().__init__(setup, name, share)
        self._asked: dict[Origin, tuple[Source, Origin]] = {}

    def inner_sources(self) -> Sequence[Source]:
        """Empty until it is ready."""
        raise NotImplementedError

    def changed(self, batch: Batch) -> Batch:
        raise NotImplementedError

    def next(self) -> Batch | None:
        sources = list(self.inner_sources())
        while sources:
            (source,) = self.chooser.choices(sources, [source.share for source in sources])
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
        source.learn(replace(batch, origin=origin), result)
