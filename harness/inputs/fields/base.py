"""What every kind of field can do, and the two that only give structure."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from harness.inputs.randomness import Randomness
from harness.inputs.reader import LineReader, quoted
from harness.model.errors import DuipaiError

# Given k, one of 0..k-1. Lower answers make simpler values.
Choose = Callable[[int], int]

MOST_BITS = 14_000  # Python refuses to print integers of more than 4,300 digits


class Field:
    """One call of the vocabulary, with the limits that held at that call.

    A `cap` lowers the magnitude of the field's numbers, below what `lo` and `hi` allow.
    """

    name = ""
    inline = False  # shares a line with its neighbours
    measured = False  # has a magnitude that bounds such as "a <= 5" apply to
    is_length = False  # that magnitude is a length which the input does not state
    enumerable = True
    lo = 0
    hi = 0
    brute: int | None = None

    def shapes(self) -> tuple[str, ...]:
        """The built-in families that mean something for this field."""
        return ()

    def sizes(self) -> tuple[int, ...]:
        """The declared extent along each axis."""
        return ()

    def extents(self, value: Any) -> tuple[int, ...]:
        """The actual extent of `value` along each axis."""
        return (len(value),) if self.sizes() else ()

    def reach(self, value: Any) -> tuple[int, int] | None:
        """The least and greatest of the numbers in `value` that `lo` and `hi` limit, if it has any."""
        return None

    def magnitude(self, value: Any) -> int:
        least, greatest = self.reach(value) or (0, 0)
        return max(greatest, -least)

    def vet(self) -> None:
        """Raise if the declaration's arguments make no sense."""
        for number in (self.lo, self.hi, self.brute or 0, *self.sizes()):
            if not isinstance(number, int):
                raise not_an_integer(f"the limits and sizes of {self.name}", number)
        if max(self.hi, -self.lo).bit_length() > MOST_BITS:
            raise DuipaiError(f"{self.name} is too long for an integer; declare it with big_integer")

    def draw(self, rand: Randomness, cap: int | None) -> Any:
        """A random valid value, or Rejected."""

    def pick(self, choose: Choose, cap: int | None) -> Any:
        """A valid value, or Rejected. Every valid value results from some run of choices."""

    def placeholder(self) -> Any:
        """A cheap value of the right type, to let a declaration run on when the value is not kept."""
        return []

    def fit(self, value: Any) -> Any:
        """`value` cut or clamped towards these limits. It may still be invalid."""
        return value

    def read(self, reader: LineReader) -> Any:
        """The next value in the text, or InvalidInput."""

    def show(self, value: Any) -> str:
        """The text of `value`; unless the field is inline, whole lines."""
        return ""


class FixedLine(Field):
    """A line that never varies. With no text, only a line break."""

    def __init__(self, text: str = "") -> None:
        self.text = text

    def read(self, reader: LineReader) -> None:
        wanted = self.text.split()
        if reader.take(f"the line {self.text!r}", len(wanted)) != wanted:
            raise reader.error(f"the line should be {self.text!r}")

    def show(self, value: Any) -> str:
        return self.text and self.text + "\n"


class FixedToken(Field):
    """Words that never vary, on a line with other values."""

    inline = True

    def __init__(self, text: str) -> None:
        self.text = text

    def read(self, reader: LineReader) -> None:
        for wanted in self.text.split():
            (found,) = reader.take(repr(wanted), 1)
            if found != wanted:
                raise reader.error(f"{quoted(found)} stands where {wanted!r} should")

    def show(self, value: Any) -> str:
        return self.text


class FieldGroup(Field):
    """Rows or cases: the body of a loop, `count` times."""

    def __init__(self, name: str, count: int, total: Mapping[str, int] | None, *, is_cases: bool) -> None:
        self.name = name
        self.count = count
        self.total = total or {}
        self.is_cases = is_cases

    def sizes(self) -> tuple[int, ...]:
        return (self.count,)

    def vet(self) -> None:
        super().vet()
        if not (isinstance(self.total, Mapping) and all(isinstance(key, str) for key in self.total)):
            raise DuipaiError(f'a total is written like {{"n": 10**5}}, not {self.total!r}')
        for most in self.total.values():
            if not isinstance(most, int):
                raise not_an_integer("totals", most)


@cache
def factors_of(key: str) -> tuple[str, ...]:
    """The fields that a total such as "n*m" multiplies."""
    return tuple(name.strip() for name in key.split("*"))


def not_an_integer(what: str, number: object) -> DuipaiError:
    hint = " (write 10**9, not 1e9, and // for /)" if isinstance(number, float) else ""
    return DuipaiError(f"{what} must be integers, not {number!r}{hint}")


def simplest(lo: int, hi: int) -> int:
    return lo if lo > 0 else min(hi, 0)


def nth_simplest(lo: int, hi: int, index: int) -> int:
    """Order lo..hi by magnitude: 0, 1, -1, 2, -2 and so on."""
    if lo >= 0:
        return lo + index
    if hi <= 0:
        return hi - index
    both_signs = min(hi, -lo)
    if index <= 2 * both_signs:
        return (index + 1) // 2 if index % 2 else -(index // 2)
    return index - both_signs if hi > -lo else both_signs - index


def extremes(numbers: Sequence[int]) -> tuple[int, int] | None:
    return (min(numbers), max(numbers)) if numbers else None


def integer_fault(token: str, lo: int, hi: int) -> str | None:
    try:
        value = int(token)
    except ValueError:
        return f"is {quoted(token)}, not an integer"
    if str(value) != token:
        return f"is {quoted(token)}, which should be written {value}"
    if value < lo:
        return f"is {value}, but should be at least {lo}"
    return f"is {value}, but should be at most {hi}" if value > hi else None


def read_integers(
    reader: LineReader, tokens: list[str], lo: int, hi: int, place: Callable[[int], tuple[str, int]]
) -> list[int]:
    """Convert tokens in bulk; `place` gives the label and the line of the one at an index."""
    try:
        values = list(map(int, tokens))
        if not values or (lo <= min(values) and max(values) <= hi and list(map(str, values)) == tokens):
            return values
    except ValueError:
        pass
    index, fault = next((i, f) for i, token in enumerate(tokens) if (f := integer_fault(token, lo, hi)))
    label, line = place(index)
    raise reader.error(f"{label} {fault}", line)


def first_repeat(items: Sequence[Any]) -> int | None:
    if len(set(items)) == len(items):
        return None
    first: dict[Any, int] = {}
    return next(index for index, item in enumerate(items) if first.setdefault(item, index) != index)


def show_rows(rows: Sequence[Sequence[int]]) -> str:
    return "".join([" ".join(map(str, row)) + "\n" for row in rows if row])
