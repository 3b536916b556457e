"""An input under one inferred reading. An edit is the new list of its cases."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property, partial
from itertools import combinations, islice
from typing import Self

from harness.edits.spans import Spans, count_of, take
from harness.edits.text.reading import TextReading
from harness.edits.text.selection import selections
from harness.edits.view import Column, Items, Wanted
from harness.inputs.infer.fields import FoundField, with_block
from harness.inputs.infer.layout import Axis, Case, Document
from harness.inputs.infer.profile import FieldKind, numbers
from harness.inputs.infer.tokens import Lines, Real, Row

Cases = list[Case]
LONGEST_BARE_AXIS = 1000  # an axis that counts no block may be 10^18 long; it is then lowered as a number
PLAIN_LETTERS = ("abc", "ABC", "01")


class TextView:
    def __init__(self, reading: TextReading, document: Document, rivals: Sequence[TextReading]) -> None:
        """`rivals` are the readings that may be the true one. Without a validator, edits must suit all."""
        self._reading, self._profile, self._rivals = reading, reading.profile, rivals
        self._cases, self._frame = document

    @classmethod
    def read(cls, reading: TextReading, rivals: Sequence[TextReading], text: bytes) -> Self | None:
        document = reading.parse(Lines(text))
        return cls(reading, document, rivals) if document else None

    def after(self, edit: Cases) -> "TextView":
        return TextView(self._reading, Document(edit, self._frame), self._rivals)

    def text(self, edit: Cases, wanted: Wanted) -> bytes | None:
        layout = self._profile.layout
        text = layout.assemble(list(map(layout.print_case, edit)), self._frame)
        if not wanted(text):
            return None
        if self._reading.validated:
            return text
        lines = Lines(text)
        return text if all(reading.allows(lines) for reading in self._rivals) else None

    def axes(self) -> Iterator[Items[Cases]]:
        profile, cases = self._profile, self._cases
        yield Items(len(cases), lambda spans: [take(cases, spans)])
        for index, case in enumerate(cases):
            # Later axes first: with the queries and edges gone, little refers to the earlier ones.
            for axis in reversed(profile.axes):
                if 0 < (size := axis.size(case)) <= max(LONGEST_BARE_AXIS, 2 * _cell_count(case)):
                    yield Items(size, partial(self._keeping, index, [axis]))
            # Two sizes that are equal may have to stay so, as the sides of a square do.
            for first, second in combinations(profile.layout.counts, 2):
                if first.size(case) == second.size(case) <= _cell_count(case):
                    yield Items(first.size(case), partial(self._keeping, index, [second, first]))
            for section, shape in enumerate(profile.layout.sections):
                if shape.is_ragged:
                    for row, cells in enumerate(case[section]):
                        yield Items(len(cells), partial(self._keeping_cells, index, section, row))
            for field in profile.fields(FieldKind.WORD):
                for position, word in enumerate(field.values(case)):
                    yield Items(len(str(word)), partial(self._keeping_letters, index, field, position))

    def _with_case(self, index: int, case: Case) -> Cases:
        return [*self._cases[:index], case, *self._cases[index + 1 :]]

    def _keeping(self, index: int, axes: list[Axis], spans: Spans) -> Iterator[Cases]:
        case = self._cases[index]
        if not (axes[0].stated or count_of(spans)):
            return  # an empty line would not show that it is a list
        for edited in selections(self._profile, case, axes[0], spans):
            if len(axes) == 1:
                yield self._with_case(index, edited)
            elif axes[1].size(edited) == axes[1].size(case):
                yield from islice(
                    self.after(self._with_case(index, edited))._keeping(index, axes[1:], spans), 2
                )

    def _keeping_cells(self, index: int, section: int, row: int, spans: Spans) -> Iterator[Cases]:
        """Shorten a row that states its own length, such as an adjacency list."""
        block = self._cases[index][section]
        if count_of(spans) or self._reading.validated or any([] in s[section] for s in self._profile.samples):
            rows = [*block[:row], take(block[row], spans), *block[row + 1 :]]
            yield self._with_case(index, with_block(self._cases[index], section, rows))

    def _keeping_letters(self, index: int, field: FoundField, position: int, spans: Spans) -> Iterator[Cases]:
        """Shorten a word, and its length where that comes just before it."""
        case, before = self._cases[index], field._replace(column=(field.column or 0) - 1)
        words = list(map(str, field.values(case)))
        if word := "".join(take(words[position], spans)):
            if before in self._profile.fields(FieldKind.INTEGER) and before.values(case) == list(
                map(len, words)
            ):
                case = before.with_value(case, position, len(word))
            yield self._with_case(index, field.with_value(case, position, word))

    @cached_property
    def _values(self) -> dict[FoundField, Row]:
        fields = self._profile.fields(FieldKind.INTEGER, FieldKind.REAL, FieldKind.CHARACTER, FieldKind.WORD)
        return {field: [value for case in self._cases for value in field.values(case)] for field in fields}

    @cached_property
    def _alphabet(self) -> str:
        facts = self._profile.facts
        shown = {letter for field in facts for letter in facts[field].alphabet}
        for field in self._profile.fields(FieldKind.CHARACTER, FieldKind.WORD):
            shown.update(*map(str, set(self._values[field])))
        if self._reading.validated:
            for letters, is_alike in zip(PLAIN_LETTERS, (str.islower, str.isupper, str.isdigit), strict=True):
                if any(map(is_alike, shown)):
                    shown.update(letters)
        return "".join(sorted(shown))

    def _places(self, field: FoundField) -> int:
        return max((value.places for value in self._values[field] if isinstance(value, Real)), default=0)

    @cached_property
    def columns(self) -> list[Column]:
        return [self._column(field) for field, values in self._values.items() if values]

    def _column(self, field: FoundField) -> Column:
        facts, values = self._profile.facts[field], self._values[field]
        is_grid = self._profile.layout.sections[field.section].is_grid
        width = max(map(len, self._cases[0][field.section]), default=0) if is_grid else 0
        if facts.kind in (FieldKind.CHARACTER, FieldKind.WORD):
            letters = list(map(self._alphabet.index, "".join(map(str, values))))
            return Column(field, letters, 0, len(self._alphabet) - 1, "letters", True, width)
        unit, high = 10 ** self._places(field), max(map(facts.ceiling, self._cases))
        low = min(facts.low, facts.base if facts.firm else 0) if self._reading.validated else facts.low
        high = max(high, 0) if self._reading.validated else high
        units = [int(value * unit) for value in numbers(values)]
        kind = facts.bounds if facts.firm else self._profile.is_scalar(field)
        return Column(field, units, int(low * unit), int(max(low, high) * unit), kind, False, width)

    def assigning(self, numbers: Mapping[Column, list[int]]) -> Cases:
        cases = self._cases
        for column, new in numbers.items():
            field = column.name
            supply = iter(self._as_values(field, new, column.is_symbol))
            cases = [field.replaced(case, list(islice(supply, len(field.values(case))))) for case in cases]
        return cases

    def _as_values(self, field: FoundField, units: list[int], is_symbol: bool) -> Row:
        if is_symbol:
            letters = (self._alphabet[number % len(self._alphabet)] for number in units)
            return ["".join(islice(letters, len(str(word)))) for word in self._values[field]]
        places = self._places(field)
        return [Real(Decimal(f"{number}E-{places}")) for number in units] if places else list(units)


def _cell_count(case: Case) -> int:
    return sum(sum(map(len, rows)) for rows in case)
