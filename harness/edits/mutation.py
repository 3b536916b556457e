"""Mutation: the edits of shrinking, chosen at random and without the duty to get smaller."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import Any, Protocol, TypeVar

from harness.edits.redraw import nudged, redrawn
from harness.edits.spans import Spans, singles
from harness.edits.view import Column, PrintableView, View

E = TypeVar("E")

MOST_MISSES = 300  # in a row, before a parent counts as used up
MOST_AXES = 200
FREE_GROWTH = 200  # a mutant may have twice its parent's bytes, and this many more
ITEM_EDITS = 0.3  # the share of edits that change items rather than numbers
WALK_ON, WALK_BACK = 0.25, 0.1  # chances that the next edit starts from the last mutant, or the parent


class Mutator(Protocol):
    def mutants(self, parent: bytes, random: Random) -> Iterator[bytes]:
        """Distinct inputs near `parent`, the same for the same seed. Ends when new ones get rare."""


def walk_from(
    parent: bytes, read: Callable[[bytes], PrintableView[Any] | None], random: Random
) -> Iterator[bytes]:
    """Mutants that are one edit from `parent`, or a few. `read` gives None for an input to be left out."""
    view = origin = read(parent)
    seen, misses = {hash(parent)}, 0

    def wanted(text: bytes) -> bool:
        return hash(text) not in seen and len(text) <= 2 * len(parent) + FREE_GROWTH

    while view is not None and misses < MOST_MISSES:
        texts = (view.text(edit, wanted) for edit in islice(_random_edits(view, random), 3))
        mutant = next(filter(None, texts), None)
        misses += 1
        if mutant is not None:
            seen.add(hash(mutant))
            misses = 0
            yield mutant
        chance = random.random()
        if chance < WALK_BACK:
            view = origin
        elif chance < WALK_BACK + WALK_ON and mutant is not None:
            view = read(mutant) or origin


def _random_edits(view: View[E], random: Random) -> Iterator[E]:
    """One edit, in each way that the view can make it."""
    if random.random() < ITEM_EDITS or not view.columns:
        if axes := [items for items in islice(view.axes(), MOST_AXES) if items.length]:
            items = random.choice(axes)
            yield from items.keeping(_rearranged(items.length, random))
        return
    column = random.choice(view.columns)
    style = random.random()
    if style < 0.3:
        numbers = nudged(column, random)
    elif style < 0.4:
        numbers = redrawn(column, column, random)
    elif style < 0.5:
        numbers = _borrowed(column, random.choice(view.columns), random)
    else:
        numbers = _shifted(column, random)
    yield view.assigning({column: numbers})


def _run(length: int, random: Random) -> range:
    """One item, all of them, or any run."""
    start, style = random.randrange(length), random.randrange(4)
    if style == 0:
        return range(length)
    return range(start, start + 1 if style == 1 else random.randint(start + 1, length))


def _rearranged(length: int, random: Random) -> Spans:
    """Drop, repeat, move or reverse a run, or swap two items."""
    run, style = _run(length, random), random.randrange(6)
    before, after = range(run.start), range(run.stop, length)
    if style == 0:
        return [before, after]
    if style in (1, 2):
        return [before, run, run, after]
    if style == 3:
        return [before, after, run]
    if style == 4:
        return [before, *singles(reversed(run)), after]
    order, first, second = list(range(length)), run.start, random.randrange(length)
    order[first], order[second] = second, first
    return singles(order)


def _borrowed(column: Column, source: Column, random: Random) -> list[int]:
    """One number becomes, to within one, the sum of a run elsewhere: a limit that is just met."""
    numbers = column.numbers.copy()
    total = sum(source.numbers[at] for at in _run(len(source.numbers), random))
    numbers[random.randrange(len(numbers))] = total + random.choice((-1, 0, 0, 1))
    return numbers


def _shifted(column: Column, random: Random) -> list[int]:
    """Add to a run, or to a row, column or block of a grid; or rotate it by a step in some direction."""
    numbers, width = column.numbers.copy(), min(column.width, len(column.numbers)) or len(column.numbers)
    rows, cells = _run(len(numbers) // width, random), _run(width, random)
    down, right, added = 0, 0, 0
    style, step = random.randrange(4), random.choice((-1, 1))
    if style == 0 and len(cells) > 1:
        right = step
    elif style == 1 and len(rows) > 1:
        down = step
    else:
        added = step * random.choice((1, 1, 1, 2, random.randint(1, 1 + max(map(abs, numbers)))))
    for y, row in enumerate(rows):
        for x, cell in enumerate(cells):
            source = rows[(y - down) % len(rows)] * width + cells[(x - right) % len(cells)]
            numbers[row * width + cell] = column.numbers[source] + added
    return numbers
