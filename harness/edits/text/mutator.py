"""Mutates inputs of unknown format."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random

from harness.edits.mutation import walk_from
from harness.edits.text.reading import readings_of
from harness.edits.text.view import TextView
from harness.edits.view import Column, Items, Wanted
from harness.inputs.infer.layout import Layout
from harness.inputs.infer.tokens import Lines, Real, encode, without_trailing_spaces

MOST_IN_A_HEADER = 3


class TextMutator:
    def __init__(self, examples: Sequence[bytes], validated: bool) -> None:
        """Unless a validator will filter them, mutants keep every property that the parent and the
        `examples` share. That makes them likely to be valid, not certain."""
        self._examples, self._validated = examples, validated

    def mutants(self, parent: bytes, random: Random) -> Iterator[bytes]:
        parent = b"".join(line.rstrip() + b"\n" for line in parent.rstrip().splitlines())
        readings = readings_of(parent, self._examples, self._validated, lambda: None)
        if readings and (self._validated or _explains_lengths(readings[0].profile.layout)):
            return walk_from(parent, partial(TextView.read, readings[0], readings), random)
        return walk_from(parent, partial(_ShapeView, validated=self._validated), random)


def _explains_lengths(layout: Layout) -> bool:
    """Nearly anything can be read as lists of unstated length, and then a count may have been overlooked."""
    return all(s.glued or s.prefixed or not s.width or s.width.axis.stated for s in layout.sections)


class _ShapeView:
    """An input that no layout explains. Its lines, tokens and words keep their lengths.

    A column holds the integers, or the characters, of all the lines that have one number of tokens.
    """

    def __init__(self, text: bytes, validated: bool) -> None:
        self._validated = validated
        self._cells: list[str] = []  # integers, characters, and the spaces between them
        places: dict[tuple[int, bool], list[int]] = defaultdict(list)
        for index, row in enumerate(Lines(text).rows):
            may_hold_counts = not validated and (index == 0 or len(row) <= MOST_IN_A_HEADER)
            for position, value in enumerate(row):
                is_text = isinstance(value, str)
                is_fixed = isinstance(value, Real) or (not is_text and (may_hold_counts or not position))
                for cell in str(value) if is_text else [str(value)]:
                    if not is_fixed:
                        places[len(row), is_text].append(len(self._cells))
                    self._cells.append(cell)
                self._cells.append(" ")
            self._cells.append("\n")
        self.columns = [self._column(cells, is_text) for (_, is_text), cells in places.items()]

    def _column(self, places: list[int], is_text: bool) -> Column:
        shown = [self._cells[at] for at in places]
        alphabet = sorted(set(shown)) if is_text else []
        numbers = list(map(alphabet.index, shown)) if is_text else list(map(int, shown))
        return Column((places, alphabet), numbers, min(numbers), max(numbers), is_text, is_text)

    def axes(self) -> Iterator[Items[bytes]]:
        return iter(())

    def assigning(self, numbers: Mapping[Column, list[int]]) -> bytes:
        cells = self._cells.copy()
        for column, new in numbers.items():
            places, alphabet = column.name
            for at, number in zip(places, new, strict=True):
                if column.is_symbol:
                    cells[at] = alphabet[number % len(alphabet)]
                elif self._validated or column.low <= number <= column.high:
                    cells[at] = str(number)
        return without_trailing_spaces(encode("".join(cells)))

    def text(self, edit: bytes, wanted: Wanted) -> bytes | None:
        return edit if wanted(edit) else None
