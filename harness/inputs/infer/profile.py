"""What sample cases show about each field: its range, its alphabet, and the axis that it indexes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import prod

from harness.inputs.graph_checks import Edges, pointers_reach_a_root
from harness.inputs.infer.fields import FoundField, find_fields
from harness.inputs.infer.layout import Axis, Case, Layout
from harness.inputs.infer.tokens import Number, Real, Row

# A pattern that this many samples share is taken to be no accident.
MANY_SAMPLES = 8
# A range is taken to be 1..n if uniform draws from 1..n would stay inside it this often.
PLAUSIBLE = 0.01
# A generator that starts above this size does so by choice, not because the problem demands it.
LARGEST_FLOOR = 10


class FieldKind(Enum):
    COUNT = auto()  # changes only with the blocks that it counts
    TAG = auto()
    INTEGER = auto()
    REAL = auto()
    CHARACTER = auto()
    WORD = auto()


@dataclass(frozen=True)
class FieldFacts:
    kind: FieldKind
    low: Number = 0
    high: Number = 0
    alphabet: str = ""
    # The values never exceed the product of these sizes. With one axis, they may be indices into it.
    bounds: tuple[Axis, ...] = ()
    base: int = 1  # the index of the first item; smaller values stand for "none"
    firm: bool = False  # surely indices, rather than values that may only be small

    def ceiling(self, case: Case) -> Number:
        if not self.bounds:
            return self.high
        return prod(axis.size(case) for axis in self.bounds) - 1 + self.base


class Profile:
    def __init__(self, layout: Layout, samples: Sequence[Case]) -> None:
        self.layout = layout
        self.samples = samples
        self.facts: dict[FoundField, FieldFacts] = {}
        for field, is_tag in find_fields(layout, samples):
            values = [value for case in samples for value in field.values(case)]
            self.facts[field] = FieldFacts(FieldKind.TAG) if is_tag else self._describe(field, values)
        whole = self.fields(FieldKind.INTEGER)
        for field in whole:
            if not self.is_scalar(field):
                self._find_target(field)
        # Axes that count no block, such as the vertices of an edge list, but that fields index.
        self.axes = sorted({*layout.counts, *(axis for f in self.facts.values() for axis in f.bounds)})
        for field in filter(self.is_scalar, whole):
            self._bound_parameter(field)
        self._find_bases()

    def fields(self, *kinds: FieldKind) -> list[FoundField]:
        return [field for field, facts in self.facts.items() if facts.kind in kinds]

    def fits(self, case: Case) -> bool:
        """Whether the fields of numbers still hold numbers, after edits made under another reading."""
        return all(
            set(map(type, field.values(case))) <= ({int, Real} if facts.kind is FieldKind.REAL else {int})
            for field, facts in self.facts.items()
            if facts.kind in (FieldKind.COUNT, FieldKind.INTEGER, FieldKind.REAL)
        )

    def is_scalar(self, field: FoundField) -> bool:
        return self.layout.sections[field.section].is_header

    def is_along(self, field: FoundField, axis: Axis) -> bool:
        return any(extent.axis == axis for extent in self.layout.sections[field.section].extents)

    def references(self, axis: Axis) -> list[FoundField]:
        return [field for field, facts in self.facts.items() if facts.bounds == (axis,)]

    def edge_lists(self, axis: Axis) -> list[tuple[FoundField, FoundField]]:
        """Pairs of columns that index the axis: the ends of edges, or of ranges."""
        columns: dict[object, list[FoundField]] = {}
        for field in self.references(axis):
            if self.facts[field].firm and field.column is not None:
                columns.setdefault((field.section, field.tag), []).append(field)
        return [(pair[0], pair[1]) for pair in columns.values() if len(pair) == 2]

    def pointers(self, field: FoundField, case: Case) -> list[int]:
        """For a field with one index per item of its own axis: each item's target from 0, or below 0."""
        facts = self.facts[field]
        targets = [value - facts.base for value in integers(field.values(case))]
        return [-1] * (facts.bounds[0].size(case) - len(targets)) + targets

    def is_pointer(self, field: FoundField) -> bool:
        facts, section = self.facts[field], self.layout.sections[field.section]
        if len(facts.bounds) != 1 or len(section.extents) != 1 or field.tag is not None:
            return False
        axis, offset, scale = section.extents[0]
        is_edge_end = any(field in pair for pair in self.edge_lists(axis))
        one_per_item = offset <= 0 and scale == 1 and not section.is_ragged
        return axis == facts.bounds[0] and one_per_item and not is_edge_end

    def floor(self, axis: Axis) -> int:
        """The least size to try when nothing can say whether a smaller one is allowed."""
        in_grid = any(s.is_grid and axis in (e.axis for e in s.extents) for s in self.layout.sections)
        is_main = axis == self.axes[0] and (axis.stated or len(self.axes) == 1)
        return self._least([axis.size(case) for case in self.samples], 2 if in_grid or is_main else 1)

    def _least(self, shown: list[int], usual: int) -> int:
        """Many problems need two items, few need more, and a generator shows it by stopping there."""
        least = min(shown)
        expected_below = (least - usual) * len(shown) / (max(shown) - least + 1)
        stops_there = least <= usual + 1 or (least <= LARGEST_FLOOR and expected_below > 5)
        if len(shown) >= MANY_SAMPLES and stops_there:
            return least
        return min(least, usual)

    def _describe(self, field: FoundField, values: Row) -> FieldFacts:
        if self.is_scalar(field) and field.axis in self.layout.counts:
            return FieldFacts(FieldKind.COUNT)
        types = set(map(type, values))
        glued = self.layout.sections[field.section].glued
        if glued or str in types or _are_bit_strings(values):
            alphabet = "".join(sorted(set("".join(map(str, set(values))))))
            return FieldFacts(FieldKind.CHARACTER if glued else FieldKind.WORD, alphabet=alphabet)
        shown = numbers(values) or [0]
        return FieldFacts(FieldKind.REAL if Real in types else FieldKind.INTEGER, min(shown), max(shown))

    def _find_target(self, field: FoundField) -> None:
        facts, section = self.facts[field], self.layout.sections[field.section]
        shown = [(case, values) for case in self.samples if (values := integers(field.values(case)))]
        if facts.low < -1 or not shown:
            return
        tops = [(case, max(values)) for case, values in shown]
        scalars = [f.axis for f in self.fields(FieldKind.INTEGER) if self.is_scalar(f)]
        everything = sorted({*self.layout.counts, *scalars})
        axes = [
            axis
            for axis in everything
            if axis.section <= field.section and all(top <= axis.size(case) for case, top in tops)
        ]
        others = [axis for axis in axes if not self.is_along(field, axis)]
        spanned = [axis for axis in axes if _spans(axis, shown)]
        siblings = [f for f in self.facts if (f.section, f.tag) == (field.section, field.tag)]
        # Two ends of an edge or a range, or two corners in a grid; any further columns are likely weights.
        room = 4 if any(earlier.is_grid for earlier in self.layout.sections[: field.section]) else 2
        has_room = not section.is_list and sum(self.facts[f].firm for f in siblings) < room

        firm: list[Axis] = []
        if len(section.extents) == 1 and section.extents[0].axis in axes:
            own = section.extents[0]
            if (own.offset == -1 and (has_room or section.is_list)) or (section.is_ragged and spanned):
                firm = [own.axis]
            elif (section.is_list or section.arity == 1) and all(_is_forest(values) for _, values in shown):
                firm = [own.axis] if facts.high > 1 else []
        if not firm and (has_room or section.is_ragged):
            likely = [axis for axis in others if axis in spanned or axis == everything[0]]
            firm = sorted(likely, key=lambda axis: axis not in spanned)
        targets = firm or sorted(spanned, key=lambda axis: axis not in others)
        if not targets:
            return
        target = self._grid_side(field, targets[0], axes)
        low = facts.low
        if firm or target in others:
            often_seen = low <= 3 and sum(values.count(int(low)) for _, values in shown) > 3
            low = low if often_seen else min(low, 1)
        self.facts[field] = replace(facts, low=low, bounds=(target,), firm=bool(firm))

    def _grid_side(self, field: FoundField, target: Axis, allowed: list[Axis]) -> Axis:
        """Coordinates come as a row and then a column, which ranges alone may not tell apart."""
        for section in self.layout.sections[: field.section]:
            sides = [extent.axis for extent in section.extents]
            if section.is_grid and target in sides and field.column is not None:
                side = sides[(field.column - (field.tag is not None)) % 2]
                return side if side in allowed else target
        return target

    def _bound_parameter(self, field: FoundField) -> None:
        """A size may fall below what was shown, and so must a parameter that never exceeds one."""
        facts, axis = self.facts[field], field.axis
        if axis in self.axes:
            self.facts[field] = replace(facts, low=self.floor(axis))
            return
        choices: list[tuple[Axis, ...]] = [(other,) for other in self.axes]
        if len(self.axes) > 1:
            choices.append((self.axes[0], self.axes[1]))
        shown = [axis.size(case) for case in self.samples]
        for bounds in choices if facts.low >= 0 else ():
            bounded = replace(facts, bounds=bounds, low=self._least(shown, 2))
            if all(value <= bounded.ceiling(case) for value, case in zip(shown, self.samples, strict=True)):
                self.facts[field] = bounded
                return

    def _find_bases(self) -> None:
        for axis in self.axes:
            fields = [field for field in self.references(axis) if not self.is_scalar(field)]
            firm = [field for field in fields if self.facts[field].firm]
            for group in [firm, *([field] for field in fields if field not in firm)]:
                shown = [(case, field.values(case)) for field in group for case in self.samples]
                if any(0 in values for _, values in shown) and not any(
                    axis.size(case) in values for case, values in shown
                ):
                    for field in group:
                        self.facts[field] = replace(self.facts[field], base=0)


def edges_of(profile: Profile, case: Case, ends: tuple[FoundField, FoundField]) -> Edges:
    base = profile.facts[ends[0]].base
    tails, heads = (integers(field.values(case)) for field in ends)
    return [(tail - base, head - base) for tail, head in zip(tails, heads, strict=False)]


def integers(values: Row) -> list[int]:
    return [value for value in values if isinstance(value, int)]


def numbers(values: Row) -> list[Number]:
    return [value for value in values if not isinstance(value, str)]


def _are_bit_strings(values: Row) -> bool:
    only_bits = all(isinstance(value, int) and not str(value).strip("01") for value in values)
    return only_bits and any(str(value).count("1") > 2 for value in values)


def _is_forest(parents: list[int]) -> bool:
    return min(parents) <= 0 and pointers_reach_a_root([parent - 1 for parent in parents])


def _spans(axis: Axis, shown: list[tuple[Case, list[int]]]) -> bool:
    """Whether in some sample the values reach about as far towards 1 and the size as indices would."""
    for case, values in shown:
        size = max(1, axis.size(case))
        shares = (max(0, max(values)) / size, min(1.0, 1 - (min(values) - 1) / size))
        if all(share >= 0.75 or share ** len(values) > PLAUSIBLE for share in shares):
            return True
    return False
