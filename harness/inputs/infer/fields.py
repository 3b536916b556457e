"""Fields: the groups of cells that mean the same thing, such as an array or one column of a table."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from harness.inputs.infer.layout import MOST_TAGS, Axis, Block, Case, Layout
from harness.inputs.infer.tokens import Row, Value

LARGEST_NUMERIC_TAG = 5


class FoundField(NamedTuple):
    section: int
    column: int | None = None  # None: every cell of the block
    tag: Value | None = None  # only the rows that open with this, such as one type of query

    @property
    def axis(self) -> Axis:
        """For a token of a header: the size that it would state."""
        return Axis(self.section, self.column or 0)

    def covers(self, row: Row) -> bool:
        return self.tag is None or (row[0] == self.tag and len(row) > (self.column or 0))

    def values(self, case: Case) -> Row:
        block, column = case[self.section], self.column
        if column is None:
            return block[0] if len(block) == 1 else list(chain.from_iterable(block))
        rows = block if self.tag is None else filter(self.covers, block)
        return [row[column] for row in rows]

    def replaced(self, case: Case, values: Row) -> Case:
        """The case with `values` in place of this field's."""
        block, column = case[self.section], self.column
        supply = iter(values)
        if column is None:
            rows = [values] if len(block) == 1 else [[next(supply) for _ in row] for row in block]
        else:
            rows = [
                [*row[:column], next(supply), *row[column + 1 :]] if self.covers(row) else row
                for row in block
            ]
        return with_block(case, self.section, rows)

    def mapped(self, case: Case, change: Callable[[Value], Value]) -> Case:
        return self.replaced(case, list(map(change, self.values(case))))

    def with_value(self, case: Case, position: int, value: Value) -> Case:
        values = self.values(case)
        return self.replaced(case, [*values[:position], value, *values[position + 1 :]])


def with_block(case: Case, section: int, block: Block) -> Case:
    return [*case[:section], block, *case[section + 1 :]]


def find_fields(layout: Layout, samples: Sequence[Case]) -> Iterator[tuple[FoundField, bool]]:
    """Each field, and whether it holds the tags of its table."""
    for index, section in enumerate(layout.sections):
        if section.is_list:
            yield FoundField(index), False
            continue
        rows = [row for case in samples for row in case[index]]
        if section.arity is None or _opens_with_tags(layout, index, rows):
            yield FoundField(index, 0), True
            for tag, arity in {row[0]: len(row) for row in rows}.items():
                yield from ((FoundField(index, column, tag), False) for column in range(1, arity))
        else:
            yield from ((FoundField(index, column), False) for column in range(section.arity))


def _opens_with_tags(layout: Layout, index: int, rows: Block) -> bool:
    section = layout.sections[index]
    if (
        section.height is None
        or section.height.offset
        or section.shares_lines
        or not rows
        or len(rows[0]) < 2
    ):
        return False
    tags = {row[0] for row in rows}
    if all(isinstance(tag, str) for tag in tags):
        return len(tags) <= min(MOST_TAGS, max(3, len(rows) // 2))
    if not all(isinstance(tag, int) and 0 <= tag <= LARGEST_NUMERIC_TAG for tag in tags):
        return False
    if len(rows[0]) % 2 == 0 and any(earlier.is_grid for earlier in layout.sections[:index]):
        return False  # pairs of coordinates
    follows_data = any(earlier.extents for earlier in layout.sections[:index])
    if follows_data and len(rows[0]) > 2 and len(tags) <= 2:
        return True
    # Otherwise small first tokens may be the vertices of a small graph, or the centre of a star.
    largest_vertex = LARGEST_NUMERIC_TAG if follows_data or len(tags) <= 2 else 2 * LARGEST_NUMERIC_TAG
    beyond = any(not isinstance(row[1], int) or row[1] > largest_vertex for row in rows)
    return beyond and len(tags) > 1 and len(rows) >= 3 * len(tags)
