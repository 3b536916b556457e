"""Escape a local minimum by searching again among inputs smaller than the best."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from harness.inputs.fields.scalars import CaseCount, Integer
from harness.inputs.problem import Problem
from harness.inputs.record import walk
from harness.model.errors import DuipaiError
from harness.shrinking.declared_deletion import axes
from harness.shrinking.loop import Shrink, sort_key

TINY_INPUTS = 2000
INPUTS_PER_ROUND = 400
BYTES_PER_ROUND = 1 << 18


def search_again(shrink: Shrink, problem: Problem) -> bool:
    """Try the tiny inputs, the families at the lower levels, then the families with one size pinned lower."""
    tiny = problem.tiny(TINY_INPUTS)
    known = [literal.text for literal in problem.literals] + (tiny.inputs if tiny else [])
    if shrink.attempt(sorted(known, key=sort_key), bytes):
        return True
    for level, bounds in _rounds(shrink.best, problem):
        if shrink.attempt(sorted(_generated(shrink, problem, level, bounds), key=sort_key), bytes):
            return True
    return False


def _rounds(best: bytes, problem: Problem) -> Iterator[tuple[int, Mapping[str, int]]]:
    record = problem.parse(best)
    one_case = {e.field.name: max(int(e.field.lo), 1) for e in walk(record) if isinstance(e.field, CaseCount)}
    own = next(level for level in range(problem.levels) if problem.fits_level(best, level))
    for level in range(min(own, problem.brute_level) + 1):
        yield level, one_case
    lowest: dict[str, int] = {}
    longest: dict[str, int] = {}
    for axis in axes(record):
        field = axis.size.field
        if type(field) is Integer and axis.length > field.lo:
            lowest[field.name] = int(field.lo)
            longest[field.name] = max(axis.length, longest.get(field.name, 0))
    for name, length in longest.items():
        for bound in sorted({lowest[name], max(lowest[name], length // 2), length - 1}):
            yield max(own, problem.brute_level), one_case | {name: bound}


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
