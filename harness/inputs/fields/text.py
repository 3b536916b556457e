"""Characters from an alphabet: a word, a string of a given length, or a grid."""

import re
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from harness.inputs.faults import Rejected
from harness.inputs.fields.base import Choose, Field
from harness.inputs.fields.patterns import corridor, draw_letters
from harness.inputs.randomness import Randomness, capped
from harness.inputs.reader import LineReader
from harness.model.errors import DuipaiError

# For a letter, or several counted together: how many there are, or the numbers that there may be.
Counts = Mapping[str, int | Sequence[int]]

STRING_SHAPES = ("dense", "sparse", "equal", "periodic", "runs", "thue-morse")


def at_least(count: int) -> range:
    return range(count, sys.maxsize)


def at_most(count: int) -> range:
    return range(count + 1)


def _ascending(allowed: int | Sequence[int]) -> Sequence[int]:
    if isinstance(allowed, int):
        return (allowed,)
    return allowed if isinstance(allowed, range) else tuple(sorted(allowed))


def _in_words(allowed: Sequence[int]) -> str:
    if isinstance(allowed, range) and allowed.step == 1 and len(allowed) > 2:
        return f"at least {allowed[0]}" if allowed.stop == sys.maxsize else f"{allowed[0]} to {allowed[-1]}"
    return " or ".join(map(str, allowed[:8]))


class Letters(Field):
    """The cells of any text field, as one flat string. The first letter is the background."""

    def __init__(self, name: str, alphabet: str, counts: Counts | None) -> None:
        self.name = name
        self.counts = {letters: _ascending(allowed) for letters, allowed in (counts or {}).items()}
        self.alphabet = "".join(dict.fromkeys(chain(alphabet, *self.counts)))

    def shapes(self) -> tuple[str, ...]:
        return STRING_SHAPES

    def vet(self) -> None:
        super().vet()
        counted = "".join(self.counts)
        if self.alphabet.split() != [self.alphabet]:
            raise DuipaiError(f"the alphabet of {self.name} needs one or more letters and no white space")
        if span := re.search(r"[a-y]-[b-z]|[A-Y]-[B-Z]|[0-8]-[1-9]", self.alphabet):
            raise DuipaiError(
                f"the alphabet of {self.name} must list every letter, and {span[0]!r} is no range; "
                "if - is a letter, move it to the end"
            )
        if len(set(counted)) < len(counted) or not all(self.counts.values()):
            raise DuipaiError(f"the counts of {self.name} must name each letter once and allow some number")

    def _fault(self, cells: str) -> str | None:
        for letters, allowed in self.counts.items():
            if (found := sum(map(cells.count, letters))) not in allowed:
                return f"{self.name} has {found} of {letters!r}, but should have {_in_words(allowed)}"
        return None

    def _draw_cells(self, rand: Randomness, size: int) -> str:
        if not self.counts:
            return "".join(draw_letters(rand, self.alphabet, size))
        limited = "".join(letters for letters, allowed in self.counts.items() if not _is_open(allowed))
        free = [letter for letter in self.alphabet if letter not in limited]
        cells = draw_letters(rand, "".join(free) or self.alphabet, size)
        counts = self._draw_counts(rand, size, fill=not free)
        places = iter(rand.distinct(sum(counts.values()), 0, size - 1))
        for letters, count in counts.items():
            for index in rand.uniform(count, 0, len(letters) - 1):
                cells[next(places)] = letters[index]
        text = "".join(cells)
        if fault := self._fault(text):
            raise Rejected(fault)
        return text

    def _draw_counts(self, rand: Randomness, size: int, fill: bool) -> dict[str, int]:
        counts = {letters: allowed[0] for letters, allowed in self.counts.items()}
        spare = size - sum(counts.values())
        if spare < 0:
            raise Rejected(f"{self.name} has too few cells for the letters that it must hold")
        room = spare if fill else rand.between(0, spare // (4 if rand.shape == "sparse" else 1))
        for letters in rand.shuffled(list(counts)):
            allowed = self.counts[letters]
            if len(allowed) > 1 and (fill or not _is_open(allowed)):
                options = [count for count in allowed[: room + 1] if count - allowed[0] <= room]
                counts[letters] = options[-1 if fill else rand.between(0, len(options) - 1)]
                room -= counts[letters] - allowed[0]
        return counts

    def _pick_cells(self, choose: Choose, size: int) -> str:
        alphabet = self.alphabet
        if not self.counts:
            return "".join([alphabet[choose(len(alphabet))] for _ in range(size)])
        cells, rules = "", tuple(self.counts.items())
        for left in reversed(range(size)):
            options = _possible_next(alphabet, rules, "".join(sorted(cells)), left)
            if not options:
                raise Rejected(f"{self.name} has too few cells for the letters that it must hold")
            cells += options[choose(len(options))]
        if fault := self._fault(cells):
            raise Rejected(fault)
        return cells

    def _check_line(
        self, reader: LineReader, label: str, text: str, lengths: tuple[int, int], line: int
    ) -> None:
        lo, hi = lengths
        if not lo <= len(text) <= hi:
            wanted = lo if lo == hi else f"{lo} to {hi}"
            raise reader.error(f"{label} has {len(text)} characters, but should have {wanted}", line)
        if stray := text.lstrip(self.alphabet):
            at = len(text) - len(stray)
            raise reader.error(f"{label}[{at}] is {stray[0]!r}, but should be one of {self.alphabet!r}", line)

    def _check_counts(self, reader: LineReader, cells: str, line: int) -> None:
        if fault := self._fault(cells):
            raise reader.error(fault, line)


def _is_open(allowed: Sequence[int]) -> bool:
    """Whether any surplus of these letters is fine."""
    return isinstance(allowed, range) and allowed.step == 1 and allowed.stop == sys.maxsize


def _owed(allowed: Sequence[int], count: int) -> int:
    """How many more make `count` an allowed number; more than any text has, if none do."""
    if count in allowed:
        return 0
    return next((number - count for number in allowed if number > count), sys.maxsize)


@lru_cache(maxsize=4096)
def _possible_next(alphabet: str, rules: tuple[tuple[str, Sequence[int]], ...], cells: str, left: int) -> str:
    """The letters that may follow `cells`, so that `left` more can still meet the rules."""
    found = {letters: sum(map(cells.count, letters)) for letters, _ in rules}
    owed = {letters: _owed(allowed, found[letters]) for letters, allowed in rules}
    spare = left - sum(owed.values())
    options = alphabet if spare >= 0 else "".join(found)
    for letters, allowed in rules:
        if _owed(allowed, found[letters] + 1) - owed[letters] > spare:
            options = options.translate(dict.fromkeys(map(ord, letters)))
    return options


class Word(Letters):
    """A token whose length is not stated in the input. Its magnitude is its length."""

    inline = True
    measured = True

    def __init__(self, name: str, lo: int, hi: int, alphabet: str, brute: int | None) -> None:
        super().__init__(name, alphabet, None)
        self.lo, self.hi, self.brute = lo, hi, brute

    def vet(self) -> None:
        super().vet()
        if self.lo < 1:
            raise DuipaiError(f"{self.name} must have at least 1 character, or it could not be read back")

    def reach(self, value: str) -> tuple[int, int]:
        return len(value), len(value)

    def draw(self, rand: Randomness, cap: int | None) -> str:
        lo, hi = capped(self.name, self.lo, self.hi, cap)
        if self.name in rand.pinned:
            lo = hi
        elif self.name == rand.short:
            hi = min(hi, lo + 2)
        elif rand.slack is not None:
            lo = hi - int((hi - lo) * rand.slack)
        return self._draw_cells(rand, rand.between(lo, hi))

    def pick(self, choose: Choose, cap: int | None) -> str:
        lo, hi = capped(self.name, self.lo, self.hi, cap)
        return self._pick_cells(choose, lo + choose(hi - lo + 1))

    def placeholder(self) -> str:
        return self.alphabet[0] * self.lo

    def fit(self, value: str) -> str:
        return value[: self.hi]

    def read(self, reader: LineReader) -> str:
        (token,) = reader.take(self.name, 1)
        self._check_line(reader, self.name, token, (self.lo, self.hi), reader.line)
        return token

    def show(self, value: Any) -> str:
        return "".join(value)


class BigInteger(Word):
    """A word of digits with no leading zero."""

    def __init__(self, name: str, lo: int, hi: int, *, zero: bool, brute: int | None) -> None:
        super().__init__(name, lo, hi, "0123456789", brute)
        self.zero = zero

    def _starts_wrong(self, digits: str) -> bool:
        return digits.startswith("0") and not (self.zero and digits == "0")

    def _mended(self, digits: str) -> str:
        return "1" + digits[1:] if self._starts_wrong(digits) else digits

    def draw(self, rand: Randomness, cap: int | None) -> str:
        return self._mended(super().draw(rand, cap))

    def pick(self, choose: Choose, cap: int | None) -> str:
        return self._mended(super().pick(choose, cap))

    def placeholder(self) -> str:
        return self._mended(super().placeholder())

    def fit(self, value: str) -> str:
        return self._mended(super().fit(value))

    def read(self, reader: LineReader) -> str:
        digits = super().read(reader)
        if self._starts_wrong(digits):
            fault = "is 0, but should be at least 1" if digits == "0" else "should not start with 0"
            raise reader.error(f"{self.name} {fault}")
        return digits


class String(Letters):
    def __init__(self, name: str, length: int, alphabet: str, counts: Counts | None) -> None:
        super().__init__(name, alphabet, counts)
        self.length = length

    def sizes(self) -> tuple[int, ...]:
        return (self.length,)

    def draw(self, rand: Randomness, cap: int | None) -> str:
        return self._draw_cells(rand, int(self.length))

    def pick(self, choose: Choose, cap: int | None) -> str:
        return self._pick_cells(choose, self.length)

    def placeholder(self) -> str:
        return self.alphabet[0] * min(self.length, 1000)

    def fit(self, value: str) -> str:
        return value[: self.length].ljust(self.length, self.alphabet[0])

    def read(self, reader: LineReader) -> str:
        text = "".join(reader.take(self.name, 1 if self.length else 0))
        self._check_line(reader, self.name, text, (self.length, self.length), reader.line)
        self._check_counts(reader, text, reader.line)
        return text

    def show(self, value: Any) -> str:
        return "".join(value) + "\n"


class Grid(Letters):
    def __init__(self, name: str, height: int, width: int, alphabet: str, counts: Counts | None) -> None:
        super().__init__(name, alphabet, counts)
        self.height = height
        self.width = width

    def shapes(self) -> tuple[str, ...]:
        return ("dense", "sparse", "periodic", "winding")

    def sizes(self) -> tuple[int, ...]:
        return (self.height, self.width)

    def extents(self, value: Sequence[str]) -> tuple[int, ...]:
        return (len(value), len(value[0]) if value else self.width)

    def _rows(self, cells: str) -> list[str]:
        width = int(self.width)
        return [cells[row * width : (row + 1) * width] for row in range(self.height)]

    def draw(self, rand: Randomness, cap: int | None) -> list[str]:
        height, width = int(self.height), int(self.width)
        cells = self._draw_cells(rand, height * width)
        return self._rows(self._wound(rand, cells) if rand.shape == "winding" and cells else cells)

    def _wound(self, rand: Randomness, cells: str) -> str:
        """One corridor that turns at every wall. The counted letters of `cells` are spread along it."""
        counted = "".join(self.counts)
        free = [letter for letter in self.alphabet if letter not in counted]
        path = corridor(int(self.height), int(self.width), sideways=rand.random() < 0.5)
        kept = [letter for letter in cells if letter in counted]
        if len(free) < 2 or len(kept) > len(path):
            return cells
        # The first letter is meant to be the empty cell, but a declaration may well write "#.".
        floor, wall = (free[0], rand.rng.choice(free[1:])) if rand.random() < 0.75 else (free[1], free[0])
        wound = [wall] * len(cells)
        for place in path:
            wound[place] = floor
        for index, letter in enumerate(kept):
            wound[path[index * (len(path) - 1) // max(len(kept) - 1, 1)]] = letter
        return "".join(wound)

    def pick(self, choose: Choose, cap: int | None) -> list[str]:
        return self._rows(self._pick_cells(choose, self.height * self.width))

    def placeholder(self) -> list[str]:
        return [self.alphabet[0] * min(self.width, 100)] * min(self.height, 100)

    def fit(self, value: Sequence[str]) -> list[str]:
        return [row[: self.width] for row in value[: self.height]]

    def read(self, reader: LineReader) -> list[str]:
        rows, lines = reader.table(self.name, self.height, 1 if self.width else 0)
        for index, row in enumerate(rows):
            self._check_line(reader, f"{self.name}[{index}]", row, (self.width, self.width), lines[index])
        self._check_counts(reader, "".join(rows), lines[0] if lines else reader.line)
        return rows or [""] * self.height

    def show(self, value: Any) -> str:
        return "".join(["".join(row) + "\n" for row in value])
