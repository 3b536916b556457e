"""The pieces of the solution to family-photos."""

from collections.abc import Callable

from _shared.reading import numbers, rows

Stack = tuple[int, ...]  # a1, b1, a2, b2
Photo = tuple[int, int]  # its worth to Alice and to Bonnie


def read_stacks() -> list[Stack]:
    tokens = numbers()
    return list(rows(tokens, next(tokens), 4))


def split(stacks: list[Stack]) -> tuple[list[Photo], list[Stack]]:
    """The photos of the stacks whose top matters at least as much as their bottom, and the other stacks."""
    pool, others = [], []
    for a1, b1, a2, b2 in stacks:
        if a1 + b1 >= a2 + b2:
            pool += (a1, b1), (a2, b2)
        else:
            others.append((a1, b1, a2, b2))
    return pool, others


def draft(pool: list[Photo], priority: Callable[[Photo], int] = sum) -> int:
    """Alice's lead when the players take turns at the photo of highest priority."""
    order = sorted(pool, key=priority, reverse=True)
    return sum(a for a, _ in order[::2]) - sum(b for _, b in order[1::2])


def opened_if_profitable(stack: Stack) -> int:
    """Alice's lead from a stack whose opener gets the top photo and gives away the bottom one."""
    a1, b1, a2, b2 = stack
    return max(a1 - b2, 0) - max(b1 - a2, 0)
