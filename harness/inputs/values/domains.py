"""A domain is the set of values that an argument may take. Values are plain data, as in JSON."""

from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, field, fields
from functools import cached_property
from math import floor, isfinite
from typing import Any, NamedTuple

from harness.inputs.faults import Rejected
from harness.inputs.fields.base import simplest
from harness.inputs.randomness import Randomness

FRACTIONS = 10**5  # a real has five decimals


class Size(NamedTuple):
    """How large a drawn value should be, where its domain leaves a choice."""

    length: int
    magnitude: int | None = None


Part = tuple["Domain", Any]


@dataclass(eq=False, repr=False)
class Domain:
    def draw(self, rand: Randomness, size: Size) -> Any:
        """A random value, or Rejected."""
        raise NotImplementedError

    def draw_many(self, rand: Randomness, size: Size, count: int) -> list[Any]:
        return [self.draw(rand, size) for _ in range(count)]

    def simplest(self) -> Any:
        raise NotImplementedError

    def fault(self, value: Any) -> str | None:
        """Why the value is not in the domain, to follow its name: " is 0, but ..." or "[2] is 0, but ..."."""
        raise NotImplementedError

    def fit(self, value: Any) -> Any:
        """The value cut or clamped towards the domain. It may still be outside."""
        return value

    def parts(self, value: Any) -> Sequence[Part]:
        """What an edit may change. Only `Integers` and `Options` have no parts."""
        return ()

    def joined(self, value: Any, parts: list[Any]) -> Any:
        """The value with these in place of its parts."""
        return parts

    def build(self, value: Any) -> Any:
        """A Python object to pass, which shares nothing that could be changed."""
        return value

    def source(self, value: Any) -> str:
        """Python for the object that `build` gives."""
        return repr(self.build(value))

    def __repr__(self) -> str:
        """As it is written in a declaration."""
        words = []
        for each in fields(self):
            value = getattr(self, each.name)
            if each.repr and each.default is MISSING:
                words.append(repr(value))
            elif each.repr and value != each.default:
                words.append(f"{each.name}={value!r}")
        return f"{type(self).__name__}({', '.join(words)})"


def misfit(value: Any, wanted: str) -> str:
    shown = repr(value)
    return f" is {shown if len(shown) <= 24 else shown[:21] + '...'}, but should be {wanted}"


def first_fault(parts: Sequence[Part]) -> str | None:
    for index, (domain, value) in enumerate(parts):
        if fault := domain.fault(value):
            return f"[{index}]{fault}"
    return None


@dataclass(eq=False, repr=False)
class Integers(Domain):
    lo: int
    hi: int

    def window(self, rand: Randomness, size: Size, need: int = 1) -> tuple[int, int]:
        lo, hi = self.lo, self.hi
        if size.magnitude is not None:
            centre, reach = simplest(lo, hi), max(size.magnitude, need)
            lo, hi = max(lo, centre - reach), min(hi, centre + reach)
        return rand.window("a number", lo, hi, None, need)

    def draw(self, rand: Randomness, size: Size) -> int:
        return self.draw_many(rand, size, 1)[0]

    def draw_many(self, rand: Randomness, size: Size, count: int) -> list[int]:
        return rand.values(count, *self.window(rand, size))

    def simplest(self) -> int:
        return simplest(self.lo, self.hi)

    def fault(self, value: Any) -> str | None:
        if type(value) is int and self.lo <= value <= self.hi:
            return None
        return misfit(value, f"an integer from {self.lo} to {self.hi}")

    def fit(self, value: int) -> int:
        return min(max(value, self.lo), self.hi)


@dataclass(eq=False, repr=False)
class Floats(Domain):
    lo: float
    hi: float

    @cached_property
    def _halves(self) -> tuple[Integers, Integers]:
        return Integers(floor(self.lo), floor(self.hi)), Integers(0, FRACTIONS - 1)

    def draw(self, rand: Randomness, size: Size) -> float:
        fraction = rand.one_of((0, 0, FRACTIONS // 2, FRACTIONS // 10, rand.between(0, FRACTIONS - 1)))
        return self.fit(self.joined(None, [self._halves[0].draw(rand, size), fraction]))

    def simplest(self) -> float:
        return self.fit(0.0)

    def fault(self, value: Any) -> str | None:
        if type(value) in (int, float) and isfinite(value) and self.lo <= value <= self.hi:
            return None
        return misfit(value, f"a number from {self.lo} to {self.hi}")

    def fit(self, value: float) -> float:
        return float(min(max(value, self.lo), self.hi))

    def parts(self, value: float) -> Sequence[Part]:
        return list(zip(self._halves, divmod(round(value * FRACTIONS), FRACTIONS), strict=True))

    def joined(self, value: Any, parts: list[int]) -> float:
        return (parts[0] * FRACTIONS + parts[1]) / FRACTIONS


@dataclass(eq=False, repr=False)
class Options(Domain):
    """One of some fixed values, the simplest first."""

    options: Sequence[Any]

    def draw(self, rand: Randomness, size: Size) -> Any:
        if not self.options:
            raise Rejected("there is no option to choose")
        return rand.one_of(self.options)

    def draw_many(self, rand: Randomness, size: Size, count: int) -> list[Any]:
        options = self.options
        return [options[at] for at in rand.values(count, *rand.window("options", 0, len(options) - 1, None))]

    def simplest(self) -> Any:
        return self.options[0] if self.options else None

    def fault(self, value: Any) -> str | None:
        is_option = any(value == option and type(value) is type(option) for option in self.options)
        return None if is_option else misfit(value, f"one of {self.options!r}")

    def fit(self, value: Any) -> Any:
        return value if value in self.options else self.simplest()


@dataclass(eq=False, repr=False)
class Tuples(Domain):
    """A list of fixed length whose places have domains of their own."""

    places: Sequence[Domain]

    def draw(self, rand: Randomness, size: Size) -> list[Any]:
        return [place.draw(rand, size) for place in self.places]

    def simplest(self) -> list[Any]:
        return [place.simplest() for place in self.places]

    def fault(self, value: Any) -> str | None:
        if type(value) is not list or len(value) != len(self.places):
            return misfit(value, f"a list of {len(self.places)}")
        return first_fault(self.parts(value))

    def fit(self, value: list[Any]) -> list[Any]:
        return [place.fit(item) for place, item in self.parts(value)]

    def parts(self, value: list[Any]) -> Sequence[Part]:
        return list(zip(self.places, value, strict=True))

    def build(self, value: list[Any]) -> list[Any]:
        return [place.build(item) for place, item in zip(self.places, value, strict=True)]

    def sources(self, value: list[Any]) -> list[str]:
        return [place.source(item) for place, item in self.parts(value)]

    def source(self, value: list[Any]) -> str:
        return f"[{', '.join(self.sources(value))}]"


@dataclass(eq=False, repr=False)
class OneOf(Domain):
    """A value of any of some domains, as `[index, value]`."""

    domains: Sequence[Domain]

    @cached_property
    def _indices(self) -> Options:
        return Options(range(len(self.domains)))

    def _chosen(self, value: list[Any]) -> Domain:
        index: int = value[0]
        return self.domains[index]

    def draw(self, rand: Randomness, size: Size) -> list[Any]:
        index = self._indices.draw(rand, size)
        return [index, self.domains[index].draw(rand, size)]

    def simplest(self) -> list[Any]:
        return [0, self.domains[0].simplest()]

    def fault(self, value: Any) -> str | None:
        return self._chosen(value).fault(value[1])

    def parts(self, value: list[Any]) -> Sequence[Part]:
        return [(self._indices, value[0]), (self._chosen(value), value[1])]

    def joined(self, value: list[Any], parts: list[Any]) -> list[Any]:
        return parts if parts[0] == value[0] else [parts[0], self.domains[parts[0]].simplest()]

    def build(self, value: list[Any]) -> Any:
        return self._chosen(value).build(value[1])

    def source(self, value: list[Any]) -> str:
        return self._chosen(value).source(value[1])


@dataclass(eq=False, repr=False)
class Made(Domain):
    """Python objects that are made from plain data, such as a set from a list."""

    plain: Domain
    make: Callable[[Any], Any] = field(repr=False)
    write: Callable[[Any], str] | None = field(default=None, repr=False)  # where `repr` is not Python

    def draw(self, rand: Randomness, size: Size) -> Any:
        return self.plain.draw(rand, size)

    def simplest(self) -> Any:
        return self.plain.simplest()

    def fault(self, value: Any) -> str | None:
        return self.plain.fault(value)

    def parts(self, value: Any) -> Sequence[Part]:
        return [(self.plain, value)]

    def joined(self, value: Any, parts: list[Any]) -> Any:
        return parts[0]

    def build(self, value: Any) -> Any:
        return self.make(self.plain.build(value))

    def source(self, value: Any) -> str:
        return self.write(value) if self.write else super().source(value)
