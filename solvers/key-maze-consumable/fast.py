"""The set of key and door cells entered so far says it all: a letter's stock is its keys entered minus
its doors entered. That set changes only on those s <= 12 cells, so measure the walks between them once
and run Dijkstra over (such a cell, set entered). O(s nm + 2^s s^3) per case, in place of O(2^s nm).
"""

from heapq import heappop, heappush

from _shared.maze import DOORS, NEVER, Maze, distances, mazes
from _shared.reading import words


def direct_walks(maze: Maze, source: int, stops: list[int]) -> list[tuple[int, int]]:
    """(Index, distance) of each stop that can be reached without crossing another."""
    distance = distances(maze, [source], dead_ends=set(stops))
    return [(i, distance[stop]) for i, stop in enumerate(stops) if 0 < distance[stop] < NEVER]


def fewest_steps(maze: Maze) -> int:
    stops = maze.cells("abcdfABCDFE")  # key e opens nothing, so it is floor
    symbols = [maze.symbols[stop] for stop in stops]
    walks = [direct_walks(maze, source, stops) for source in [*stops, maze.start]]
    marked = dict.fromkeys("abcdfABCDFE", 0)  # the stops with each symbol, as a bit set
    for i, symbol in enumerate(symbols):
        marked[symbol] |= 1 << i

    def locked(i: int, entered: int) -> bool:
        door = symbols[i]
        if door not in DOORS or entered >> i & 1:
            return False
        return (entered & marked[door.lower()]).bit_count() == (entered & marked[door]).bit_count()

    best: list[dict[int, int]] = [{} for _ in walks]
    heap = [(0, len(stops), 0)]
    while heap:
        steps, here, entered = heappop(heap)
        if entered & marked["E"]:
            return steps
        if steps > best[here].get(entered, 0):
            continue
        for there, length in walks[here]:
            after = entered | 1 << there
            if steps + length < best[there].get(after, NEVER) and not locked(there, entered):
                best[there][after] = steps + length
                heappush(heap, (steps + length, there, after))
    return -1


for maze in mazes(words()):
    print(fewest_steps(maze))
