"""Shrinks any valid input of a declared problem: by its structure, and by searching again."""

from functools import partial

from harness.edits.declared.view import DeclaredView
from harness.edits.spans import singles
from harness.edits.view import Places
from harness.inputs.fields.scalars import CaseCount
from harness.inputs.fields.text import Grid
from harness.inputs.linked import origin_of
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
        exhaust([draft], [*FINE_PASSES, flatten_grids, repeat_a_case])
        if not (regenerator.among_small() or regenerator.with_a_size_lowered()):
            return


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


def repeat_a_case(view: DeclaredView) -> Places[Changes]:
    """State that one case leaves to the next often shows with the smaller of the two given twice."""
    for axis in view.sizes:
        if isinstance(axis.size.field, CaseCount) and axis.length == 2:
            for case in range(2):
                yield axis.keeping(singles([case, case]))
