"""Chooses the readings of an input, and runs the passes under them from coarse to fine."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from harness.inputs.infer.inference import RIVAL_MARGIN, guess_layouts
from harness.inputs.infer.layout import Layout
from harness.inputs.infer.profile import Profile
from harness.inputs.infer.rules import learn_rules
from harness.inputs.infer.tokens import Lines, without_trailing_spaces
from harness.shrinking.loop import Shrink
from harness.shrinking.text import deletion, lowering, reordering
from harness.shrinking.text.draft import Draft, Pass, Reading
from harness.shrinking.text.resampling import resample
from harness.shrinking.text.unstructured import shrink_unstructured

DELETING: list[Pass] = [
    deletion.delete_cases,
    deletion.delete_items,
    deletion.delete_leaves,
    deletion.delete_along_equal_axes,
    deletion.delete_within_rows,
    deletion.shorten_words,
    deletion.delete_in_every_case,
]
SIMPLIFYING: list[Pass] = [
    deletion.delete_pairs,
    deletion.delete_and_raise,
    lowering.rank_values,
    lowering.flatten_fields,
    lowering.scale_down,
    lowering.lower_equal_values,
    lowering.lower_each,
    lowering.shift_together,
    lowering.move_between_values,
    lowering.simplify_reals,
    lowering.lower_letters,
    reordering.reorder_cases,
    reordering.reorder_items,
    reordering.turn_edges,
]

FIRST_EFFORT = 16
EFFORT_GROWTH = 8
SWEEP_BYTES = 1 << 18
MOST_READINGS = 3
MOST_EXAMPLES = 300
MOST_EXAMPLE_BYTES = 300_000


def shrink_text(shrink: Shrink, examples: Sequence[bytes], validated: bool) -> None:
    """Shrink an input of unknown format.

    `examples` are other valid inputs. Unless the candidates are `validated` by the oracle, they keep every
    property that the input and the examples share.
    """
    shown = [Lines(text) for text in _affordable(examples)]
    drafts = _Drafts(shrink, shown, validated)
    while True:
        effort = FIRST_EFFORT
        while True:
            _exhaust(drafts, effort)
            if effort >= len(shrink.best):
                break
            effort *= EFFORT_GROWTH
        # Fresh values are likelier than smaller ones to break a rule that a single input does not show.
        if not (validated or shown) or not any(map(resample, drafts.current(most=1))):
            return


def _exhaust(drafts: "_Drafts", effort: int) -> None:
    """Run the passes until none helps, going back to the cheapest after each gain."""
    shrink = drafts.shrink
    while True:
        before = shrink.best
        # Deleting gains the most, so on an input of modest size it may be finer than the rest.
        deleting_effort = max(effort, SWEEP_BYTES // (len(before) + 1))
        for passes, allowed in ((DELETING, deleting_effort), (SIMPLIFYING, effort)):
            for draft in drafts.current():
                for run in passes:
                    run(draft, allowed)
                if shrink.best is not before:
                    break
            if shrink.best is not before:
                break
        if shrink.best is before and drafts.validated:
            shrink_unstructured(shrink, effort)
        if shrink.best is before:
            return


def _affordable(examples: Sequence[bytes]) -> Iterator[bytes]:
    """The shortest examples, which say the most about lower limits."""
    room = MOST_EXAMPLE_BYTES
    for text in sorted(dict.fromkeys(examples), key=len)[:MOST_EXAMPLES]:
        room -= len(text)
        if room >= 0 and text.strip():
            yield text


class _Drafts:
    """The best input under each reading that still fits it."""

    def __init__(self, shrink: Shrink, examples: list[Lines], validated: bool) -> None:
        self.shrink = shrink
        self.validated = validated
        self._examples = examples
        # A program may fail on the very spaces that end the lines, and then they have to stay.
        self._padded = b" \n" in shrink.best and not shrink.attempt([shrink.best], without_trailing_spaces)
        self._text, self._lines = shrink.best, Lines(shrink.best)
        self._original = self._lines
        self._layouts = self._choose_layouts()
        self._readings: dict[Layout, Reading] = {}
        self._drafts: dict[Layout, Draft] = {}

    def current(self, most: int = MOST_READINGS) -> Iterator[Draft]:
        found = 0
        for layout in self._layouts:
            if found < most and (draft := self._draft(layout)):
                found += 1
                yield draft
        if not found and self.validated and self._original is not self._best_lines():
            # The input has left every reading behind, so they were wrong.
            self._original = self._best_lines()
            self._layouts, self._readings, self._drafts = self._choose_layouts(), {}, {}
            yield from self.current(most)

    def _choose_layouts(self) -> list[Layout]:
        guesses = guess_layouts(self._original, self._examples, self.shrink.check_time)
        if not self.validated:
            guesses = [
                guess
                for guess in guesses
                if guess.misfits == guesses[0].misfits and guess.cost <= guesses[0].cost + RIVAL_MARGIN
            ]
        return [replace(guess.layout, padded=self._padded) for guess in guesses[:MOST_READINGS]]

    def _best_lines(self) -> Lines:
        if self._text is not self.shrink.best:
            self._text, self._lines = self.shrink.best, Lines(self.shrink.best)
        return self._lines

    def _draft(self, layout: Layout) -> Draft | None:
        if layout not in self._drafts or self._drafts[layout].text is not self.shrink.best:
            # Checked first, as learning from a large original is wasted on a reading that no longer fits.
            if layout.parse(self._best_lines()) is None:
                return None
            if (document := self._reading(layout).parse(self._best_lines())) is None:
                return None
            others = [] if self.validated else [other for other in self._layouts if other != layout]
            rivals = list(map(self._reading, others))
            self._drafts[layout] = Draft(self.shrink, self._reading(layout), document, rivals, self.validated)
        return self._drafts[layout]

    def _reading(self, layout: Layout) -> Reading:
        if layout not in self._readings:
            documents = filter(None, map(layout.parse, [self._original, *self._examples]))
            profile = Profile(layout, [case for document in documents for case in document.cases])
            rules = [] if self.validated else learn_rules(profile, self.shrink.check_time)
            self._readings[layout] = Reading(profile, rules)
        return self._readings[layout]
