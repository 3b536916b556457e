"""Sends every draw of the `random` module through a tape."""

from __future__ import annotations

import random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

RANGE, RAW = 0, 1

tape: Any = None
native: Any = type(
    "Native", (), {name: getattr(random.Random, name) for name in dir(random.Random) if "__" not in name}
)


class State(tuple):  # type: ignore[type-arg]
    """What getstate returns: it also remembers where the stream stood."""

    place = 0


def _advance(generator: object) -> int:
    place: int = tape.places.get(id(generator), id(generator) << 200) + 1
    tape.places[id(generator)] = place
    return place


def _first_value(population: object) -> int:
    return population.start if isinstance(population, range) and population.step == 1 else 0


def _below(generator: Any, size: int, lo: int) -> int:
    bits = size.bit_length()
    natural = native.getrandbits(generator, bits)
    while natural >= size:
        natural = native.getrandbits(generator, bits)
    offset: int = tape.take(tape.site(), _advance(generator), RANGE, lo, size - 1, natural)
    return offset


def _is_plain(generator: Any) -> bool:
    """False for a subclass that brings its own source of numbers."""
    return type(generator)._randbelow is Recording._randbelow


class Recording:
    """Replacements for methods of random.Random. All its other methods draw through these."""

    def random(self) -> Any:
        return tape.take_unit(tape.site(), _advance(self), native.random(self))

    def getrandbits(self, k: int) -> Any:
        natural = native.getrandbits(self, k)
        return tape.take(tape.site(), _advance(self), RAW, 0, (1 << k) - 1, natural)

    def _randbelow(self, n: int) -> Any:
        return _below(self, n, 0) if n > 0 else native._randbelow(self, n)

    def randint(self, a: int, b: int) -> Any:
        if type(a) is type(b) is int and a <= b and _is_plain(self):
            return a + _below(self, b - a + 1, a)
        return native.randint(self, a, b)

    def randrange(self, start: int, stop: int | None = None, *rest: Any, **options: Any) -> Any:
        if type(start) is type(stop) is int and start < stop and not (rest or options) and _is_plain(self):
            return start + _below(self, stop - start, start)
        return native.randrange(self, start, stop, *rest, **options)

    def choice(self, seq: Sequence[Any]) -> Any:
        if isinstance(seq, range) and seq and _is_plain(self):
            return seq[_below(self, len(seq), _first_value(seq))]
        return native.choice(self, seq)

    def choices(self, population: Sequence[Any], weights: Any = None, **options: Any) -> Any:
        if weights is not None or options.get("cum_weights") is not None:
            return native.choices(self, population, weights, **options)
        size = len(population)
        natural = tape.untaped(native.choices, self, range(size), **options)
        return [
            population[i]
            for i in tape.take_ranged(_advance(self), _first_value(population), size - 1, natural)
        ]

    def sample(self, population: Any, k: int, **options: Any) -> Any:
        if options.get("counts") is not None:
            return native.sample(self, population, k, **options)
        tape.untaped(native.sample, self, population, 0, **options)  # rejects what cannot be sampled
        items = tuple(population) if isinstance(population, (set, frozenset)) else population
        natural = tape.untaped(native.sample, self, range(len(items)), k)
        return [
            items[i] for i in tape.take_distinct(_advance(self), _first_value(items), len(items), natural)
        ]

    def shuffle(self, x: Any, *source: Any, **options: Any) -> None:
        natural = list(range(len(x)))
        tape.untaped(native.shuffle, self, natural, *source, **options)
        items = [x[i] for i in tape.take_order(_advance(self), natural)]
        for i, item in enumerate(items if len(items) > 1 else ()):
            x[i] = item

    def getstate(self) -> State:
        state = State(native.getstate(self))
        state.place = _advance(self)
        return state

    def setstate(self, state: Any) -> None:
        native.setstate(self, state)
        if isinstance(state, State):
            tape.places[id(self)] = state.place
        else:
            tape.spoil()


def record(onto: Any) -> None:
    global tape
    tape = onto
    tape.hide(globals())
    for name, method in vars(Recording).items():
        if not name.startswith("__"):
            setattr(random.Random, name, method)
            if hasattr(random, name):
                setattr(random, name, getattr(vars(random)["_inst"], name))
