"""Escape a local minimum by searching again among inputs smaller than the best."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

from harness.edits.declared.axes import axes_of
from harness.inputs.fields.scalars import CaseCount, Integer
from harness.inputs.problem import Problem
from harness.inputs.record import Record, walk
from harness.model.errors import DuipaiError
from harness.shrinking.loop import Shrink, sort_key

TINY_INPUTS = 2000
INPUTS_PER_ROUND = 400
BYTES_PER_ROUND = 1 << 18

Round = tuple[int, Mapping[str, int]]  # a level, and bounds


class Regenerator:
    """Each round of random inputs is tried once: it holds nothing new for a later, smaller best."""

    def __init__(self, shrink: Shrink, problem: Problem) -> None:
        self._shrink = shrink
        self._problem = problem
        self._spent: list[Round] = []

    @cached_property
    def _known(self) -> list[bytes]:
        tiny = self._problem.tiny(TINY_INPUTS)
        return sorted(
            [case.text for case in self._problem.literals] + (tiny.inputs if tiny else []), key=sort_key
        )

    def among_small(self) -> bool:
        """The tiny inputs, then the families at each level that the brute force takes."""
        if self._shrink.attempt(self._known, bytes):
            return True
        one_case = _one_case(self._problem.parse(self._shrink.best))
        levels = range(min(self._own_level(), self._problem.brute_level) + 1)
        return any(self._try(level, one_case) for level in levels)

    def with_a_size_lowered(self) -> bool:
        """The families with one length pinned below the best input's, and the others free."""
        record = self._problem.parse(self._shrink.best)
        level, one_case = max(self._own_level(), self._problem.brute_level), _one_case(record)
        return any(self._try(level, one_case | {name: bound}) for name, bound in _lower_sizes(record))

    def _own_level(self) -> int:
        problem = self._problem
        return next(level for level in range(problem.levels) if problem.fits_level(self._shrink.best, level))

    def _try(self, level: int, bounds: Mapping[str, int]) -> bool:
        if (level, bounds) in self._spent:
            return False
        # An input of the same length would be a gain too small to start over for.
        keys = map(sort_key, _generated(self._shrink, self._problem, level, bounds))
        shorter = sorted(key for key in keys if key[:2] < self._shrink.key[:2])
        self._spent.append((level, bounds))  # smallest first, so a success also uses the round up
        return self._shrink.attempt(shorter, lambda key: key[2]) is not None


def _one_case(record: Record) -> dict[str, int]:
    return {e.field.name: max(int(e.field.lo), 1) for e in walk(record) if isinstance(e.field, CaseCount)}


def _lower_sizes(record: Record) -> list[tuple[str, int]]:
    ranges: dict[str, tuple[int, int]] = {}
    for axis in sorted(axes_of(record), key=lambda axis: axis.length):
        field = axis.size.field
        if type(field) is Integer and axis.length > field.lo:
            ranges[field.name] = int(field.lo), axis.length
    return [
        (name, bound)
        for name, (lowest, length) in ranges.items()
        for bound in sorted({lowest, max(lowest, length // 2), length - 1})
    ]


def _generated(shrink: Shrink, problem: Problem, level: int, bounds: Mapping[str, int]) -> set[bytes]:
    mix = [
        name
        for name, family in problem.families.items()
        if family.kind == "generated"
        for _ in range(family.weight)
    ]
    found: set[bytes] = set()
    made = 0
    with suppress(DuipaiError):  # the bounds may leave no valid input
        for seed in range(INPUTS_PER_ROUND if mix else 0):
            shrink.check_time()
            found.add(text := problem.generate(mix[seed % len(mix)], seed, level, bounds=bounds))
            made += len(text)
            if made > BYTES_PER_ROUND:
                break
    return found
