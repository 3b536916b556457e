"""All that an edit needs to know of an input: its axes and its numbers.

`E` is an edit in the view's own terms, such as new values for some fields or a script for a generator.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from harness.edits.spans import Spans

E = TypeVar("E", covariant=True)
P = TypeVar("P")
# For each place in an input, the edits to try there, boldest first.
Places = Iterator[Iterable[P]]
Wanted = Callable[[bytes], bool]


@dataclass
class Items(Generic[E]):
    """What lies along one axis: cases, rows, elements, vertices or characters."""

    length: int
    # The input with only those items, in each way that its counts and indices could follow.
    keeping: Callable[[Spans], Iterable[E]]


@dataclass(eq=False)
class Column:
    """Numbers that mean the same thing, across rows and cases. A letter is its place in the alphabet."""

    name: Any  # how its view knows it
    numbers: list[int]
    low: int
    high: int
    kind: Hashable  # the numbers of one kind are likely to be compared with each other
    is_symbol: bool = False  # letters, options and the like, on which arithmetic means nothing
    width: int = 0  # of a row, if they form a grid

    @property
    def simplest(self) -> int:
        return min(max(0, self.low), self.high)


class View(Protocol[E]):
    def axes(self) -> Iterator[Items[E]]:
        """Outer ones first."""

    @property
    def columns(self) -> Sequence[Column]: ...

    def assigning(self, numbers: Mapping[Column, list[int]]) -> E: ...


class PrintableView(View[P], Protocol[P]):
    def text(self, edit: P, wanted: Wanted) -> bytes | None:
        """The edited input, if it is wanted and, as far as the view can tell, valid."""
