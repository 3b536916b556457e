"""What every source of inputs is, and the seeds and batch sizes that they all need."""

import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace

from harness.judging.built import BuiltTarget
from harness.model.failure import Failure
from harness.model.run import SEED_MASK
from harness.model.target import Case
from harness.programs.runner import HASH_SEED_SHIFT, cases_per_host
from harness.sources.batch import Batch, BatchResult

FIRST_BATCH, BATCH_GROWTH, LARGEST_BATCH = 4, 4, 16384
LONGEST_STAGGER, WHOLE_STAGGER = 0.7, 7.0  # seconds
MOST_TINY, TINY_PER_SECOND = 50_000, 300


@dataclass(frozen=True)
class Budget:
    """The search ends at whichever comes first. With `cases`, the seed alone decides the inputs."""

    seconds: float | None = None
    cases: int | None = None

    @property
    def tiny(self) -> int:
        """How many of the smallest inputs to try in full."""
        if self.cases is not None:
            return min(MOST_TINY, self.cases // 4)
        seconds = self.seconds or 0
        return MOST_TINY if seconds >= 60 else int(min(seconds, 10) * TINY_PER_SECOND)


@dataclass(frozen=True)
class SearchSetup:
    built: BuiltTarget
    seed: int
    budget: Budget
    saved: Sequence[Case] = ()  # earlier failures
    plain: bool = False  # only what the generators print by themselves
    thorough: bool = False  # extra builds are worth waiting for, however few the cases
    batch_seconds: float = 0.05
    novel: list[bytes] = field(default_factory=list)  # small inputs that did something new

    @property
    def waits(self) -> bool:
        """Whether a source waits for what is being made in the background."""
        return self.thorough or self.budget.cases is not None

    def apart(self, purpose: str) -> "SearchSetup":
        """The same, with another seed."""
        return replace(self, seed=random.Random(f"{purpose} {self.seed}").getrandbits(31))


class Source:
    """Gives batches of one kind. The plan decides when, from its share and the marks below."""

    goes_first = False  # it is used up before any other starts
    explores = False  # it finds most of what it will find early, so its share falls
    starts_after = 0.0  # seconds; in a search by cases, thousands of cases

    def __init__(self, setup: SearchSetup, name: str, share: float) -> None:
        self.setup, self.built, self.name = setup, setup.built, name
        self.share = share  # of the time, against the other sources'
        self.chooser = random.Random(f"{name} {setup.seed}")
        self.notes: list[str] = []  # for the user
        self._next_seed = self.chooser.getrandbits(30)
        self._sizes: dict[Hashable, int] = {}

    @property
    def is_on_trial(self) -> bool:
        """Whether the sources that start later should wait for what it is finding out."""
        return False

    def next(self) -> Batch | None:
        """None if it has nothing, for now or for good."""
        raise NotImplementedError

    def learn(self, batch: Batch, result: BatchResult) -> None:
        if self.setup.budget.cases is None and result.done:
            seconds = max(result.seconds - result.audit_seconds, 1e-6)
            fitting = int(self.setup.batch_seconds * result.done / seconds)
            largest = max(BATCH_GROWTH * result.done, self._sizes.get(batch.origin.level, 0))
            self._sizes[batch.origin.level] = max(1, min(LARGEST_BATCH, largest, fitting))

    def weighed(self, batch: Batch, failure: Failure) -> Failure | None:
        """A solver's failure, with the doubt that its own input deserves. None if it is not worth telling."""
        return failure

    def forgives(self, batch: Batch, failure: Failure) -> bool:
        """Whether the search can go on after this failure of a program that is not on trial."""
        return False

    def batch_size(self, level: int | None = None) -> int:
        """Small at first, so that an easy bug shows at once."""
        size, cases = self._sizes.get(level, FIRST_BATCH), self.setup.budget.cases
        if cases is not None:
            self._sizes[level] = min(BATCH_GROWTH * size, max(FIRST_BATCH, cases // 64), LARGEST_BATCH // 8)
        return size

    def counted_seeds(self, most: int) -> list[int]:
        """Neighbouring seeds, for a generator that is quicker on those."""
        seeds = list(range(self._next_seed, self._next_seed + most))
        self._next_seed = (seeds[-1] + 1) % (1 << 30)
        return seeds

    def wait_for(self, generator: str) -> float:
        """A package's generators start one by one, or their first large inputs would take all the time."""
        names = list(self.built.generators)
        if not self.built.target.package or self.setup.budget.cases is not None:
            return 0
        return names.index(generator) * min(LONGEST_STAGGER, WHOLE_STAGGER / len(names))

    def solvers_at(self, level: int | None) -> tuple[str, ...]:
        built = self.built
        if level is None and built.target.package:  # its generators print inputs of any size
            return tuple(name for name, program in built.solvers.items() if not program.spec.may_be_slow)
        return tuple(name for name in built.solvers if level is None or level <= built.top_level(name))


class Seeds:
    """Seeds that are well spread and, for millions of cases, all different."""

    def __init__(self, chooser: random.Random, keeps_hash_seed: bool = False) -> None:
        """A generator's host has to start again for a new hash seed, so runs of seeds may share one."""
        self._chooser = chooser
        self._mask = (1 << HASH_SEED_SHIFT) - 1 if keeps_hash_seed else SEED_MASK
        self._next = chooser.getrandbits(31)
        self._step = int(0.618 * self._mask) + 2 * chooser.getrandbits(12) | 1  # near the golden section
        self._top = self._taken = self._left = 0

    def take(self, most: int) -> list[int]:
        if self._mask != SEED_MASK:
            if not self._left:
                self._top, self._left = (
                    self._chooser.getrandbits(31) & ~self._mask,
                    cases_per_host(self._taken),
                )
            most = min(most, self._left)
            self._left -= most
        steps = range(self._next, self._next + most * self._step, self._step)
        self._next, self._taken = steps.stop & SEED_MASK, self._taken + most
        top, mask = self._top, self._mask
        return [top | step & mask for step in steps]
