"""Standard input as tokens, however it is spaced."""

import sys
from collections.abc import Iterator
from itertools import islice


def numbers() -> Iterator[int]:
    return map(int, sys.stdin.read().split())


def words() -> Iterator[str]:
    return iter(sys.stdin.read().split())


def take(tokens: Iterator[int], count: int) -> list[int]:
    return list(islice(tokens, count))


def rows(tokens: Iterator[int], count: int, width: int) -> Iterator[tuple[int, ...]]:
    """The next `count` groups of `width` numbers, read as they are asked for."""
    return islice(zip(*[tokens] * width, strict=False), count)


def arrays() -> Iterator[list[int]]:
    """The cases of an input that is T, then T times a length and that many numbers."""
    tokens = numbers()
    for _ in range(next(tokens)):
        yield take(tokens, next(tokens))
