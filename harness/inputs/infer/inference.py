"""Finds the layouts that explain an input, simplest first.

A best-first search extends a layout one section at a time along the first case. A section costs less the
more usual it is and the more it explains, so counts that match are preferred to lengths taken as given.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from harness.inputs.infer.layout import (
    UNSTATED_HEIGHT,
    UNSTATED_WIDTH,
    WIDEST_RECORD,
    Axis,
    Case,
    Document,
    Extent,
    Layout,
    Repeat,
    Section,
    read_block,
)
from harness.inputs.infer.tokens import Lines

MOST_SECTIONS = 14
MOST_STEPS = 1500
QUICK_STEPS = 200
# The search may read a short input any number of times, and a long one this often.
MOST_READS = 20
FREE_LINES = 1_000_000
MOST_LAYOUTS = 12
# A layout this close in cost to the best one may be the true one.
RIVAL_MARGIN = 0.45
# While the search has been quick, it goes on to this far above the best cost.
COST_WINDOW = 3.0
# Examples can show a section that is empty or of length one in the input itself.
EXAMPLES_SEARCHED = 3
ROWS_INSPECTED = 50
MOST_BESIDE = 2  # columns on either side of a counted list

REPEAT_COSTS = {Repeat.ONCE: 0.0, Repeat.COUNTED: 1.2, Repeat.TO_A_MARK: 2.0, Repeat.TO_THE_END: 3.2}
# (offset, scale) of a length, and its cost.
LENGTH_COSTS = {(0, 1): 0.0, (-1, 1): 0.7, (1, 1): 1.5, (0, 2): 1.5}
MIXTURE_COST = 8.0
# Lines up to the end of the input, with no count in them, fit nearly anything and are rare in statements.
ENDLESS_COST = 5.0


class Guess(NamedTuple):
    misfits: int  # examples that the layout cannot parse
    cost: float
    layout: Layout


def guess_layouts(lines: Lines, examples: Sequence[Lines], check_time: Callable[[], None]) -> list[Guess]:
    """The layouts that fit the input, by how many of the examples they fit and then by cost."""
    guesses: dict[Layout, Guess] = {}
    for source in (lines, *examples[-EXAMPLES_SEARCHED:]):
        for layout, cost in _search(source, check_time):
            if layout not in guesses and (source is lines or layout.parse(lines)):
                guesses[layout] = Guess(sum(layout.parse(other) is None for other in examples), cost, layout)
        if any(guess.misfits == 0 for guess in guesses.values()):
            break
    return sorted(guesses.values(), key=lambda guess: guess[:2])


def shared_layouts(lines: Lines, others: Sequence[Lines]) -> list[tuple[Layout, float]]:
    """The layouts that fit several samples, with their costs. Dead ends show early, so it looks further."""
    return list(_search(lines, lambda: None, others, ENDLESS_COST))


def _search(
    lines: Lines, check_time: Callable[[], None], others: Sequence[Lines] = (), endless_cost: float = 0.0
) -> Iterator[tuple[Layout, float]]:
    if not lines:
        return
    ties = count()
    heap: list[tuple[float, int, Layout, Case, int]] = []
    for repeat, cost in REPEAT_COSTS.items():
        opening = lines.rows[0] if repeat is Repeat.COUNTED else []
        if repeat is not Repeat.COUNTED or (0 < len(opening) <= 3 and isinstance(opening[0], int)):
            cost += 2.0 * len(opening[1:])
            heapq.heappush(heap, (cost, next(ties), Layout((), repeat), [], 1 if opening else 0))
    least, found, lines_read = float("inf"), 0, 0
    for step in range(MOST_STEPS):
        check_time()
        window = COST_WINDOW if step < QUICK_STEPS else RIVAL_MARGIN
        if not heap or heap[0][0] > least + window or found == MOST_LAYOUTS:
            return
        if lines_read > FREE_LINES + (0 if found else MOST_READS * len(lines)):
            return
        cost, _, layout, case, at = heapq.heappop(heap)
        if not all(_opens_with(layout, other) for other in others):
            continue
        is_whole = layout.sections and layout.sections[-1].stop is None
        may_end = is_whole and (layout.repeat is not Repeat.ONCE or at >= len(lines))
        document = layout.parse(lines) if may_end else None
        documents = list(filter(None, [document, *map(layout.parse, others)])) if document else []
        recurs = layout.repeat is not Repeat.TO_THE_END or any(len(each.cases) > 1 for each in documents)
        if document and recurs and len(documents) > len(others):
            total = cost + MIXTURE_COST * _mixes_words_and_numbers(layout, document)
            if layout.repeat is Repeat.TO_THE_END and not any(axis.stated for axis in layout.counts):
                total += endless_cost
            yield layout, total
            least, found = min(least, total), found + 1
        if len(case) == MOST_SECTIONS:
            continue
        for section, price in _next_sections(layout, case, lines, at):
            if (block := read_block(section, case, lines, at)) is not None:
                longer = Layout((*layout.sections, section), layout.repeat)
                end = at + section.lines_ended(block)
                heapq.heappush(heap, (cost + price, next(ties), longer, [*case, block], end))
                lines_read += len(block)


def _opens_with(layout: Layout, lines: Lines) -> bool:
    """Whether the sections so far fit the start of an input."""
    case, at = Case(), 1 if layout.repeat is Repeat.COUNTED else 0
    for section in layout.sections:
        if (block := read_block(section, case, lines, at)) is None:
            return False
        case.append(block)
        at += section.lines_ended(block)
    return True


def _mixes_words_and_numbers(layout: Layout, document: Document) -> bool:
    """A number among words, in the same place, is likely a count that the layout overlooks."""
    kinds: dict[tuple[int, int], set[bool]] = {}
    for case in document.cases[:ROWS_INSPECTED]:
        for index, section in enumerate(layout.sections):
            for row in case[index][:ROWS_INSPECTED] if section.arity or section.glued else ():
                cells = ["".join(map(str, row[:ROWS_INSPECTED]))] if section.glued else row
                for column, cell in enumerate(cells):
                    if str(cell).isalpha() or str(cell).isdigit():
                        kinds.setdefault((index, column), set()).add(str(cell).isalpha())
    return any(len(seen) > 1 for seen in kinds.values())


def _next_sections(layout: Layout, case: Case, lines: Lines, at: int) -> Iterator[tuple[Section, float]]:
    if layout.sections and layout.sections[-1].stop is not None:
        yield from ((section, 0.0) for section in _beside(layout.sections[-1]))
        return
    extents = list(_extents(layout, case))
    for extent, cost in extents:
        if extent.length(case) == 0 and not any(extent in section.extents for section in layout.sections):
            yield Section(width=extent), 1.0 + cost
            yield from ((Section(height=extent, arity=arity), 1.5 + cost) for arity in (2, 3, 1))
    if at >= len(lines):
        return
    row, here = lines.rows[at], len(case)
    word = str(row[0]) if len(row) == 1 else ""
    is_text = bool(word) and isinstance(row[0], str)
    # Any 1 in a header matches a line of one word, which is more likely a string than a list.
    doubt = 2.5 if is_text else 0.0
    across = [(e, False, cost + doubt) for e, cost in extents if row and e.length(case) == len(row)]
    # A short number that happens to have n digits is seldom a string.
    doubt = 0.0 if is_text else -0.5 if len(word) > 9 else 0.4 if set(word) <= set("01") else 2.5
    across += [(e, True, cost + doubt) for e, cost in extents if word and e.length(case) == len(word)]
    own_width = Extent(Axis(here, UNSTATED_WIDTH))

    if len(row) <= WIDEST_RECORD:
        yield Section(arity=len(row)), 1.0 + len(row) + (4.5 if is_text else 0.0)
    for width, glued, cost in across:
        section = Section(width=width, glued=glued)
        # Parallel arrays are common enough to rival a second count of the same size.
        discount = 0.6 if layout.sections[-1] == section else 0.0
        yield section, 1.0 + cost - discount
    if is_text or (len(word) > 3 and set(word) <= set("01")):
        yield Section(width=own_width, glued=True), 2.5 if is_text or len(word) > 10 else 4.0
    if len(row) > 1:
        # As the whole of each case, such lines could equally be the adjacency lists of one graph.
        yield Section(width=own_width, prefixed=True), 5.0 if len(row) <= 3 else 2.0 if case else 3.0
        yield Section(width=own_width), 7.0

    heights = [(e, cost) for e, cost in extents if e.axis.stated and 0 < e.length(case) <= len(lines) - at]
    if layout.repeat is Repeat.ONCE and len(lines) - at > 1:
        heights.append((Extent(Axis(here, UNSTATED_HEIGHT)), 6.0))
    for height, cost in heights if row else ():
        yield Section(height, arity=len(row)), 1.3 + cost + 0.1 * len(row) + (1.0 if is_text else 0.0)
        yield Section(height, prefixed=True), 2.4 + cost
        yield Section(height), 4.2 + cost
        if height.axis.stated and len(set(lines.widths[at : at + height.length(case)])) > 1:
            # Rows with columns before or after a counted list.
            for columns in range(1, MOST_BESIDE + 1):
                yield Section(height, arity=columns, stop=columns), 4.8 + cost
                yield Section(height, prefixed=True, stop=-columns), 4.8 + cost
        for width, glued, more in across:
            is_square = width.axis == height.axis
            if is_square:
                more += 0.7 if len(case[height.axis.section][0]) > 1 else 0.0
            elif width.axis > height.axis:
                more = max(0.0, more - 0.2)
            section = Section(height, width, glued=glued)
            more -= 0.9 if layout.sections[-1] == section else 0.0
            yield section, 1.2 + cost + more + (0.5 if 1 < len(row) < 4 else 0)


def _beside(left: Section) -> Iterator[Section]:
    """What may go on where a section leaves its lines open."""
    assert left.stop
    if left.prefixed:
        yield Section(left.height, arity=-left.stop, start=left.stop)
    else:
        for stop in (None, *range(-MOST_BESIDE, 0)):
            yield Section(left.height, prefixed=True, start=left.stop, stop=stop)


def _extents(layout: Layout, case: Case) -> Iterator[tuple[Extent, float]]:
    """The lengths that the case has stated so far. Counts are usually used in the order of their header."""
    unused = 0
    for index in reversed(range(len(case))):
        section = layout.sections[index]
        if section.glued and section.width == Extent(Axis(index, UNSTATED_WIDTH)):
            yield section.width, 1.0
        for column, value in enumerate(case[index][0] if section.is_header else ()):
            if isinstance(value, int) and value >= 0:
                axis = Axis(index, column)
                if axis not in layout.counts:
                    cost = 0.2 * unused + (0.7 if any(axis < used for used in layout.counts) else 0.0)
                    unused += 1
                else:
                    cost = 0.8
                for (offset, scale), more in LENGTH_COSTS.items():
                    # Among tiny numbers, some n + 1 or 2n matches nearly any length.
                    if value > 1 or (offset <= 0 and scale == 1):
                        yield Extent(axis, offset, scale), cost + more
