"""An input parsed by its declaration. An edit gives new values to some of its entries."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

from harness.edits.declared.axes import axes_of
from harness.edits.values import ValuesView
from harness.edits.view import Column, Items, Wanted
from harness.inputs.fields.arguments import Argument
from harness.inputs.fields.arrays import Array, Table
from harness.inputs.fields.base import Field
from harness.inputs.fields.graphs import Graph
from harness.inputs.fields.reals import Reals
from harness.inputs.fields.scalars import Choice, Integer
from harness.inputs.fields.text import Grid, Letters
from harness.inputs.fields.trees import Parents
from harness.inputs.problem import Problem
from harness.inputs.record import Changes, Entry, render, walk
from harness.model.errors import DuipaiError


class ColumnName(NamedTuple):
    field: str
    is_ends: bool = False  # of a graph's edges, rather than their weights


class DeclaredView:
    def __init__(self, problem: Problem, text: bytes, level: int | None = None) -> None:
        """Raises InvalidInput. With a `level`, edits must fit it."""
        self._problem = problem
        self._level = problem.levels - 1 if level is None else level
        self.record = problem.parse(text)
        self.sizes = axes_of(self.record)
        self._arguments = ValuesView(
            {e: (e.field.domain, e.value) for e in walk(self.record) if isinstance(e.field, Argument)}
        )

    def axes(self) -> Iterator[Items[Changes]]:
        yield from (Items(axis.length, axis.keeping) for axis in self.sizes)
        yield from self._arguments.axes()

    @cached_property
    def _named(self) -> dict[ColumnName, list[tuple[Entry, list[int]]]]:
        """Each name's entries, with their numbers. Sizes that change with their items are left out."""
        sizes = {axis.size for axis in self.sizes if axis.users}
        named: dict[ColumnName, list[tuple[Entry, list[int]]]] = defaultdict(list)
        for entry in walk(self.record):
            if entry not in sizes and (numbers := _numbers(entry)):
                named[ColumnName(entry.field.name)].append((entry, numbers))
            if isinstance(entry.field, Graph) and (ends := [end for edge in entry.value for end in edge[:2]]):
                named[ColumnName(entry.field.name, is_ends=True)].append((entry, ends))
        return named

    @cached_property
    def columns(self) -> list[Column]:
        columns = []
        for name, entries in self._named.items():
            field = entries[0][0].field
            lows, highs = zip(*(_limits(entry.field, name.is_ends) for entry, _ in entries), strict=True)
            numbers = list(chain.from_iterable(numbers for _, numbers in entries))
            is_symbol, high = name.is_ends or isinstance(field, Letters | Choice), max(highs)
            width = int(field.sizes()[1]) if isinstance(field, Table | Grid) else 0
            columns.append(Column(name, numbers, min(lows), high, (is_symbol, high), is_symbol, width))
        return columns + self._arguments.columns

    def assigning(self, numbers: Mapping[Column, list[int]]) -> Changes:
        changes = self._arguments.assigning(numbers)
        for column, new in numbers.items():
            if not isinstance(column.name, ColumnName):
                continue
            start, value_of = 0, _with_ends if column.name.is_ends else _value
            for entry, old in self._named[column.name]:
                if (part := new[start : start + len(old)]) != old:
                    changes[entry] = value_of(entry, part)
                start += len(old)
        return changes

    def text(self, edit: Changes, wanted: Wanted) -> bytes | None:
        """Where the edit alone does not do, what depends on it is cut or clamped."""
        return self._usable(render(self.record, edit), wanted) or self._usable(
            self._problem.refit(self.record, edit), wanted
        )

    def _usable(self, text: bytes | None, wanted: Wanted) -> bytes | None:
        if text is None or not wanted(text):
            return None
        try:
            return text if self._problem.fits_level(text, self._level) else None
        except DuipaiError:
            return None


def _numbers(entry: Entry) -> list[int] | None:
    """Any field's value as integers. A real counts its last decimals."""
    field, value = entry.field, entry.value
    if isinstance(field, Integer):
        return [value]
    if isinstance(field, Choice):
        return [field.options.index(value)]
    if isinstance(field, Array | Parents):
        return list(value)
    if isinstance(field, Table):
        return list(chain.from_iterable(value))
    if isinstance(field, Graph) and field.measured:
        return [weight for edge in value for weight in edge[2:]]
    if isinstance(field, Letters):
        return list(map(field.alphabet.index, "".join(value)))
    if isinstance(field, Reals):
        return [round(real * 10**field.digits) for real in ([value] if field.inline else value)]
    return None


def _value(entry: Entry, numbers: list[int]) -> Any:
    """The inverse of `_numbers`."""
    field = entry.field
    if isinstance(field, Integer):
        return numbers[0]
    if isinstance(field, Choice):
        return field.options[numbers[0] % len(field.options)]
    if isinstance(field, Graph):
        weights = iter(numbers)
        return [(*edge[:2], *islice(weights, len(field.weights))) for edge in entry.value]
    if isinstance(field, Reals):
        reals = [number / 10**field.digits for number in numbers]
        return reals[0] if field.inline else reals
    items: Sequence[Any] = numbers
    if isinstance(field, Letters):
        items = "".join([field.alphabet[number % len(field.alphabet)] for number in numbers])
    if isinstance(field, Table | Grid):
        width = int(field.sizes()[1])
        return [items[start : start + width] for start in range(0, len(items), width)]
    return items


def _with_ends(entry: Entry, ends: list[int]) -> Any:
    return [(*ends[2 * row : 2 * row + 2], *edge[2:]) for row, edge in enumerate(entry.value)]


def _limits(field: Field, is_ends: bool) -> tuple[int, int]:
    if isinstance(field, Reals):
        return round(field.least * 10**field.digits), round(field.most * 10**field.digits)
    if isinstance(field, Letters | Choice):
        return 0, len(field.alphabet if isinstance(field, Letters) else field.options) - 1
    if isinstance(field, Parents) or (isinstance(field, Graph) and is_ends):
        return field.first, field.first + int(field.n) - 1
    return int(field.lo), int(field.hi)
