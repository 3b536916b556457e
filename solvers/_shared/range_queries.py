"""The input of array-game."""

from collections.abc import Iterator

from _shared.reading import numbers, take

Operation = tuple[int, int, int | None]  # a slice's start and stop; the amount to add, or None to ask


def read() -> tuple[int, list[int], Iterator[Operation]]:
    """The longest jump m, the array and the operations."""
    tokens = numbers()
    n, m, q = take(tokens, 3)

    def operation() -> Operation:
        kind, left, right = take(tokens, 3)
        return left - 1, right, next(tokens) if kind == 1 else None

    return m, take(tokens, n), (operation() for _ in range(q))


def questions(array: list[int], operations: Iterator[Operation]) -> Iterator[list[int]]:
    """The cells that each question is about, with the additions made one cell at a time."""
    for start, stop, amount in operations:
        if amount is None:
            yield array[start:stop]
        else:
            array[start:stop] = [value + amount for value in array[start:stop]]
