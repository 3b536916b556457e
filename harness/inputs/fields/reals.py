"""Real numbers, one or a line of them, written with a fixed number of decimals."""

import math
import re
from typing import Any

from harness.inputs.fields.base import Choose, Field, nth_simplest
from harness.inputs.randomness import Randomness, capped
from harness.inputs.reader import LineReader, quoted
from harness.model.errors import DuipaiError

EXACT_DIGITS = 15  # what a float holds


class Reals(Field):
    """With `count` None, a single number that shares its line."""

    measured = True
    enumerable = False  # 1, 1.0 and 1.00 are all valid

    def __init__(
        self, name: str, count: int | None, least: float, most: float, *, digits: int, brute: int | None
    ) -> None:
        self.name = name
        self.count = count
        self.inline = count is None
        self.least, self.most = least, most
        self.lo, self.hi = math.floor(least), math.ceil(most)
        self.digits = digits
        self.brute = brute

    def shapes(self) -> tuple[str, ...]:
        return ("dense", "sparse", "extreme")

    def sizes(self) -> tuple[int, ...]:
        return () if self.count is None else (self.count,)

    def vet(self) -> None:
        super().vet()
        if self.digits < 0 or max(self.hi, -self.lo) * 10**self.digits > 10**EXACT_DIGITS:
            raise DuipaiError(
                f"{self.name} must have 0 or more decimals and at most {EXACT_DIGITS} digits in all"
            )

    def _listed(self, value: Any) -> list[float]:
        return [value] if self.count is None else list(value)

    def _packed(self, numbers: list[float]) -> Any:
        return numbers[0] if self.count is None else numbers

    def reach(self, value: Any) -> tuple[int, int] | None:
        numbers = self._listed(value)
        return (math.floor(min(numbers)), math.ceil(max(numbers))) if numbers else None

    def _steps(self, cap: int | None) -> tuple[int, int]:
        """The limits in units of the last decimal."""
        unit = 10**self.digits
        lo, hi = round(self.least * unit), round(self.most * unit)
        if lo / unit < self.least:
            lo += 1
        if hi / unit > self.most:
            hi -= 1
        return capped(self.name, lo, hi, cap and cap * unit)

    def draw(self, rand: Randomness, cap: int | None) -> Any:
        unit, (lo, hi) = 10**self.digits, self._steps(cap)
        count = 1 if self.count is None else self.count
        if rand.span and hi - lo >= 2 * unit:  # few whole numbers, so that ties occur
            whole = rand.values(count, *rand.window(self.name, -(-lo // unit), hi // unit, None))
            return self._packed([float(number) for number in whole])
        return self._packed([steps / unit for steps in rand.values(count, lo, hi)])

    def pick(self, choose: Choose, cap: int | None) -> Any:
        lo, hi = self._steps(cap)
        count = 1 if self.count is None else self.count
        return self._packed(
            [nth_simplest(lo, hi, choose(hi - lo + 1)) / 10**self.digits for _ in range(count)]
        )

    def placeholder(self) -> Any:
        return self._packed([self.least])

    def read(self, reader: LineReader) -> Any:
        numbers = []
        for index, token in enumerate(reader.take(self.name, 1 if self.count is None else self.count)):
            match = re.fullmatch(r"-?(?:0|[1-9][0-9]*)(?:\.([0-9]+))?", token)
            if not match or len((match[1] or "").rstrip("0")) > self.digits:
                fault = f"not a number with at most {self.digits} decimals"
            elif not self.least <= float(token) <= self.most:
                fault = f"but should be from {self.least} to {self.most}"
            else:
                numbers.append(float(token) + 0.0)
                continue
            label = self.name if self.count is None else f"{self.name}[{index}]"
            raise reader.error(f"{label} is {quoted(token)}, {fault}")
        return self._packed(numbers)

    def show(self, value: Any) -> str:
        text = " ".join([f"{number:.{self.digits}f}" for number in self._listed(value)])
        return text if self.inline else text + "\n"
