"""The input of sg-sum."""

from collections.abc import Iterator

from _shared.reading import numbers, take


def games() -> Iterator[tuple[list[int], list[int]]]:
    """Each case's allowed amounts and heaps."""
    tokens = numbers()
    for _ in range(next(tokens)):
        n, k = take(tokens, 2)
        yield take(tokens, k), take(tokens, n)
