"""The edits that make any view smaller: fewer items, lower numbers, an earlier order."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice
from typing import TypeVar

from harness.edits.spans import all_but, chunks, singles
from harness.edits.view import Column, Places, View

E = TypeVar("E")
Slot = tuple[Column, int]  # one number, by its position in a column

AXES_PER_PART = 4  # an input of many cases has many axes, and the inner ones must wait for the outer
SHORT = 14  # every pair of this many items or numbers is tried
SMALL_NUMBERS = 6


def drop_chunks(view: View[E], parts: int) -> Places[E]:
    for items in islice(view.axes(), AXES_PER_PART * parts):
        for chunk in chunks(items.length, parts):
            yield items.keeping(all_but([chunk], items.length))


def drop_alternate(view: View[E]) -> Places[E]:
    """Every second item, which keeps a proportion such as a majority."""
    for items in view.axes():
        for first in (0, 1):
            yield items.keeping(singles(range(first, items.length, 2)))


def drop_pairs(view: View[E]) -> Places[E]:
    """Two at once, which keeps a parity or a matching."""
    for items in view.axes():
        pairs: Iterable[tuple[int, int]] = combinations(range(items.length), 2)
        if items.length > SHORT:
            pairs = ((at, at + 1) for at in range(items.length - 1))
        for pair in pairs:
            yield items.keeping(all_but(singles(pair), items.length))


def swap_items(view: View[E]) -> Places[E]:
    """Indices follow the items, so on the vertices of a graph this is relabelling."""
    for items in view.axes():
        if items.length <= SHORT:
            for first, second in combinations(range(items.length), 2):
                order = list(range(items.length))
                order[first], order[second] = second, first
                yield items.keeping(singles(order))


def flatten_chunks(view: View[E], parts: int) -> Places[E]:
    """Make whole runs as simple as can be, which a large input cannot afford one by one."""
    for column in view.columns:
        for chunk in chunks(len(column.numbers), parts):
            yield _filled(view, column, chunk)


def _filled(view: View[E], column: Column, chunk: range) -> Iterator[E]:
    for fill in (column.simplest, column.simplest + 1):
        if not set(column.numbers[chunk.start : chunk.stop]) <= {column.simplest, fill}:
            yield _setting(view, (((column, at), fill) for at in chunk))


def lower_columns(view: View[E]) -> Places[E]:
    """Whole columns at once, in ways that keep order, parities, differences or ratios."""
    groups: dict[Hashable, list[Column]] = defaultdict(list)
    for column in view.columns:
        if not column.is_symbol:
            for key in ("all", ("kind", column.kind), column):
                groups[key].append(column)
    for group in dict.fromkeys(map(tuple, groups.values())):
        yield _mapped(view, group)


def _mapped(view: View[E], group: Sequence[Column]) -> Iterator[E]:
    shown = sorted({number for column in group for number in column.numbers})
    for images in _lower_images(shown, max(column.simplest for column in group)):
        if images != shown:
            image = dict(zip(shown, images, strict=True))
            yield view.assigning({column: [image[number] for number in column.numbers] for column in group})


def _lower_images(shown: list[int], simplest: int) -> Iterator[list[int]]:
    negatives = sum(number < simplest for number in shown)
    for first in (simplest, simplest - negatives, simplest - negatives + 1):
        yield list(range(first, first + len(shown)))
    yield [simplest + (number - simplest) % 2 for number in shown]
    for divisor in (1000, 10, 2):
        yield [max(min(simplest, number), number // divisor) for number in shown]
    for lower in lower_than(shown[0], simplest):
        yield [number - shown[0] + lower for number in shown]


def lower_than(number: int, simplest: int) -> Iterator[int]:
    """Numbers from `simplest` towards `number`: the smallest few, and then a bisection's.

    The bisection goes by bits, so after a success it first repeats what has been tried, at no cost.
    """
    sign, gap = (1 if number > simplest else -1), abs(number - simplest)
    bisection = ((gap >> bit << bit) - 2 + gap % 2 for bit in reversed(range(1, gap.bit_length())))
    steps = chain(range(SMALL_NUMBERS), (gap // 10, gap // 2), bisection, (gap - 1,))
    yield from (simplest + sign * step for step in dict.fromkeys(steps) if 0 <= step < gap)
    if number < 0:
        yield -number


def _slots(view: View[E]) -> Iterator[Slot]:
    """The numbers that could be simpler."""
    for column in view.columns:
        yield from ((column, at) for at, number in enumerate(column.numbers) if number != column.simplest)


def _setting(view: View[E], slots: Iterable[tuple[Slot, int]]) -> E:
    edited: dict[Column, list[int]] = {}
    for (column, at), number in slots:
        if column not in edited:
            edited[column] = column.numbers.copy()
        edited[column][at] = number
    return view.assigning(edited)


def _lowered(view: View[E], slots: Sequence[Slot]) -> Iterator[E]:
    """Lower the first number, and move the others by as much."""
    column, at = slots[0]
    for lower in lower_than(column.numbers[at], column.simplest):
        fall = column.numbers[at] - lower
        yield _setting(view, (((other, index), other.numbers[index] - fall) for other, index in slots))


def lower_each(view: View[E]) -> Places[E]:
    return (_lowered(view, [slot]) for slot in _slots(view))


def lower_equal(view: View[E]) -> Places[E]:
    """Within a column, within a kind, and everywhere."""
    equal: dict[Hashable, list[Slot]] = defaultdict(list)
    for column, at in _slots(view):
        for key in (column, ("kind", column.kind), column.is_symbol):
            equal[key, column.numbers[at]].append((column, at))
    return (_lowered(view, slots) for slots in dict.fromkeys(map(tuple, equal.values())) if len(slots) > 1)


def lower_pairs(view: View[E]) -> Places[E]:
    """Two numbers at once, keeping their difference, their sum or their xor."""
    slots = islice((slot for slot in _slots(view) if not slot[0].is_symbol), SHORT)
    return (_lowered_pair(view, *pair) for pair in combinations(slots, 2))


def _lowered_pair(view: View[E], first: Slot, second: Slot) -> Iterator[E]:
    yield from _lowered(view, [first, second])
    x, y, simplest = first[0].numbers[first[1]], second[0].numbers[second[1]], first[0].simplest
    yield _setting(view, [(first, simplest), (second, y + x - simplest)])
    if x > 0 and y > 0 and x & y:
        yield _setting(view, [(first, x & ~y), (second, y & ~x)])


def sort_columns(view: View[E]) -> Places[E]:
    return ([view.assigning({column: sorted(column.numbers)})] for column in view.columns)
