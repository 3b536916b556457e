"""Other sources' inputs, run on the solvers' sanitized builds."""

from collections.abc import Sequence
from dataclasses import replace

from harness.judging.built import Variant
from harness.judging.checked import RunOptions
from harness.model.failure import Origin
from harness.sources.batch import Batch, BatchResult
from harness.sources.source import SearchSetup, Source

ONLY_THE_SOLVERS = RunOptions(runs_reference=False, judges_output=False, tentative=True)


class SanitizedSource(Source):
    starts_after = 0.3  # the builds take a core for a second or two

    def __init__(self, setup: SearchSetup, sources: Sequence[Source], share: float) -> None:
        super().__init__(setup, "sanitized", share)
        self._sources, self._solvers = sources, self.built.sanitizable
        self._asked: dict[Origin, Source] = {}
        self._waits = setup.budget.cases is not None or setup.thorough
        if self._waits:
            self.starts_after = 0

    def next(self) -> Batch | None:
        build = self.built.variant(Variant.SANITIZED)
        if not (build.done() or self._waits):
            self.notes = ["The time was up before the sanitized build was ready."]
            return None
        if error := build.exception():
            self.notes = [f"Not checked under the sanitizers: {error}"]
            return None
        self.notes = []
        (source,) = self.chooser.choices(self._sources, [source.share for source in self._sources])
        if (batch := source.next()) is None:
            return None
        solvers = tuple(name for name in batch.solvers if name in self._solvers)
        self._asked[batch.origin] = source
        return replace(batch, solvers=solvers, options=ONLY_THE_SOLVERS, variant=Variant.SANITIZED)

    def learn(self, batch: Batch, result: BatchResult) -> None:
        self._asked[batch.origin].learn(batch, result)
