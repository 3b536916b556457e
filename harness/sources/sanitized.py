"""Other sources' inputs, run on the solvers' sanitized builds."""

from collections.abc import Sequence
from dataclasses import replace

from harness.judging.built import Variant
from harness.judging.checked import RunOptions
from harness.sources.batch import Batch
from harness.sources.mixed import MixedSource
from harness.sources.source import SearchSetup, Source

ONLY_THE_SOLVERS = RunOptions(runs_reference=False, judges_output=False, tentative=True)


class SanitizedSource(MixedSource):
    explores = True

    def __init__(self, setup: SearchSetup, sources: Sequence[Source], share: float) -> None:
        super().__init__(setup, "sanitized", share)
        self._sources, self._solvers = sources, self.built.sanitizable
        self.starts_after = 0 if setup.waits else 0.3  # the builds take a core for a second or two

    def inner_sources(self) -> Sequence[Source]:
        build = self.built.variant(Variant.SANITIZED)
        if not (build.done() or self.setup.waits):
            self.notes = ["The time was up before the sanitized build was ready."]
        elif error := build.exception():
            self.notes = [f"Not checked under the sanitizers: {error}"]
        else:
            self.notes = []
        return [] if self.notes else self._sources

    def changed(self, batch: Batch) -> Batch:
        solvers = tuple(name for name in batch.solvers if name in self._solvers)
        return replace(batch, solvers=solvers, options=ONLY_THE_SOLVERS, variant=Variant.SANITIZED)
