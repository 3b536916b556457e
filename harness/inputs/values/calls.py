"""The life of an object: its constructor's arguments, and then calls of its methods."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from harness.inputs.faults import Rejected
from harness.inputs.randomness import Randomness
from harness.inputs.values.domains import OneOf, Part, Size, Tuples
from harness.inputs.values.sequences import Lists, Sized

TRIES_PER_CALL = 8


class Past:
    """The calls so far, by the name of the method or the class."""

    def __init__(self) -> None:
        self.count = Counter[str]()
        self.last: dict[str, list[Any]] = {}  # the arguments of the latest

    def add(self, name: str, arguments: list[Any]) -> None:
        self.count[name] += 1
        self.last[name] = arguments


@dataclass(eq=False, repr=False)
class Method(Tuples):
    """`when(past, *arguments)` says whether a call is allowed."""

    when: Callable[..., object] | None = None


@dataclass(eq=False, repr=False)
class Calls(Sized):
    """A value is `[arguments, [[method's index, arguments], ...]]`."""

    name: str
    constructor: Method
    methods: Mapping[str, Method]
    shortest: int
    longest: int

    @cached_property
    def names(self) -> list[str]:
        return list(self.methods)

    @cached_property
    def sequence(self) -> Lists:
        return Lists(OneOf(list(self.methods.values())), self.shortest, self.longest)

    def length(self, value: list[Any]) -> int:
        return len(value[1])

    def of_length(self, rand: Randomness, size: Size, length: int) -> list[Any]:
        past, first, calls = Past(), self.constructor.draw(rand, size), list[Any]()
        if not _allows(self.constructor, past, first):
            raise Rejected(f"{self.name} does not allow these arguments")
        past.add(self.name, first)
        # Each sequence has its own mix, since an even one never lets an object grow or run dry.
        mix = [index for index in range(len(self.names)) for _ in range(rand.one_of((1, 1, 2, 5)))]
        for _ in range(TRIES_PER_CALL * length):
            index = rand.one_of(mix)
            method = self.methods[self.names[index]]
            if _allows(method, past, arguments := method.draw(rand, size)):
                past.add(self.names[index], arguments)
                calls.append([index, arguments])
                if len(calls) == length:
                    break
        if len(calls) < self.shortest:
            raise Rejected(f"{self.name} allows too few calls")
        return [first, calls]

    def simplest(self) -> list[Any]:
        return [self.constructor.simplest(), self.sequence.simplest()]

    def named(self, value: list[Any]) -> list[tuple[str, Method, Any]]:
        """Every call, the constructor's first."""
        later = [(self.names[index], self.methods[self.names[index]], given) for index, given in value[1]]
        return [(self.name, self.constructor, value[0]), *later]

    def fault(self, value: Any) -> str | None:
        past = Past()
        for index, (name, method, arguments) in enumerate(self.named(value)):
            if fault := method.fault(arguments):
                return f"[{index}], {name}: arguments{fault}"
            if not _allows(method, past, arguments):
                return f"[{index}], {name}, is not allowed there"
            past.add(name, arguments)
        return self.length_fault(value)

    def parts(self, value: list[Any]) -> Sequence[Part]:
        return [(self.constructor, value[0]), (self.sequence, value[1])]


def _allows(method: Method, past: Past, arguments: list[Any]) -> bool:
    return method.when is None or bool(method.when(past, *arguments))
