"""A cell loses for the player to move exactly if it is odd and none of the next m cells loses. So a scan
from the right needs only the number of winning cells since the last losing one, capped at m.

Let the scan carry the current cell's parity too, and store just where the parity changes. Then adding to
a range alters two cells, and a segment tree of state maps needs no lazy updates. O(m (n + q log n)).
"""

from _shared.range_queries import read


def cell_map(m: int, parity_changes: int) -> bytes:
    """What passing a cell does to each state, 2 * (winning cells in a row) + (the cell's parity)."""
    return bytes(
        2 * (0 if odd and run == m else min(run + 1, m)) + (odd ^ parity_changes)
        for run in range(m + 1)
        for odd in (0, 1)
    )


class ScanTree:
    """Composes maps from right to left. A map is a byte string, so that `translate` composes two."""

    def __init__(self, maps: list[bytes]) -> None:
        self.size = len(maps)
        self.nodes = nodes = maps * 2
        for node in range(self.size - 1, 0, -1):
            nodes[node] = nodes[2 * node + 1].translate(nodes[2 * node].ljust(256))

    def replace(self, cell: int, new_map: bytes) -> None:
        nodes, node = self.nodes, self.size + cell
        while node and nodes[node] != new_map:
            nodes[node] = new_map
            new_map = nodes[node | 1].translate(nodes[node & ~1].ljust(256))
            node >>= 1

    def scan(self, start: int, stop: int, state: int) -> int:
        nodes, left, right = self.nodes, self.size + start, self.size + stop
        postponed = []
        while left < right:
            if left & 1:
                postponed.append(nodes[left])
            if right & 1:
                state = nodes[right - 1][state]
            left, right = (left + 1) >> 1, right >> 1
        for state_map in reversed(postponed):
            state = state_map[state]
        return state


m, array, operations = read()
maps = cell_map(m, 0), cell_map(m, 1)
# An even cell past the end gives every scan a known parity to start from.
changes = [(left ^ right) & 1 for left, right in zip([0, *array], [*array, 0], strict=True)]
tree = ScanTree([maps[change] for change in changes])
for start, stop, amount in operations:
    if amount is None:
        last_parity = tree.scan(stop, tree.size, 0) & 1
        run = tree.scan(start, stop, 2 * m + last_parity) // 2
        print(1 if run else 2)
    elif amount % 2:
        for cell in start, stop:
            changes[cell] ^= 1
            tree.replace(cell, maps[changes[cell]])
