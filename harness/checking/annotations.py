"""From what a user gives for a parameter to its domain: a type, a range, a strategy, or example values."""

import collections
import dataclasses
import string
import sys
from collections import abc
from collections.abc import Callable, Sequence
from copy import deepcopy
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from harness.inputs.values.domains import Domain, Floats, Integers, Made, OneOf, Options, Tuples
from harness.inputs.values.guessing import Guesser, Place
from harness.inputs.values.sequences import Lists, Strings
from harness.model.errors import DuipaiError

LONGEST = 300
MOST_DEPTH = 12
# The simplest first. Most strings draw on the first few, so those are of every kind.
PRINTABLE = "".join(dict.fromkeys(f"abc 0A{string.ascii_letters}{string.digits}{string.punctuation}"))
ALPHABET = PRINTABLE + "\n\té中"
AS_LISTS = (list, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection)
COLLECTIONS: dict[Any, Callable[[Any], Any]] = {
    set: set,
    abc.Set: set,
    abc.MutableSet: set,
    frozenset: frozenset,
    collections.deque: collections.deque,
}
AS_DICTS = (dict, abc.Mapping, abc.MutableMapping)


@dataclasses.dataclass(eq=False)
class Drawn(Domain):
    """The values of a Hypothesis strategy, which only Hypothesis can draw and shrink."""

    strategy: Any

    def fault(self, value: Any) -> None:
        return None

    def build(self, value: Any) -> Any:
        return deepcopy(value)


def _is_strategy(given: Any) -> bool:
    strategies = sys.modules.get("hypothesis.strategies")
    return strategies is not None and isinstance(given, strategies.SearchStrategy)


def domain_of(given: Any, depth: int = 0) -> Domain:
    """Raises DuipaiError with the part that cannot be generated."""
    if depth > MOST_DEPTH:
        raise DuipaiError(f"a type that is nested over {MOST_DEPTH} deep")
    if isinstance(given, Domain):
        return given
    if _is_strategy(given):
        return Drawn(given)
    if isinstance(given, range) and given:
        return Integers(given[0], given[-1]) if given.step == 1 else Options(given)
    if alias := getattr(given, "__supertype__", None) or getattr(given, "__value__", None):
        return domain_of(alias, depth + 1)
    origin, inner = get_origin(given), get_args(given)
    if origin is Annotated:
        marks = [mark for mark in inner[1:] if isinstance(mark, range | Domain) or _is_strategy(mark)]
        return domain_of(marks[0] if marks else inner[0], depth + 1)
    if origin is Literal:
        return _any_of(inner, repr)
    if origin is None:
        return _of_class(given, depth)
    parts = [domain_of(each, depth + 1) for each in inner if each is not ...]
    if origin in (Union, UnionType):
        return OneOf(sorted(parts, key=lambda part: not isinstance(part, Options)))
    if origin is tuple:
        return _made(Lists(parts[0], 0, LONGEST) if ... in inner else Tuples(parts), tuple)
    if parts and origin in AS_LISTS:
        return Lists(parts[0], 0, LONGEST)
    if parts and origin in COLLECTIONS:
        return _made(Lists(parts[0], 0, LONGEST), COLLECTIONS[origin])
    if parts and origin in AS_DICTS:
        return _made(Lists(Tuples(parts), 0, LONGEST), dict)
    raise DuipaiError(str(given))


def _made(plain: Domain, make: Callable[[Any], Any]) -> Made:
    def write(value: Any) -> str:
        """`repr`, unless that is not Python for some part."""
        source = plain.source(value)
        return (
            repr(make(plain.build(value)))
            if source == repr(plain.build(value))
            else f"{make.__name__}({source})"
        )

    return Made(plain, make, write)


def _any_of(choices: Sequence[Any], write: Callable[[Any], str]) -> Made:
    return Made(Options(range(len(choices))), choices.__getitem__, lambda index: write(choices[index]))


def _of_class(kind: Any, depth: int) -> Domain:
    if kind is int:
        return Integers(-(2**64), 2**64)
    if kind is float:
        return Floats(-1e9, 1e9)
    if kind is str:
        return Strings(ALPHABET, 0, LONGEST)
    if kind is bytes:
        return Made(Lists(Integers(0, 255), 0, LONGEST), bytes)
    if kind is bool:
        return Options([False, True])
    if kind is None or kind is NoneType:
        return Options([None])
    if isinstance(kind, type) and issubclass(kind, Enum):
        return _any_of(list(kind), lambda member: f"{kind.__name__}.{member.name}")
    if isinstance(kind, type) and (dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")):
        names = getattr(kind, "_fields", None) or [
            field.name for field in dataclasses.fields(kind) if field.init
        ]
        hints = get_type_hints(kind, include_extras=True)
        fields = Tuples([domain_of(hints.get(name, Any), depth + 1) for name in names])

        def write(value: list[Any]) -> str:
            return f"{kind.__name__}({', '.join(map('{}={}'.format, names, fields.sources(value)))})"

        return Made(fields, lambda values: kind(**dict(zip(names, values, strict=True))), write)
    raise DuipaiError(getattr(kind, "__name__", repr(kind)))


def as_plain(value: Any) -> Any:
    """An example as its guessed domain holds it."""
    if isinstance(value, dict):
        return as_plain(list(value.items()))
    if isinstance(value, set | frozenset):
        return as_plain(sorted(value, key=repr))
    return list(map(as_plain, value)) if isinstance(value, list | tuple) else value


def guessed(guesser: Guesser, place: Place, values: Sequence[Any]) -> Domain:
    """`place` holds the plain form of `values`."""
    return _like(guesser.domain(place), values)


def _like(plain: Domain, values: Sequence[Any]) -> Domain:
    """A domain of plain data, made to give tuples, sets and dicts where the examples have them."""
    if not (values and isinstance(plain, Lists | Tuples)):
        return plain
    rows = [list(value.items() if isinstance(value, dict) else value) for value in values]
    if isinstance(plain, Lists):
        plain.item = _like(plain.item, [item for row in rows for item in row])
    else:
        plain.places = [_like(place, [row[at] for row in rows]) for at, place in enumerate(plain.places)]
    return plain if type(values[0]) is list else _made(plain, type(values[0]))
