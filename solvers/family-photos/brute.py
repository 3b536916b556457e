"""There are n stacks of two photos, each photo worth a to Alice and b to Bonnie. In turn, Alice first,
they take the top photo of a stack or pass. The game ends with the last photo or two passes in a row.
Each wants her own total minus the other's to be as high as possible.

Input: n <= 10^5, then n lines a1 b1 a2 b2, top photo first (values 0..10^9).
Output: Alice's total minus Bonnie's.
"""

from collections.abc import Iterator

from _shared.photos import read_stacks

from harness.games import margin

Position = tuple[tuple[int, ...], int, int]  # photos taken per stack, player (0: Alice), passes in a row


def moves(position: Position) -> Iterator[tuple[int, Position]]:
    taken, player, passes = position
    if passes == 2 or min(taken) == 2:
        return
    yield 0, (taken, 1 - player, passes + 1)
    for i, count in enumerate(taken):
        if count < 2:
            yield stacks[i][2 * count + player], ((*taken[:i], count + 1, *taken[i + 1 :]), 1 - player, 0)


stacks = read_stacks()
print(margin(((0,) * len(stacks), 0, 0), moves))
