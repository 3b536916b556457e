"""The sizes at which solvers are measured."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from harness.judging.built import BuiltTarget
from harness.model.errors import DuipaiError
from harness.model.spec import ProgramSpec

if TYPE_CHECKING:
    from harness.inputs.problem import Problem

SIZE = "{size}"
ABOUT_STEPS = 7
LEAST_RATIO = 1.5
UNSIZED_INPUTS = 20
LITERAL = "hand-made"
Bounds = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Step:
    """One input of each family. With no size, the generator chooses it."""

    families: tuple[str, ...]
    size: int | None = None
    level: int | None = None
    bounds: Bounds = ()
    on_curve: bool = True  # all sizes grow together; at a subtask's bounds, the others are at their maximum
    text: bytes | None = None  # given instead of generated


def takes_size(spec: ProgramSpec) -> bool:
    return any(SIZE in word for word in (*spec.arguments, spec.command or ""))


def with_size(spec: ProgramSpec, size: int) -> ProgramSpec:
    arguments = tuple(word.replace(SIZE, str(size)) for word in spec.arguments)
    return replace(spec, arguments=arguments, command=spec.command and spec.command.replace(SIZE, str(size)))


class Steps:
    """For a generator that takes no size."""

    size_name = "bytes"

    def __init__(self, built: BuiltTarget) -> None:
        self._built = built

    def all(self) -> list[Step]:
        return [Step(tuple(self._built.generators) * UNSIZED_INPUTS)]

    def at(self, family: str, size: int) -> Step | None:
        """A step of any size, if the family can be told its size."""
        return None

    def within(self, bounds: Mapping[str, int]) -> Step | None:
        """The largest inputs that a subtask or a solver's claim allows."""
        return None

    def is_claimed(self, step: Step, solver: str) -> bool:
        """False if the step's inputs may be larger than the solver says it handles."""
        return True

    def size_of(self, text: bytes) -> int:
        return len(text)

    def describe(self, size: int) -> str:
        return f"{size:,} bytes" if self.size_name == "bytes" else f"{self.size_name} = {size:,}"


class SizedSteps(Steps):
    """For a generator with {size} in its command."""

    size_name = "size"

    def __init__(self, built: BuiltTarget, largest: int) -> None:
        super().__init__(built)
        self._largest = largest

    def all(self) -> list[Step]:
        ratio = _ratio(1, self._largest)
        sizes = {round(self._largest / ratio**down) for down in range(ABOUT_STEPS)}
        return [Step(tuple(self._built.generators) * 3, size) for size in sorted(sizes) if size]

    def at(self, family: str, size: int) -> Step | None:
        return Step((family,), size)


class DeclaredSteps(Steps):
    def __init__(self, built: BuiltTarget, problem: "Problem") -> None:
        super().__init__(built)
        self._problem, self.size_name = problem, problem.size_name
        self._top = problem.levels - 1
        self._families = tuple(name for name, family in problem.families.items() if not family.path)
        # A curve is of one case: sharing a total size among many would hide its growth.
        count = problem.case_count
        self._one_case: Bounds = ((count, 1),) if count and count != self.size_name else ()
        if self._one_case and not self._can_generate(self._one_case):
            self._one_case = ()
        for solver in built.solvers:
            built.top_level(solver)  # names the solver whose claim is about no field

    def all(self) -> list[Step]:
        problem = self._problem
        ratio, levels = _ratio(problem.size(0), problem.size(self._top)), [self._top]
        for level in reversed(range(self._top)):
            if level == problem.brute_level or ratio * problem.size(level) <= problem.size(levels[-1]):
                levels.append(level)
        steps = [
            Step(self._families, problem.size(level), level, self._one_case) for level in reversed(levels)
        ]
        edges = [{}, *(subtask.bounds for subtask in problem.subtasks), *self._built.bounds.values()]
        steps = sorted(dict.fromkeys([*steps, *map(self.within, edges)]), key=lambda step: step.size or 0)
        if problem.case_count and problem.case_count != self.size_name:
            most_cases = ((problem.case_count, problem.official_limits[problem.case_count][1]),)
            steps.append(
                Step(self._families[:2], problem.size(self._top), self._top, most_cases, on_curve=False)
            )
        if programs := tuple(self._built.hand_written):
            steps.append(Step(programs))
        large = [each for each in problem.literals if not problem.fits_level(each.text, problem.brute_level)]
        return steps + [Step((LITERAL,), text=each.text) for each in large]

    def at(self, family: str, size: int) -> Step | None:
        problem = self._problem
        if family not in self._families:
            return None
        level = next(level for level in range(problem.levels) if problem.size(level) >= size)
        if level == 0 or problem.size(level) == size:
            return Step((family,), problem.size(level), level, self._one_case)
        below, above = (max(1, problem.size(each)) for each in (level - 1, level))
        share, lower = math.log(size / below) / math.log(above / below), problem.caps(level - 1)
        bounds = {
            name: min(cap, round(max(1, lower[name]) ** (1 - share) * cap**share))
            for name, cap in problem.caps(level).items()
        }
        return Step(
            (family,), size, level, tuple((bounds | {self.size_name: size} | dict(self._one_case)).items())
        )

    def within(self, bounds: Mapping[str, int]) -> Step:
        problem = self._problem
        binding = {
            name: most for name, most in bounds.items() if problem.level_within({name: most}) < self._top
        }
        size = binding.get(self.size_name, problem.size(self._top))
        grows_alone = {*binding, *problem.caps(self._top)} == {self.size_name}
        on_curve = grows_alone or not (binding or self._one_case)
        return Step(self._families, size, self._top, tuple(sorted(binding.items())), on_curve)

    def is_claimed(self, step: Step, solver: str) -> bool:
        own = dict(step.bounds)
        return step.level is None or all(
            own.get(name, math.inf) <= most or step.level <= self._problem.level_within({name: most})
            for name, most in self._built.bounds[solver].items()
        )

    def _can_generate(self, bounds: Bounds) -> bool:
        problem = self._problem
        try:
            family = next(name for name, each in problem.families.items() if each.kind == "generated")
            return problem.fits(problem.generate(family, 0, 0, bounds=dict(bounds)), dict(bounds))
        except (DuipaiError, StopIteration):
            return False

    def size_of(self, text: bytes) -> int:
        problem = self._problem
        return problem.size(next(level for level in range(problem.levels) if problem.fits_level(text, level)))


def steps_for(built: BuiltTarget, largest: int | None) -> Steps:
    if any(map(takes_size, built.target.generators)):
        if largest is None:
            raise DuipaiError(f"the generator takes {SIZE}, so pass --max-size with the largest valid size")
        return SizedSteps(built, largest)
    if largest is not None:
        raise DuipaiError(f'--max-size needs a generator that takes a size, as in --gen "gen.py {SIZE}"')
    if not built.generators:
        raise DuipaiError(f"{built.target.name} has no generator; pass --gen")
    return (
        DeclaredSteps(built, built.problem) if built.problem and not built.target.generators else Steps(built)
    )


def _ratio(smallest: int, largest: int) -> float:
    return max(LEAST_RATIO, math.pow(largest / max(1, smallest), 1 / (ABOUT_STEPS + 1)))
