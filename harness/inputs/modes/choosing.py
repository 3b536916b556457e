"""Run a declaration on a series of small choices: the basis of enumeration and of the Hypothesis strategy."""

from collections.abc import Iterator, Mapping
from typing import Any

from harness.inputs.fields.base import Choose, Field
from harness.inputs.fields.scalars import UnwrittenCount
from harness.inputs.format import Declaration, Format


class ChoosingFormat(Format):
    """Raises Rejected. Adds to `binding` each field whose cap ruled out a valid value."""

    def __init__(self, choose: Choose, caps: Mapping[str, int], binding: set[str] | None = None) -> None:
        self._choose = choose
        self._caps = caps
        self._binding = set() if binding is None else binding
        self._out = []

    def run(self, declaration: Declaration) -> bytes:
        declaration(self)
        return self._text()

    def _value(self, field: Field) -> Any:
        cap = self._caps.get(field.name)
        if cap is not None and (field.hi > cap or field.lo < -cap or type(field) is UnwrittenCount):
            self._binding.add(field.name)
        return field.pick(self._choose, cap)


def every_run(widest: int | None = None) -> Iterator[Choose]:
    """One `choose` per series of choices, like an odometer. Run each to its end before taking the next."""
    digits: list[int] = []
    bases: list[int] = []
    used = 0

    def choose(options: int) -> int:
        nonlocal used
        if used == len(digits):
            digits.append(0)
            bases.append(min(options, widest) if widest else options)
        used += 1
        return digits[used - 1]

    while True:
        used = 0
        yield choose
        while digits and digits[-1] + 1 >= bases[-1]:
            digits.pop()
            bases.pop()
        if not digits:
            return
        digits[-1] += 1
