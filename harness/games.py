"""Exhaustive search of two-player games, for writing brute forces.

A game is a function `moves(position)` that yields the positions one move away. A position is any
hashable value; if the players have different moves, it must say whose turn it is. Every game must
end: a position that can be reached from itself raises ValueError.

Each position is solved once, and the length of a game is limited by memory alone. To share that work
between several starts of one game, pass the same dictionary as `known` to each call of one function.
"""

from __future__ import annotations

# Brute forces start thousands of times, and importing typing takes longer than most of them run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable, Iterator
    from typing import TypeVar

    Position = TypeVar("Position", bound=Hashable)
    Value = TypeVar("Value")

__all__ = ["grundy", "margin", "mex", "minimax", "wins"]


def wins(
    start: Position,
    moves: Callable[[Position], Iterable[Position]],
    *,
    known: dict[Position, bool] | None = None,
) -> bool:
    """Whether the player to move wins, when a player with no move loses."""
    return _search(start, moves, lambda _, replies: False in replies, lambda _: False, known)


def minimax(
    start: Position,
    moves: Callable[[Position], Iterable[Position]],
    score: Callable[[Position], int],
    maximising: Callable[[Position], bool],
    *,
    limit: int | None = None,
    known: dict[Position, int] | None = None,
) -> int:
    """The final score under best play.

    `score` values a position with no moves, and `maximising` says whether the player to move wants it
    high. If all scores lie in -limit..limit, a player who can reach that end looks no further.
    """

    def best(position: Position, scores: list[int]) -> int:
        if not scores:
            return score(position)
        return max(scores) if maximising(position) else min(scores)

    def ideal(position: Position) -> int | None:
        if limit is None:
            return None
        return limit if maximising(position) else -limit

    return _search(start, moves, best, ideal, known)


def margin(
    start: Position,
    moves: Callable[[Position], Iterable[tuple[int, Position]]],
    *,
    known: dict[Position, int] | None = None,
) -> int:
    """The first player's points minus the second's, when they alternate and each move earns points.

    Here `moves` yields pairs: the mover's points, and the next position.
    """
    earnings: dict[Position, list[int]] = {}

    def successors(position: Position) -> Iterator[Position]:
        earned = earnings[position] = []
        for points, successor in moves(position):
            earned.append(points)
            yield successor

    def best(position: Position, replies: list[int]) -> int:
        options = zip(earnings.pop(position), replies, strict=True)
        return max((points - reply for points, reply in options), default=0)

    return _search(start, successors, best, lambda _: None, known)


def grundy(
    start: Position,
    moves: Callable[[Position], Iterable[Position]],
    *,
    known: dict[Position, int] | None = None,
) -> int:
    """The Grundy value of a position of an impartial game: 0 exactly if the player to move loses."""
    return _search(start, moves, lambda _, values: mex(values), lambda _: None, known)


def mex(values: Iterable[int]) -> int:
    """The least non-negative integer that is not among the values."""
    present = set(values)
    least = 0
    while least in present:
        least += 1
    return least


def _search(
    start: Position,
    moves: Callable[[Position], Iterable[Position]],
    combine: Callable[[Position, list[Value]], Value],
    ideal: Callable[[Position], Value | None],
    known: dict[Position, Value] | None,
) -> Value:
    """Value a position from its successors, trying no more of them once one has the ideal value."""
    if known is None:
        known = {}
    if start in known:
        return known[start]
    nothing: Iterator[Position] = iter(())
    # An explicit stack, as games outlast the recursion limit; a dictionary, to notice cycles.
    path: dict[Position, tuple[Iterator[Position], list[Value], Value | None]] = {}
    values: list[Value] = []
    position, untried, goal = start, iter(moves(start)), ideal(start)
    while True:
        for successor in untried:
            value = known.get(successor)
            if value is None:
                path[position] = untried, values, goal
                if successor in path:
                    raise ValueError(f"the game may never end: position {successor!r} repeats")
                position, untried, values, goal = successor, iter(moves(successor)), [], ideal(successor)
                break
            values.append(value)
            if value == goal:
                untried = nothing
                break
        else:
            value = known[position] = combine(position, values)
            if not path:
                return value
            position, (untried, values, goal) = path.popitem()
            values.append(value)
            if value == goal:
                untried = nothing
