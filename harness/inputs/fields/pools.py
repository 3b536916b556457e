"""Queries that name something which exists at that point of the input, such as an edge to cut."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Generic, TypeVar

from harness.inputs.faults import Rejected
from harness.inputs.fields.base import Choose, Field
from harness.inputs.randomness import Randomness
from harness.inputs.reader import LineReader, quoted
from harness.model.errors import DuipaiError

T = TypeVar("T")
MOST_COMPARED = 300  # items among which a replacement for a missing one is sought


def _tokens(item: object) -> list[str]:
    return [str(part) for part in item] if isinstance(item, tuple) else [str(item)]


class Pool(Generic[T]):
    """A set of integers, words or tuples of them. Adding, removing and picking take constant time."""

    def __init__(self, items: Iterable[T], either_way: bool) -> None:
        self.either_way = either_way
        self._items: list[T] = []
        self._places: dict[tuple[str, ...], int] = {}
        for item in items:
            self.add(item)

    def add(self, item: T) -> None:
        if self._places.setdefault(self._key(item), len(self._items)) == len(self._items):
            self._items.append(item)

    def remove(self, item: T) -> None:
        place, last = self._places.pop(self._key(item)), self._items.pop()
        if place < len(self._items):
            self._items[place] = last
            self._places[self._key(last)] = place

    def find(self, written: object) -> T | None:
        """The item that has the same tokens."""
        place = self._places.get(self._key(written))
        return None if place is None else self._items[place]

    def _key(self, item: object) -> tuple[str, ...]:
        tokens = _tokens(item)
        if self.either_way:
            tokens[:2] = sorted(tokens[:2])
        return tuple(tokens)

    def __contains__(self, item: object) -> bool:
        return self._key(item) in self._places

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __getitem__(self, place: int) -> T:
        return self._items[place]


def _turned(item: Any) -> Any:
    return (item[1], item[0], *item[2:])


class Picked(Field):
    """An item of a pool. The pool goes on changing, so this field can be used only while it is declared."""

    inline = True

    def __init__(self, name: str, pool: Pool[Any]) -> None:
        self.name = name
        self.pool = pool

    def vet(self) -> None:
        if not isinstance(self.pool, Pool):
            raise DuipaiError(f"{self.name} must be picked from a pool; make one with f.pool(items)")

    def draw(self, rand: Randomness, cap: int | None) -> Any:
        return self.pick(lambda options: rand.between(0, options - 1), cap)

    def pick(self, choose: Choose, cap: int | None) -> Any:
        if not self.pool:
            raise Rejected(f"there is nothing for {self.name} to be picked from")
        item = self.pool[choose(len(self.pool))]
        return _turned(item) if self.pool.either_way and choose(2) else item

    def placeholder(self) -> Any:
        return next(iter(self.pool), None)

    def fit(self, value: Any) -> Any:
        """Deleting a vertex lowers the labels above it a little, so the nearest item is often the same."""
        if value in self.pool or not self.pool:
            return value
        items = list(islice(self.pool, MOST_COMPARED))
        if self.pool.either_way:
            items += [_turned(item) for item in items]
        return min(items, key=lambda item: _distance(item, value))

    def read(self, reader: LineReader) -> Any:
        if not self.pool:
            reader.take(self.name, 1)  # to be on its line
            raise reader.error(f"there is nothing for {self.name} to be picked from")
        tokens = reader.take(self.name, len(_tokens(self.pool[0])))
        item = self.pool.find(tuple(tokens))
        if item is None:
            raise reader.error(f"{self.name} is {quoted(' '.join(tokens))}, which is not there to be picked")
        return item if _tokens(item) == tokens else _turned(item)

    def show(self, value: Any) -> str:
        return " ".join(_tokens(value))


def _distance(first: object, second: object) -> int:
    if isinstance(first, tuple) and isinstance(second, tuple):
        return sum(map(_distance, first, second))
    if isinstance(first, int) and isinstance(second, int):
        return abs(first - second)
    return 0 if first == second else 1
