"""What a hand-written generator prints by itself."""

from collections.abc import Sequence

from harness.judging.built import Variant
from harness.judging.checked import USUAL, RunOptions
from harness.model.arguments import SEEDS_ALIKE, has_ranges
from harness.model.failure import Failure, Origin, Role
from harness.programs.runner import CUT_SHORT
from harness.sources.batch import Batch, BatchResult
from harness.sources.making import LARGE_SEED
from harness.sources.source import SearchSetup, Seeds, Source

PLAIN_LOOP = "plain-loop"
FIRST_SMALL_SEEDS, SMALL_SEED_RATE = 4, 16
ON_TRIAL = RunOptions(reference_cutoff=1)  # for the generator too


class GeneratorSource(Source):
    """Most seeds are spread over 31 bits. Some count 1, 2, 3..., for a generator may grow with its seed."""

    def __init__(self, setup: SearchSetup, generator: str, share: float) -> None:
        super().__init__(setup, generator, share)
        program = self.built.generators[generator]
        self._seeds = Seeds(self.chooser, program.differs_by_process and not program.is_native)
        self.starts_after = self.wait_for(generator)
        self._has_ranges = has_ranges(program.spec.arguments)
        self._spread = self._counted = 0
        self._label, self._has_given = program.name, False
        self._took_large_seeds = False

    @property
    def is_on_trial(self) -> bool:
        return not (
            self._took_large_seeds or self.name in self.built.small_seeded or self.built.target.package
        )

    def next(self) -> Batch:
        size, options, is_counting = self.batch_size(), USUAL, self.name in self.built.small_seeded
        owed = FIRST_SMALL_SEEDS + self._spread // SMALL_SEED_RATE - self._counted
        is_timed = self.setup.budget.cases is None
        seeds: Sequence[int]
        if self._has_ranges and not is_counting:
            # A batch of seeds that draw the same numbers is quicker, and a lone seed moves on sooner.
            alike = min(size, SEEDS_ALIKE)
            firsts = (seed - seed % SEEDS_ALIKE for seed in self._seeds.take(size // alike))
            seeds = [first + step for first in firsts for step in range(alike)]
        elif is_counting or ((self._spread or is_timed) and owed >= max(1, self._counted // 4)):
            size = size if is_counting else min(size, owed)
            seeds = range(self._counted + 1, self._counted + size + 1)
            self._counted += size
        else:
            seeds = self._seeds.take(size)
            self._spread += len(seeds)
            if self.is_on_trial and is_timed:
                options = ON_TRIAL
        if self.built.target.package:  # its generator may not take the seed or the numbers that we give it
            options = RunOptions(tentative=True)
        return Batch(Origin(self.name, self.name), self.solvers_at(None), seeds, options=options)

    def learn(self, batch: Batch, result: BatchResult) -> None:
        super().learn(batch, result)
        self._has_given |= result.cases > 0
        if batch.options.tentative and (result.dropped or self._has_given):
            self.notes = [] if self._has_given else [f"No usable input came from {self._label}."]
        if result.cases and batch.seeds[0] > LARGE_SEED and self.name not in self.built.small_seeded:
            self._took_large_seeds = True

    def forgives(self, batch: Batch, failure: Failure) -> bool:
        if self._took_large_seeds or batch.seeds[0] <= LARGE_SEED or failure.role is Role.SETUP:
            return failure.cause == CUT_SHORT
        self.built.small_seeded.add(self.name)
        generator = self.built.generators[self.name].name
        self.notes = [
            f"{failure.program} fails on a large seed ({failure.cause}), "
            f'so {generator} got 1, 2, 3 and so on. If it wants a size, pass --gen "{generator} 10".'
        ]
        return True


class SecretSource(Source):
    """Seeds for an interactor that draws its own secret."""

    def __init__(self, setup: SearchSetup) -> None:
        super().__init__(setup, "secrets", 100)

    def next(self) -> Batch:
        inputs = tuple(b"seed %d\n" % seed for seed in self.counted_seeds(self.batch_size()))
        return Batch(Origin(self.name), self.solvers_at(None), inputs=inputs)


class PlainLoopSource(Source):
    """The very inputs of `for i in 1 2 3...; do ./gen $i`: our hooks give other numbers for the same seed."""

    starts_after = 0.5

    def __init__(self, setup: SearchSetup, generator: str, share: float) -> None:
        super().__init__(setup, PLAIN_LOOP, share)
        self._origin, self._counted = Origin(PLAIN_LOOP, generator), 0

    def next(self) -> Batch | None:
        build = self.built.variant(Variant.UNHOOKED)
        if not build.done() or build.exception():
            return None
        seeds = range(self._counted + 1, self._counted + self.batch_size() + 1)
        self._counted = seeds[-1]
        options = RunOptions(tentative=True)
        return Batch(self._origin, self.solvers_at(None), seeds, options=options, variant=Variant.UNHOOKED)
