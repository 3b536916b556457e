"""Integers that remember which field they came from, so that `n` is known to be the length of `a`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from harness.inputs.record import Entry


class Linked(int):
    """Equal to `scale * origins[0].value + offset`; a scale of 0 marks any other function of `origins`."""

    origins: tuple["Entry", ...]
    scale = 1
    offset = 0


def link(value: int, origins: tuple["Entry", ...]) -> Linked:
    linked = Linked(value)
    linked.origins = origins
    return linked


def origins_of(number: object) -> tuple["Entry", ...]:
    """The integer fields on which `number` depends."""
    return number.origins if isinstance(number, Linked) else ()


def origin_of(number: object) -> "Entry | None":
    """The one integer field of which `number` is a linear function."""
    return number.origins[0] if isinstance(number, Linked) and number.scale else None


def _tracked(name: str, linear: Callable[[int, int, int], tuple[int, int]] | None) -> Any:
    plain = getattr(int, name)

    def operate(self: Linked, other: Any) -> Any:
        value = plain(self, other)
        if type(value) is not int:
            return value
        result = link(value, self.origins)
        if isinstance(other, Linked):
            result.origins, result.scale = tuple(dict.fromkeys(self.origins + other.origins)), 0
        elif linear:
            result.scale, result.offset = linear(self.scale, self.offset, other)
        else:
            result.scale = 0
        return result

    return operate


_OPERATORS: dict[str, Callable[[int, int, int], tuple[int, int]] | None] = {
    "add radd": lambda scale, offset, k: (scale, offset + k),
    "sub": lambda scale, offset, k: (scale, offset - k),
    "rsub": lambda scale, offset, k: (-scale, k - offset),
    "mul rmul": lambda scale, offset, k: (scale * k, offset * k),
    "floordiv rfloordiv pow rpow lshift rlshift rshift": None,
}
for _names, _linear in _OPERATORS.items():
    for _name in _names.split():
        setattr(Linked, f"__{_name}__", _tracked(f"__{_name}__", _linear))
