"""Integers in bulk: a line of them, or a table with one row a line."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any

from harness.inputs.collisions import against_dict, against_unordered_map
from harness.inputs.faults import Rejected
from harness.inputs.fields.base import (
    Choose,
    Field,
    extremes,
    first_repeat,
    nth_simplest,
    read_integers,
    show_rows,
    simplest,
)
from harness.inputs.fields.patterns import winding_values
from harness.inputs.randomness import Randomness, capped
from harness.inputs.reader import LineReader

VALUE_SHAPES = ("dense", "sparse", "extreme", "special")
COLLIDING = {"anti-unordered-map": against_unordered_map, "anti-dict": against_dict}
LEAST_COLLIDING = 10**4  # fewer keys than this take no time, however they collide
Numbers = tuple[int, ...]


class Array(Field):
    measured = True

    def __init__(
        self,
        name: str,
        count: int,
        lo: int,
        hi: int,
        *,
        brute: int | None,
        distinct: bool = False,
        ordered: bool = False,
    ) -> None:
        self.name = name
        self.count = count
        self.lo = lo
        self.hi = hi
        self.brute = brute
        self.distinct = distinct
        self.ordered = ordered

    def shapes(self) -> tuple[str, ...]:
        is_permutation = self.distinct and self.hi - self.lo < self.count
        shapes: tuple[str, ...] = () if is_permutation else VALUE_SHAPES
        if not self.distinct:
            shapes += ("equal",)
        if not self.ordered:
            shapes += ("sorted", "reversed")
        if not (self.distinct or self.ordered):
            shapes += ("runs",)
            if min(self.count, self.hi - self.lo) >= LEAST_COLLIDING:
                shapes += tuple(COLLIDING)
        return shapes

    def sizes(self) -> tuple[int, ...]:
        return (self.count,)

    def reach(self, value: Sequence[int]) -> tuple[int, int] | None:
        return extremes(value)

    def _need_room(self, lo: int, hi: int) -> None:
        if self.count < 0 or (self.distinct and hi - lo + 1 < self.count):
            raise Rejected(f"{self.name} cannot have {self.count} different values from {lo} to {hi}")

    def draw(self, rand: Randomness, cap: int | None) -> list[int]:
        count = self.count
        if count <= 0:
            self._need_room(0, 0)
            return []
        if self.distinct:
            lo, hi = rand.window(self.name, self.lo, self.hi, cap, count + 1)
            self._need_room(lo, hi)
            values = rand.distinct(count, lo, hi)
        else:
            lo, hi = rand.window(self.name, self.lo, self.hi, cap)
            if rand.shape == "random" and not self.ordered:
                return rand.uniform(count, lo, hi)
            collide = COLLIDING.get(rand.shape)
            values = collide(int(count), int(lo), int(hi)) if collide else rand.values(count, lo, hi)
        return sorted(values) if self.ordered else rand.arranged(values)

    def pick(self, choose: Choose, cap: int | None) -> list[int]:
        lo, hi = capped(self.name, self.lo, self.hi, cap) if self.count else (0, 0)
        self._need_room(lo, hi)
        width = hi - lo + 1
        if not (self.ordered or self.distinct):
            return [nth_simplest(lo, hi, choose(width)) for _ in range(self.count)]
        picked: list[int] = []
        if self.ordered:
            gap = 1 if self.distinct else 0
            for left in reversed(range(self.count)):
                top = hi - left * gap
                picked.append(nth_simplest(lo, top, choose(top - lo + 1)))
                lo = picked[-1] + gap
            return picked
        for taken in range(self.count):
            index = choose(width - taken)
            for used in sorted(picked):
                if used <= index:
                    index += 1
            picked.append(index)
        return [nth_simplest(lo, hi, index) for index in picked]

    def placeholder(self) -> list[int]:
        return [self.lo] * min(self.count, 1000)

    def fit(self, value: Sequence[int]) -> list[int]:
        lo, hi = int(self.lo), int(self.hi)
        kept = [max(lo, min(hi, number)) for number in value[: self.count]]
        kept += [simplest(lo, hi)] * (self.count - len(kept))
        return sorted(kept) if self.ordered else kept

    def read(self, reader: LineReader) -> list[int]:
        name = self.name
        if self.count < 0:
            raise reader.error(f"{name} cannot have {self.count} values")
        tokens = reader.take(name, self.count)
        values = read_integers(reader, tokens, self.lo, self.hi, lambda i: (f"{name}[{i}]", reader.line))
        if self.ordered and values != sorted(values):
            at = next(i for i, (before, after) in enumerate(pairwise(values), 1) if after < before)
            raise reader.error(f"{name} should be sorted, but {name}[{at}] is less than {name}[{at - 1}]")
        if self.distinct and (repeat := first_repeat(values)) is not None:
            raise reader.error(f"{name}[{repeat}] repeats {values[repeat]}, but the values should differ")
        return values

    def show(self, value: Sequence[int]) -> str:
        text = ("%s " * len(value) % tuple(value))[:-1]  # a third faster than joining
        return text if self.inline else text + "\n"


class Table(Field):
    """`count` rows, each an array like `row`: points, intervals or a matrix."""

    measured = True

    def __init__(self, count: int, row: Array, *, distinct: bool = False) -> None:
        self.name, self.lo, self.hi, self.brute = row.name, row.lo, row.hi, row.brute
        self.count = count
        self.row = row
        self.distinct = distinct

    def shapes(self) -> tuple[str, ...]:
        shapes = (*VALUE_SHAPES, "sorted", "reversed")
        if self.distinct:
            return shapes
        is_wide = self.row.count > 4  # a matrix, and not a list of points
        return (*shapes, "equal", "winding") if is_wide else (*shapes, "equal")

    def sizes(self) -> tuple[int, ...]:
        return (self.count, self.row.count)

    def extents(self, value: Sequence[Numbers]) -> tuple[int, ...]:
        return (len(value), len(value[0]) if value else self.row.count)

    def reach(self, value: Sequence[Numbers]) -> tuple[int, int] | None:
        return extremes(list(chain.from_iterable(value)))

    def _draw_rows(self, rand: Randomness, count: int, lo: int, hi: int) -> list[Numbers]:
        width = self.row.count
        if rand.shape == "winding":
            numbers = winding_values(rand, (count, width), lo, hi)
        else:
            numbers = rand.values(count * width, lo, hi)
        rows = _chunks(numbers, count, width)
        if self.row.ordered:
            rows = [tuple(sorted(row)) for row in rows]
        return [row for row in rows if len(set(row)) == width] if self.row.distinct else rows

    def draw(self, rand: Randomness, cap: int | None) -> list[Numbers]:
        if not self.count:
            return []
        lo, hi = rand.window(self.name, self.lo, self.hi, cap)
        rows = self._draw_rows(rand, self.count, lo, hi)
        plain = Randomness(rand.rng)
        for _ in range(40):  # replace the rows that broke a rule, from a wider and wider range
            if self.distinct:
                rows = list(dict.fromkeys(rows))
            if len(rows) >= self.count:
                return rand.arranged(rows[: self.count])
            reach = hi - lo + 1
            lo, hi = capped(self.name, max(self.lo, lo - reach), min(self.hi, hi + reach), cap)
            rows += self._draw_rows(plain, self.count, lo, hi)
        raise Rejected(f"the limits of {self.name} leave no room for {self.count} different rows")

    def pick(self, choose: Choose, cap: int | None) -> list[Numbers]:
        rows: list[Numbers] = []
        for _ in range(self.count):
            row = tuple(self.row.pick(choose, cap))
            while self.distinct and row in rows:
                row = self._after(row, cap)
            rows.append(row)
        return rows

    def _after(self, row: Numbers, cap: int | None) -> Numbers:
        """The next row in dictionary order, so that equal choices still give different points."""
        lo, hi = capped(self.name, self.lo, self.hi, cap)
        for at in reversed(range(len(row))):
            if row[at] < hi:
                return (*row[:at], row[at] + 1, *[lo] * (len(row) - at - 1))
        raise Rejected(f"{self.name} has run out of different rows")

    def placeholder(self) -> list[Numbers]:
        return [tuple(self.row.placeholder())] * min(self.count, 1000)

    def fit(self, value: Sequence[Numbers]) -> list[Numbers]:
        return [tuple(self.row.fit(row)) for row in value[: self.count]]

    def read(self, reader: LineReader) -> list[Numbers]:
        name, width = self.name, self.row.count
        tokens, lines = reader.table(name, self.count, width)
        numbers = read_integers(
            reader,
            tokens,
            self.lo,
            self.hi,
            lambda i: (f"{name}[{i // width}][{i % width}]", lines[i // width]),
        )
        rows = _chunks(numbers, self.count, width)
        if self.row.ordered:
            for index, (left, right) in enumerate(rows):
                if left > right or (left == right and self.row.distinct):
                    raise reader.error(f"{name}[{index}] starts at {left} but ends at {right}", lines[index])
        if self.distinct and (repeat := first_repeat(rows)) is not None:
            raise reader.error(
                f"{name}[{repeat}] repeats an earlier row, but they should differ", lines[repeat]
            )
        return rows

    def show(self, value: Sequence[Numbers]) -> str:
        return show_rows(value)


def _chunks(numbers: list[int], count: int, width: int) -> list[Any]:
    return list(zip(*[iter(numbers)] * width, strict=True)) if width else [()] * count
