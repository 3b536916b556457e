"""The domains whose values have a length: lists, strings and binary trees."""

from collections import deque
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import Any

from harness.inputs.faults import Rejected
from harness.inputs.graph_checks import cycle_closers
from harness.inputs.randomness import Randomness
from harness.inputs.values.domains import Domain, Integers, Options, Part, Size, Tuples, first_fault, misfit
from harness.model.errors import DuipaiError
from harness.model.spelling import unknown

ORDERS = ("apart", "ascending", "descending", "rotated")
ROWS = ("equal", "square", "growing")
MOST_ITEMS = 200_000  # of a drawn list of lists, in all


def is_in_order(items: Sequence[Any], order: str) -> bool:
    """Rows are apart if each starts above the end of the one before, as disjoint intervals do."""
    if order == "apart":
        return all(left and right and left[-1] < right[0] for left, right in pairwise(items))
    if order == "rotated":
        return sum(left > right for left, right in pairwise([*items, *items[:1]])) <= 1
    return list(items) == sorted(items, reverse=order == "descending")


def is_distinct(items: Sequence[Any]) -> bool:
    return len(set(map(repr, items))) == len(items)


def row_lengths(kind: str, rows: Sequence[Any], width: int | None = None) -> list[int]:
    """What the lengths of these rows should be. Equal ones follow the first, unless a `width` is given."""
    if kind == "growing":
        return list(range(1, len(rows) + 1))
    return [len(rows) if kind == "square" else len(rows[0]) if width is None else width for _ in rows]


def is_tree(edges: Sequence[Sequence[int]]) -> bool:
    """Whether rows that start with two vertices join all of them with no cycle."""
    ends = [(edge[0], edge[1]) for edge in edges]
    return not cycle_closers(ends) and len(set(chain.from_iterable(ends))) <= len(ends) + 1


class Sized(Domain):
    """A domain whose values have a length."""

    shortest: int
    longest: int

    def length(self, value: Any) -> int:
        return len(value)

    def draw(self, rand: Randomness, size: Size) -> Any:
        return self.of_length(rand, size, self.draw_length(rand, size))

    def draw_length(self, rand: Randomness, size: Size) -> int:
        if self.shortest > self.longest:
            raise Rejected(f"no length is both at least {self.shortest} and at most {self.longest}")
        longest = max(self.shortest, min(self.longest, size.length))
        if rand.slack is None:
            return rand.between(self.shortest, longest)
        return longest - int((longest - self.shortest) * rand.slack * rand.random())

    def of_length(self, rand: Randomness, size: Size, length: int) -> Any:
        raise NotImplementedError

    def length_fault(self, value: Any) -> str | None:
        if self.shortest <= (length := self.length(value)) <= self.longest:
            return None
        return f" has length {length}, but should have {self.shortest} to {self.longest}"


@dataclass(eq=False, repr=False)
class Lists(Sized):
    item: Domain
    shortest: int
    longest: int
    _: KW_ONLY
    order: str | None = None
    distinct: bool = False
    rows: str | None = None  # for a list of lists or strings

    def __post_init__(self) -> None:
        for what, given, known in (("order", self.order, ORDERS), ("kind of rows", self.rows, ROWS)):
            if given is not None and given not in known:
                raise DuipaiError(unknown(what, str(given), known))
        if not isinstance(self.item, Sized if self.rows else Domain):
            raise DuipaiError(f"{self.item!r} cannot be the items of this list")

    def of_length(self, rand: Randomness, size: Size, length: int) -> list[Any]:
        items = self._items(rand, size, length)
        if self.order == "apart":
            return self._set_apart(items)
        if self.order:
            items.sort(reverse=self.order == "descending")
            turn = rand.between(0, len(items)) if self.order == "rotated" else 0
            return items[turn:] + items[:turn]
        return rand.arranged(items) if type(self.item) is Integers else items

    def _set_apart(self, rows: list[Any]) -> list[Any]:
        numbers, kept = iter(sorted(chain.from_iterable(rows))), list[Any]()
        for row in rows:
            row = list(islice(numbers, len(row)))
            if not self.item.fault(row) and is_in_order([*kept[-1:], row], "apart"):
                kept.append(row)
        if fault := self.fault(kept):
            raise Rejected(f"the rows{fault}")
        return kept

    def _items(self, rand: Randomness, size: Size, length: int) -> list[Any]:
        item = self.item
        items: list[Any]
        if isinstance(item, Integers) and self.distinct:
            items = rand.distinct(length, *item.window(rand, size, max(1, length)))
        elif isinstance(item, Sized):
            size = Size(min(size.length, MOST_ITEMS // (length + 1) + 1), size.magnitude)
            if self.rows:
                widths = row_lengths(self.rows, range(length), item.draw_length(rand, size))
                if not all(item.shortest <= width <= item.longest for width in widths):
                    raise Rejected(f"{length} rows cannot be {self.rows}")
                items = [item.of_length(rand, size, width) for width in widths]
            else:
                items = item.draw_many(rand, size, length)
        else:
            items = item.draw_many(rand, size, length)
        if self.distinct:
            items = list({repr(each): each for each in items}.values())
        # Repeats are dropped, and a row of distinct items may come out short.
        if len(items) < self.shortest or not self._has_its_rows(items):
            raise Rejected(f"{length} different items could not be drawn")
        return items

    def _has_its_rows(self, items: list[Any]) -> bool:
        return not self.rows or list(map(len, items)) == row_lengths(self.rows, items)

    def simplest(self) -> list[Any]:
        return [self.item.simplest() for _ in range(self.shortest)]

    def fault(self, value: Any) -> str | None:
        if type(value) is not list:
            return misfit(value, "a list")
        if fault := self.length_fault(value) or first_fault(self.parts(value)):
            return fault
        if self.order and not is_in_order(value, self.order):
            return f" should be {self.order}"
        if self.distinct and not is_distinct(value):
            return " should have no item twice"
        if not self._has_its_rows(value):
            return f" should have {self.rows} rows"
        return None

    def fit(self, value: list[Any]) -> list[Any]:
        items = list(map(self.item.fit, value[: self.longest]))
        if self.order and not is_in_order(items, self.order):
            items.sort(reverse=self.order == "descending")
        return items

    def parts(self, value: list[Any]) -> Sequence[Part]:
        return [(self.item, each) for each in value]

    def build(self, value: list[Any]) -> list[Any]:
        return value.copy() if type(self.item) is Integers else list(map(self.item.build, value))

    def source(self, value: list[Any]) -> str:
        return f"[{', '.join(map(self.item.source, value))}]"


@dataclass(eq=False, repr=False)
class Strings(Sized):
    alphabet: str
    shortest: int
    longest: int

    @cached_property
    def _letters(self) -> Options:
        return Options(self.alphabet)

    def of_length(self, rand: Randomness, size: Size, length: int) -> str:
        if rand.span and len(self.alphabet) > rand.span and rand.random() < 0.5:
            # A few letters, but not always the first ones.
            return "".join(rand.rng.choices(rand.rng.sample(self.alphabet, rand.span), k=length))
        return "".join(self._letters.draw_many(rand, size, length))

    def simplest(self) -> str:
        return self.alphabet[0] * self.shortest

    def fault(self, value: Any) -> str | None:
        if type(value) is not str or not set(value) <= set(self.alphabet):
            return misfit(value, f"a string of the characters {self.alphabet!r}")
        return self.length_fault(value)

    def fit(self, value: str) -> str:
        return value[: self.longest]

    def parts(self, value: str) -> Sequence[Part]:
        return [(self._letters, letter) for letter in value]

    def joined(self, value: str, parts: list[str]) -> str:
        return "".join(parts)


@dataclass(eq=False, repr=False)
class Trees(Sized):
    """Binary trees, written level by level with None for a missing child.

    Edits see the nodes from left to right, each with its depth. Any such row makes a tree, and dropping
    nodes keeps a search tree one.
    """

    item: Domain
    shortest: int
    longest: int
    _: KW_ONLY
    search: bool = False  # the values ascend from left to right
    distinct: bool = False

    @cached_property
    def _values(self) -> Lists:
        order = "ascending" if self.search else None
        return Lists(self.item, self.shortest, self.longest, order=order, distinct=self.distinct)

    @cached_property
    def _nodes(self) -> Tuples:
        return Tuples([Options(range(self.longest + 1)), self.item])

    def length(self, value: list[Any]) -> int:
        return len(value) - value.count(None)

    def of_length(self, rand: Randomness, size: Size, length: int) -> list[Any]:
        values = self._values.of_length(rand, size, length)
        depths: Sequence[int] = rand.uniform(len(values), 0, 4 * length)
        if (style := rand.random()) < 0.1:  # a path
            depths = rand.one_of((range(len(values)), range(len(values), 0, -1)))
        elif style < 0.25:  # balanced
            depths = [-(place & -place) for place in range(1, len(values) + 1)]
        return by_levels(list(zip(depths, values, strict=True)))

    def simplest(self) -> list[Any]:
        return self._values.simplest()

    def fault(self, value: Any) -> str | None:
        if type(value) is not list:
            return misfit(value, "a tree, written as a list")
        values = [each for _, each in left_to_right(value)]
        if len(values) != self.length(value):
            return " has a node with no parent"
        fault = self._values.fault(values)
        return fault and f", read from left to right,{fault.replace('[', ' at [', fault[0] == '[')}"

    def parts(self, value: list[Any]) -> Sequence[Part]:
        return [(self._nodes, list(node)) for node in left_to_right(value)]

    def joined(self, value: list[Any], parts: list[Any]) -> list[Any]:
        return by_levels(parts)


def left_to_right(levels: Sequence[Any]) -> list[tuple[int, Any]]:
    """The depth and the value of each node of a tree that is written level by level."""
    present = [at for at, value in enumerate(levels) if value is not None]
    first_child = {at: 2 * rank + 1 for rank, at in enumerate(present)}
    nodes, waiting, at, depth = [], list[tuple[int, int]](), 0, 0
    while at in first_child or waiting:
        if at in first_child:
            waiting.append((at, depth))
            at, depth = first_child[at], depth + 1
        else:
            at, depth = waiting.pop()
            nodes.append((depth, levels[at]))
            at, depth = first_child[at] + 1, depth + 1
    return nodes


def by_levels(nodes: Sequence[Sequence[Any]]) -> list[Any]:
    """The inverse of `left_to_right`. Depths need only say which node is above which."""
    children: list[list[int | None]] = [[None, None] for _ in nodes]
    spine: list[int] = []
    for at, (depth, _) in enumerate(nodes):
        while spine and nodes[spine[-1]][0] > depth:
            children[at][0] = spine.pop()
        if spine:
            children[spine[-1]][1] = at
        spine.append(at)
    levels, queue = [], deque[int | None](spine[:1])
    while queue:
        node = queue.popleft()
        levels.append(None if node is None else nodes[node][1])
        if node is not None:
            queue += children[node]
    while levels and levels[-1] is None:
        levels.pop()
    return levels
