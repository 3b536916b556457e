"""Shrinks an input from its text alone, by inferring its layout and the rules that it follows."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from harness.edits.redraw import redrawn
from harness.edits.smaller import drop_chunks
from harness.edits.text.raw import RawView
from harness.edits.text.reading import readings_of
from harness.edits.text.view import Cases, TextView
from harness.inputs.infer.tokens import without_trailing_spaces
from harness.shrinking.last_table import cut_last_table
from harness.shrinking.loop import Shrink
from harness.shrinking.passes import FINE_PASSES, Draft, exhaust

MOST_BYTES_REDRAWN = 1500
REDRAWS = 2000
REDRAW_SECONDS = 1.5  # for slow programs, which cannot afford all the draws
REDRAWN_PARTS = 8


def shrink_text(shrink: Shrink, examples: Sequence[bytes], validated: bool) -> None:
    """Shrink an input of unknown format.

    `examples` are other valid inputs. Unless the candidates are `validated` by the oracle, they keep every
    property that the input and the examples share.
    """
    # A program may fail on the very spaces that end the lines, and then they have to stay.
    shrink.attempt([shrink.best], without_trailing_spaces)
    typical = cut_last_table(shrink) if validated else shrink.best
    readings = readings_of(typical, examples, validated, shrink.check_time)
    drafts = [Draft(shrink, partial(TextView.read, reading, readings)) for reading in readings]
    # A validator that reads tokens cannot tell when they move to another line, so where a layout explains
    # every length, it is not left behind.
    if validated and not (readings and all(axis.stated for axis in readings[0].profile.layout.counts)):
        drafts.append(Draft(shrink, partial(RawView, readings)))
    exhaust(drafts, FINE_PASSES)
    # Fresh values are likelier than smaller ones to break a rule that a single input does not show.
    if (validated or examples) and readings:
        while drafts[0].run(lambda view: iter([_redrawn(view, shrink.best)])):
            exhaust(drafts, FINE_PASSES)


def _redrawn(view: TextView, text: bytes) -> Iterator[Cases]:
    """Escape a local minimum: remove some items, and draw some of the remaining values afresh."""
    if len(text) > MOST_BYTES_REDRAWN:
        return
    random = Random(text)
    shorter = [view.after(edit) for edits in drop_chunks(view, REDRAWN_PARTS) for edit in edits if edit]
    shorter = [other for other in shorter if other.columns]
    before, deadline = {column.name: column for column in view.columns}, time.monotonic() + REDRAW_SECONDS
    for _ in range(REDRAWS):
        if not shorter or time.monotonic() > deadline:
            return
        other = random.choice(shorter)
        columns = random.sample(other.columns, random.randint(1, len(other.columns)))
        yield other.assigning({column: redrawn(column, before[column.name], random) for column in columns})
