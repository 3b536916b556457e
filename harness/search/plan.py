"""The order in which inputs are tried. Within the declared sizes it depends on the seed alone."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from harness.judging.built import OWN_GENERATOR, BuiltTarget
from harness.model.errors import DuipaiError, InvalidInput
from harness.search.batch import Batch, BatchResult
from harness.targets.workspace import stored_cases

LARGEST_BATCH = 8192
FIRST_BLOCK, BLOCK, TINY_BLOCK = 4, 48, 128
BLOCK_SECONDS = 0.05
GROWTH_SHARE = 0.3
SLOW_CASE_SECONDS = 0.02
SAVED, SAMPLES, HAND_MADE, TINY = "saved", "samples", "hand-made", "tiny"
Case = tuple[bytes, bytes | None]  # an input, and its answer if known


class Seeds:
    """Hands out seeds that are well spread and, until 2**31 are used, all different."""

    def __init__(self, chooser: random.Random) -> None:
        self._next = chooser.getrandbits(31)
        self._step = 0x4F1BBCDD + 2 * chooser.getrandbits(20)  # odd, and near the golden section

    def take(self, number: int) -> range:
        seeds = range(self._next, self._next + number * self._step, self._step)
        self._next = seeds.stop % (1 << 31)
        return seeds


@dataclass
class Reach:
    """How far past the declared brute-force size one family has got."""

    top: int
    at_ceiling: bool = False


class Plan:
    def __init__(
        self,
        built: BuiltTarget,
        seed: int,
        batch_seconds: float,
        saved: Sequence[Case],
        tiny: int,
        grows: bool,
    ) -> None:
        self._built, self._problem = built, built.problem
        self._batch_seconds = batch_seconds
        self._blocks = max(1, round(batch_seconds / BLOCK_SECONDS))  # in a batch
        self._chooser = random.Random(seed)
        self._seeds = Seeds(self._chooser)
        self._growth_chooser = random.Random(f"growth {seed}")
        self._growth_seeds = Seeds(self._growth_chooser)
        self._case_seconds: dict[tuple[str, int | None], float] = {}
        self._size = 1
        self._seconds = self._growth_seconds = 0.0
        self._grows, self._may_grow = grows, False
        self.weights = dict.fromkeys(built.generators, 1)  # a caller may change these between batches
        self._reach: dict[str, Reach] = {}
        self._top_levels: dict[str, int] = {}
        self._tiny_left, self._tiny_claim = 0, ""
        if self._problem:
            self._top_levels = {name: built.top_level(name) for name in built.solvers}
            if OWN_GENERATOR not in built.generators:
                self.weights = {name: family.weight for name, family in self._problem.families.items()}
            level = self._problem.brute_level + 1
            self._reach = {name: Reach(level) for name in self.weights if not built.is_hand_written(name)}
        self.leftovers: list[Batch] = []  # given inputs that the end of a run cut off
        self._order = count()
        self._batches = self._all(saved, tiny)

    @property
    def exhausted(self) -> str:
        """What every solver has been tried on in full, such as "all 1,364 inputs with n <= 5"."""
        return self._tiny_claim if self._tiny_left == 0 else ""

    def next(self, solvers: Sequence[str], most: int | None) -> Batch:
        """The next batch for the solvers that have not failed yet."""
        for tries in count():
            if self.leftovers:
                batch = self.leftovers.pop(0)
            else:
                batch = (tries == 0 and self._growth()) or next(self._batches)
            if able := tuple(name for name in batch.solvers if name in solvers):
                break
            if tries > 10_000:
                raise DuipaiError(f"no input is within the sizes that {', '.join(solvers)} declares")
        batch = replace(batch, order=next(self._order), solvers=able)
        if most is None or len(batch) <= most:
            return batch
        answers = batch.answers and batch.answers[:most]
        return replace(batch, seeds=batch.seeds[:most], inputs=batch.inputs[:most], answers=answers)

    def learn(self, batch: Batch, report: BatchResult) -> None:
        seconds = report.seconds - report.audit_seconds
        self._seconds += seconds
        if report.cases:
            self._case_seconds[batch.family, batch.level] = seconds / report.cases
            if batch.seeds and not self._problem:
                fitting = int(self._batch_seconds * report.cases / max(seconds, 1e-6))
                self._size = max(1, min(LARGEST_BATCH, 8 * len(batch), fitting))
        if batch.family == TINY and not report.found:
            self._tiny_left -= report.cases
            if report.cases < len(batch):
                self.leftovers.append(replace(batch, inputs=batch.inputs[report.cases :]))
        if batch.beyond_reference and batch.level is not None:
            self._growth_seconds += seconds
            reach = self._reach[batch.family]
            if report.too_slow:
                reach.top, reach.at_ceiling = min(reach.top, batch.level - 1), True
            elif (
                batch.level == reach.top
                and not reach.at_ceiling
                and seconds < SLOW_CASE_SECONDS * report.cases
            ):
                reach.top += 1

    def _batch(self, family: str, level: int | None, seeds: range) -> Batch:
        solvers = tuple(
            name for name in self._built.solvers if level is None or level <= self._top_levels[name]
        )
        return Batch(0, family, solvers, level, seeds)

    def _all(self, saved: Sequence[Case], tiny: int) -> Iterator[Batch]:
        problem, folder = self._problem, self._built.target.folder
        if problem is None or folder is None:
            for text, answer in saved:
                yield Batch(
                    0,
                    SAVED,
                    tuple(self._built.solvers),
                    inputs=(text,),
                    answers=None if answer is None else (answer,),
                )
            while True:
                yield self._batch(OWN_GENERATOR, None, self._seeds.take(self._size))

        for case in saved:
            try:
                yield self._fixed(SAVED, *case)
            except InvalidInput:
                continue  # the format has changed since
        for family, name in ((SAVED, "regressions"), (SAMPLES, "samples")):
            for path, text, answer in stored_cases(folder / name):
                try:
                    yield self._fixed(family, text, answer)
                except InvalidInput as error:
                    raise DuipaiError(f"{path} breaks the format: {error}") from None
        if OWN_GENERATOR not in self._built.generators:
            for literal in problem.literals:
                yield self._fixed(HAND_MADE, literal.text, literal.answer)
            yield from self._tiny(tiny)
        for level in range(problem.brute_level + 1):
            for family in self.weights:
                yield self._generated(family, level, FIRST_BLOCK)
        self._may_grow = self._grows
        while True:
            (family,) = self._chooser.choices(list(self.weights), list(self.weights.values()))
            level = max(self._chooser.randint(0, problem.brute_level) for _ in range(3))
            yield self._generated(family, level, BLOCK * self._blocks)

    def _generated(self, family: str, level: int, size: int) -> Batch:
        return self._batch(
            family, None if self._built.is_hand_written(family) else level, self._seeds.take(size)
        )

    def _able(self, inputs: Sequence[bytes]) -> tuple[str, ...]:
        problem = self._problem
        assert problem
        bounds = self._built.bounds.items()
        return tuple(
            name for name, own in bounds if not own or all(problem.fits(text, own) for text in inputs)
        )

    def _fixed(self, family: str, text: bytes, answer: bytes | None) -> Batch:
        assert self._problem
        small = self._problem.fits_level(text, self._problem.brute_level)
        batch = Batch(0, family, self._able([text]), inputs=(text,))
        if answer is None:
            return replace(batch, beyond_reference=not small)
        return replace(batch, answers=(answer,), tests_reference=small)

    def _tiny(self, most: int) -> Iterator[Batch]:
        assert self._problem
        everything = self._problem.tiny(most) if most else None
        if everything is None:
            return
        inputs = everything.inputs
        self._tiny_left = len(inputs)
        self._tiny_claim = f"all {len(inputs):,} inputs with {everything.description}"
        size = TINY_BLOCK * self._blocks
        for start in range(0, len(inputs), size):
            block = tuple(inputs[start : start + size])
            able = self._able(block)
            if len(able) < len(self._built.solvers):
                self._tiny_claim = ""
            yield Batch(0, TINY, able, inputs=block)

    def _growth(self) -> Batch | None:
        """A batch past the declared sizes, while those have had less than their share of the time."""
        problem = self._problem
        if not (problem and self._may_grow) or self._growth_seconds > GROWTH_SHARE * self._seconds:
            return None
        first = problem.brute_level + 1
        tops = {name: min(reach.top, problem.levels - 1) for name, reach in self._reach.items()}
        families = [name for name, top in tops.items() if top >= first]
        if not families or self._growth_chooser.random() < 0.5:
            return None
        family = self._growth_chooser.choice(families)
        level = self._growth_chooser.choice([tops[family], self._growth_chooser.randint(first, tops[family])])
        known = self._case_seconds.get((family, level))
        most = BLOCK * self._blocks
        size = FIRST_BLOCK if known is None else max(1, min(most, int(self._batch_seconds / 2 / known)))
        return replace(self._batch(family, level, self._growth_seeds.take(size)), beyond_reference=True)
