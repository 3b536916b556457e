"""Passes that make numbers smaller and letters plainer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice
from typing import Any

from harness.inputs.fields.arrays import Array, Table
from harness.inputs.fields.base import simplest
from harness.inputs.fields.graphs import Graph
from harness.inputs.fields.reals import Reals
from harness.inputs.fields.scalars import Choice, Integer
from harness.inputs.fields.text import Grid, Letters
from harness.inputs.fields.trees import Parents
from harness.inputs.record import Changes, Entry, Record, walk
from harness.shrinking.declared.deletion import axes, chunks

MOST_FOR_PAIRS = 14
Slot = tuple["Column", int]


def _numbers(entry: Entry) -> list[int] | None:
    """Any field's value as integers: a letter is its place in the alphabet, a real counts last decimals."""
    field, value = entry.field, entry.value
    if isinstance(field, Integer):
        return [value]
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
    if isinstance(field, Graph):
        weights = iter(numbers)
        return [(*edge[:2], *islice(weights, len(field.weights))) for edge in entry.value]
    if isinstance(field, Reals):
        reals = [number / 10**field.digits for number in numbers]
        return reals[0] if field.inline else reals
    items: Sequence[Any] = numbers
    if isinstance(field, Letters):
        items = "".join([field.alphabet[min(max(number, 0), len(field.alphabet) - 1)] for number in numbers])
    if isinstance(field, Table | Grid):
        width = int(field.sizes()[1])
        return [items[start : start + width] for start in range(0, len(items), width)]
    return items


def _floor(entry: Entry) -> int:
    field = entry.field
    if isinstance(field, Reals):
        return simplest(round(field.least * 10**field.digits), round(field.most * 10**field.digits))
    if isinstance(field, Letters):
        return 0
    return field.first if isinstance(field, Parents) else simplest(int(field.lo), int(field.hi))


class Column:
    """All the numbers that one name stands for, across rows and cases."""

    def __init__(self) -> None:
        self.numbers: list[int] = []
        self.floors: list[int] = []  # the simplest that each may be
        self.is_text = False
        self._spans: list[tuple[Entry, int, int]] = []

    def add(self, entry: Entry, numbers: list[int]) -> None:
        self._spans.append((entry, len(self.numbers), len(self.numbers) + len(numbers)))
        self.numbers += numbers
        self.floors += [_floor(entry)] * len(numbers)
        self.is_text = isinstance(entry.field, Letters)

    def replaced(self, numbers: list[int]) -> dict[Entry, Any]:
        return {
            entry: _value(entry, numbers[start:stop])
            for entry, start, stop in self._spans
            if numbers[start:stop] != self.numbers[start:stop]
        }


def columns(record: Record) -> list[Column]:
    """Sizes that deletion can lower are left out."""
    sizes = {axis.size for axis in axes(record) if axis.users}
    found: dict[str, Column] = defaultdict(Column)
    for entry in walk(record):
        if entry not in sizes and (numbers := _numbers(entry)):
            found[entry.field.name].add(entry, numbers)
    return list(found.values())


def longest_column(record: Record) -> int:
    return max((len(column.numbers) for column in columns(record)), default=0)


def _set(slots: Iterable[tuple[Slot, int]]) -> Changes:
    edited: dict[Column, list[int]] = {}
    for (column, at), number in slots:
        if column not in edited:
            edited[column] = column.numbers.copy()
        edited[column][at] = number
    return {
        entry: value
        for column, numbers in edited.items()
        for entry, value in column.replaced(numbers).items()
    }


def _lower_than(number: int, floor: int) -> Iterator[int]:
    """Values from `floor` towards `number`: the smallest few, round ones, then a binary search's."""
    sign, gap = (1 if number > floor else -1), abs(number - floor)
    steps = chain(
        range(min(gap, 8)),
        (10**power - abs(floor) for power in range(1, len(str(abs(number))))),
        (gap >> shift for shift in reversed(range(1, gap.bit_length()))),
        (gap - (gap >> shift) for shift in range(2, gap.bit_length())),
        (gap - 2, gap - 1),
    )
    yield from (floor + sign * step for step in dict.fromkeys(steps) if 0 <= step < gap)
    if number < 0:
        yield -number


def flatten_chunks(record: Record, parts: int) -> Iterator[Iterable[Changes]]:
    for column in columns(record):
        for chunk in chunks(len(column.numbers), parts):
            yield _flattened(column, chunk)


def _flattened(column: Column, chunk: range) -> Iterator[Changes]:
    yield _set(((column, at), column.floors[at]) for at in chunk)


def lower_columns(record: Record) -> Iterator[Iterable[Changes]]:
    """A whole column at once, in ways that keep order, differences, parities or ratios."""
    for column in columns(record):
        if len(column.numbers) > 1 and not column.is_text:
            yield map(column.replaced, _lowered_together(column.numbers, min(column.floors)))


def _lowered_together(numbers: list[int], floor: int) -> Iterator[list[int]]:
    rank = {number: floor + index for index, number in enumerate(sorted(set(numbers)))}
    yield [rank[number] for number in numbers]
    yield [floor + (number - floor) % 2 for number in numbers]
    least = min(numbers)
    for lower in _lower_than(least, floor):
        yield [number - least + lower for number in numbers]
    for divisor in (1000, 10, 2):
        yield [max(min(floor, number), number // divisor) for number in numbers]


def _slots(record: Record) -> Iterator[Slot]:
    return ((column, at) for column in columns(record) for at in range(len(column.numbers)))


def _lowered(slots: list[Slot]) -> Iterator[Changes]:
    column, at = slots[0]
    for lower in _lower_than(column.numbers[at], column.floors[at]):
        yield _set((slot, lower) for slot in slots)


def lower_each_value(record: Record) -> Iterator[Iterable[Changes]]:
    return (_lowered([slot]) for slot in _slots(record))


def lower_equal_values(record: Record) -> Iterator[Iterable[Changes]]:
    """Within a column, and then across columns."""
    equal: dict[object, list[Slot]] = defaultdict(list)
    for column, at in _slots(record):
        equal[column, column.numbers[at]].append((column, at))
        equal[column.is_text, column.numbers[at]].append((column, at))
    return (_lowered(slots) for slots in equal.values() if len(slots) > 1)


def lower_pairs(record: Record) -> Iterator[Iterable[Changes]]:
    """Two numbers at once, keeping their difference, their xor or their sum."""
    slots = [slot for slot in islice(_slots(record), 4 * MOST_FOR_PAIRS) if not slot[0].is_text]
    raised = [(column, at) for column, at in slots if column.numbers[at] != column.floors[at]]
    return (_lowered_pair(*pair) for pair in combinations(raised[:MOST_FOR_PAIRS], 2))


def _lowered_pair(first: Slot, second: Slot) -> Iterator[Changes]:
    (x, floor), y = (first[0].numbers[first[1]], first[0].floors[first[1]]), second[0].numbers[second[1]]
    if x > 0 and y > 0 and (shared := x & y):
        for bits in (shared, 1 << shared.bit_length() - 1):
            yield _set([(first, x ^ bits), (second, y ^ bits)])
    for lower in _lower_than(x, floor):
        yield _set([(first, lower), (second, y - x + lower)])
    yield _set([(first, floor), (second, y + x - floor)])


def change_choices(record: Record) -> Iterator[Iterable[Changes]]:
    """Another type of query, which may have fewer fields."""
    for entry in walk(record):
        if isinstance(entry.field, Choice):
            yield [{entry: option} for option in entry.field.options if option != entry.value]
