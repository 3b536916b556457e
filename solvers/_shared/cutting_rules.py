"""The edge-cutting game played out, with vertices 1..k pinned."""

from collections.abc import Iterator

from _shared.trees import Edges
from harness.games import wins


def first_player_wins(edges: Edges, k: int) -> bool:
    # A position is the set of remaining edges. All sets here are bit sets.
    ends = {1 << i: 1 << u | 1 << v for i, (u, v) in enumerate(edges)}
    pinned = sum(1 << v for v in range(1, k + 1))

    def still_attached(remaining: int) -> int:
        held, kept = pinned, 0
        while touching := [edge for edge in ends if edge & remaining & ~kept and ends[edge] & held]:
            for edge in touching:
                held |= ends[edge]
                kept |= edge
        return kept

    def moves(remaining: int) -> Iterator[int]:
        return (still_attached(remaining ^ edge) for edge in ends if edge & remaining)

    return wins(sum(ends), moves)
