"""Where a problem's inputs come from."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from harness.inputs.editing import FamilyFunction
from harness.model.errors import DuipaiError

# The built-in families, with their shares of the default mix. The first two suit every format.
SHAPE_WEIGHTS = {
    "random": 8,
    "boundary": 2,
    "dense": 3,
    "sparse": 3,
    "special": 4,
    "lopsided": 1,
    "extreme": 1,
    "equal": 1,
    "sorted": 1,
    "reversed": 1,
    "runs": 1,
    "anti-unordered-map": 1,
    "anti-dict": 1,
    "winding": 1,
    "periodic": 1,
    "thue-morse": 1,
    "path": 1,
    "star": 1,
    "caterpillar": 1,
    "binary": 1,
}
OWN_WEIGHT = 3

StrategyMaker = Callable[[Mapping[str, int]], Any]


class BadFamily(DuipaiError):
    """A family's function broke the format or the level. The message has its place already."""


class Family(NamedTuple):
    name: str
    weight: int
    kind: str = "generated"  # or "strategy" or "program"
    shape: str = "random"  # the built-in family that it is, or that its function starts from
    edit: FamilyFunction | None = None
    whole: bool = False  # the function gets the whole input, not each case
    make_strategy: StrategyMaker | None = None
    path: Path | None = None
    origin: str = ""  # file:line, for messages

    def fault(self, message: str) -> BadFamily:
        return BadFamily(f"{self.origin}: family {self.name!r} {message}")

    def invalid(self, reason: object) -> BadFamily:
        return self.fault(f"made an invalid input: {reason}")


class HandMadeCase(NamedTuple):
    name: str
    text: bytes
    answer: bytes | None


def checked_weight(name: str, weight: object, least: int) -> int:
    if not isinstance(weight, int) or weight < least:
        raise DuipaiError(f"the weight of {name!r} must be an integer of at least {least}, not {weight!r}")
    return weight


def as_bytes(text: str | bytes) -> bytes:
    """Text as a user writes it, ending in one line break."""
    return (text.encode() if isinstance(text, str) else text).strip() + b"\n"
