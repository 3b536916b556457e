"""Shrinks any valid input of a declared problem: the shared passes, and those that need a declaration."""

from functools import partial

from harness.edits.declared.axes import in_order
from harness.edits.declared.view import DeclaredView
from harness.edits.view import Places
from harness.inputs.fields.arrays import Array
from harness.inputs.fields.graphs import Graph
from harness.inputs.fields.text import Grid, String
from harness.inputs.linked import Linked, origin_of
from harness.inputs.problem import Problem
from harness.inputs.record import Changes, walk
from harness.model.errors import InvalidInput
from harness.shrinking.declared.regenerate import Regenerator
from harness.shrinking.loop import Shrink
from harness.shrinking.passes import FINE_PASSES, Draft, exhaust


def shrink_declared(shrink: Shrink, problem: Problem) -> None:
    """Offer `shrink` valid inputs only. Does nothing if its best input breaks the format."""
    regenerator = Regenerator(shrink, problem)
    try:
        # The brute force may be unable to judge anything near a large input, so look for a small one first.
        if not problem.fits_level(shrink.best, problem.brute_level):
            regenerator.among_small()
    except InvalidInput:
        return
    draft = Draft(shrink, partial(DeclaredView, problem))
    while True:
        exhaust([draft], [shorten_products, *FINE_PASSES, flatten_grids, sort_edges])
        if not (regenerator.among_small() or regenerator.with_a_size_lowered()):
            return


def shorten_products(view: DeclaredView) -> Places[Changes]:
    """Lower the n behind a length such as n * n, keeping the part from the first unusual element on."""
    for entry in walk(view.record):
        if isinstance(entry.field, Array | String):
            (size,), items = entry.field.sizes(), entry.value
            if isinstance(size, Linked) and not size.scale and items:
                start = next((at for at, item in enumerate(items) if item != items[0]), 0)
                for origin in size.origins:
                    lower = sorted({origin.value // 2, origin.value - 1})
                    yield [{origin: value, entry: items[at:]} for value in lower for at in (0, start)]


def flatten_grids(view: DeclaredView) -> Places[Changes]:
    """Lay a grid out as one row, along its rows or its columns, with or without turning at the ends."""
    for entry in walk(view.record):
        if isinstance(entry.field, Grid) and len(entry.value) > 1:
            height, width = map(origin_of, entry.field.sizes())
            if height and width and height is not width:
                for lines in (entry.value, list(map("".join, zip(*entry.value, strict=True)))):
                    winding = [line[:: -1 if at % 2 else 1] for at, line in enumerate(lines)]
                    rows = ["".join(lines), "".join(winding)]
                    yield [{height: 1, width: len(row), entry: [row]} for row in rows]


def sort_edges(view: DeclaredView) -> Places[Changes]:
    for entry in walk(view.record):
        if isinstance(entry.field, Graph):
            yield [{entry: in_order(entry.field, entry.value)}]
