"""Example inputs, and the layouts that fit all of them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile
from operator import itemgetter

from harness.inputs.infer.inference import shared_layouts
from harness.inputs.infer.layout import (
    UNSTATED_HEIGHT,
    UNSTATED_WIDTH,
    Axis,
    Case,
    Document,
    Extent,
    Layout,
    Repeat,
    Section,
)
from harness.inputs.infer.tokens import Lines, Row

LONGEST_EXAMPLE = 100_000
SAMPLE_BYTES = 100_000
OUTPUT_BYTES = 20_000
MOST_OUTPUTS = 100
SEARCHED = 2
# A grid or a matrix whose size the statement fixes.
BOARD = Section(Extent(Axis(0, UNSTATED_HEIGHT)), Extent(Axis(0, UNSTATED_WIDTH)))
BOARD_COST = 10.5


class Example:
    def __init__(self, text: bytes, is_sample: bool = False) -> None:
        self.text = text.removeprefix(b"\xef\xbb\xbf")
        self.is_sample = is_sample

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text.lstrip())

    @cached_property
    def filled_lines(self) -> Lines:
        if all(self.lines.rows):
            return self.lines
        return Lines(b"\n".join(line for line in self.text.split(b"\n") if line.strip()))

    def parse(self, layout: Layout) -> Document | None:
        """A blank line may be an empty list, or mean nothing."""
        return layout.parse(self.filled_lines) or layout.parse(self.lines)


def read_examples(samples: Sequence[bytes], outputs: Sequence[bytes]) -> list[Example]:
    others = [text for text in outputs[:MOST_OUTPUTS] if text not in samples]
    return [
        *(Example(text, is_sample=True) for text in affordable(samples, SAMPLE_BYTES)),
        *(Example(text) for text in affordable(others, OUTPUT_BYTES)),
    ]


def affordable(texts: Iterable[bytes], room: int) -> list[bytes]:
    """The first different texts, until they fill the room. Blank and very long ones are left out."""
    kept = []
    for text in dict.fromkeys(texts):
        if room > 0 and text.strip() and len(text) <= LONGEST_EXAMPLE:
            room -= len(text)
            kept.append(text)
    return kept


def fitting_layouts(examples: Sequence[Example]) -> list[tuple[Layout, float]]:
    """With the cost of each, cheapest first."""
    if not examples:
        return []
    # The longest examples have the fewest lengths that match by chance.
    longest = sorted(examples[:20], key=lambda example: -sum(example.lines.widths))
    compared = longest[:2] + longest[2:][-2:]
    costs: dict[Layout, float] = {}
    for lead in longest[:SEARCHED]:
        filled = (lead.filled_lines, *(other.filled_lines for other in compared if other is not lead))
        as_given = (lead.lines, *(other.lines for other in compared if other is not lead))
        for first, *others in dict.fromkeys([filled, as_given]):
            for layout, cost in shared_layouts(first, others):
                costs.setdefault(layout, cost)
    has_text = any(isinstance(cell, str) for row in longest[0].lines.rows for cell in row)
    costs[Layout((BOARD._replace(glued=has_text),), Repeat.ONCE)] = BOARD_COST
    ranked = []
    for layout, cost in costs.items():
        documents = list(takewhile(bool, (example.parse(layout) for example in examples)))
        if len(documents) == len(examples):
            ranked.append((layout, cost + _oddness(layout, list(filter(None, documents)))))
    return sorted(ranked, key=itemgetter(1))


def _oddness(layout: Layout, documents: list[Document]) -> float:
    """What tells against a layout when all the examples are seen together."""
    cases = [case for document in documents for case in document.cases]
    cost = 0.0
    is_steady = len(documents) > 1 and len({len(document.cases) for document in documents}) == 1
    if layout.repeat is Repeat.TO_THE_END and is_steady:
        cost += 10.0
    if layout.repeat is Repeat.COUNTED and len(layout.sections) == 1 and layout.sections[0].glued:
        cost += 1.5 if len(documents) > 1 else 0.0  # a list of words; problems with cases have one sample
    for axis in (axis for axis in layout.counts if axis.stated):
        sizes = {axis.size(case) for case in cases}
        # Tiny counts match many lengths, so one that never varies may count nothing.
        if len(cases) > 1 and len(sizes) == 1 and sizes != {1}:
            cost += 1.2
        if _overlooks_one_row(layout, axis, cases) or _overlooks_twin(layout, axis, cases):
            cost += 1.0
    return cost


def _overlooks_one_row(layout: Layout, axis: Axis, cases: list[Case]) -> bool:
    """`1 m` before m characters, in every case, is a grid of one row."""
    before = Axis(axis.section, axis.column - 1)
    if not before.stated or before in layout.counts or len(cases) < 2:
        return False
    is_string = Section(width=Extent(axis), glued=True) in layout.sections
    return is_string and all(before.size(case) == 1 for case in cases)


def _overlooks_twin(layout: Layout, axis: Axis, cases: list[Case]) -> bool:
    """With `n m` equal in every case, m is the one that counts pairs of numbers up to n."""
    after = Axis(axis.section, axis.column + 1)
    if len(cases) < 2 or after in layout.counts or after.column >= len(cases[0][axis.section][0]):
        return False
    tables = [
        at
        for at, section in enumerate(layout.sections)
        if section.height == Extent(axis) and section.arity in (2, 3)
    ]
    return bool(tables) and all(
        after.size(case) == axis.size(case)
        and all(_are_indices(row[:2], axis.size(case)) for row in case[tables[0]])
        for case in cases
    )


def _are_indices(values: Row, size: int) -> bool:
    return all(isinstance(value, int) and 0 <= value <= size for value in values)
