"""A move shifts a positive number of stones from one step to the step below; stones that leave step 1
are gone. A player who cannot move loses.

Input: T <= 100, then per case n and the counts on steps 1..n (sum of n <= 10^5, counts 0..10^9).
Output: per case, Yes if the first player wins, else No.
"""

from collections.abc import Iterator

from _shared.reading import arrays

from harness.games import wins

Steps = tuple[int, ...]


def moves(steps: Steps) -> Iterator[Steps]:
    for i, count in enumerate(steps):
        for moved in range(count, 0, -1):
            after = list(steps)
            after[i] -= moved
            if i > 0:
                after[i - 1] += moved
            yield tuple(after)


for steps in arrays():
    print("Yes" if wins(tuple(steps), moves) else "No")
