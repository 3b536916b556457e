"""Breadth-first search of a maze with keys and doors. A set of keys is a bit mask."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator

DOORS = "ABCDF"
KEY_BIT = {"a": 1, "b": 2, "c": 4, "d": 8, "e": 16, "f": 32}
NEVER = 1 << 30


class Maze:
    """A grid as one string, walled in so that no step needs a bounds check. A cell is an index."""

    def __init__(self, rows: list[str]) -> None:
        width = len(rows[0]) + 1
        self.symbols = "#".join(["#" * width, *rows, "#" * width])
        self.start = self.symbols.index("S")
        self.offsets: list[tuple[int, ...]] = [(-1, 1, -width, width)] * len(self.symbols)

    def cells(self, symbols: str) -> list[int]:
        return [cell for cell, symbol in enumerate(self.symbols) if symbol in symbols]

    def neighbours(self, cell: int) -> list[int]:
        return [cell + offset for offset in self.offsets[cell] if self.symbols[cell + offset] != "#"]

    def portals(self) -> list[tuple[int, int]]:
        digits = (digit for digit in "0123456789" if digit in self.symbols)
        return [(self.symbols.index(digit), self.symbols.rindex(digit)) for digit in digits]

    def link(self, cell: int, target: int) -> None:
        """Allow a step from the cell to the target."""
        self.offsets[cell] += (target - cell,)


def mazes(tokens: Iterator[str]) -> Iterator[Maze]:
    for height in tokens:
        next(tokens)  # the width
        yield Maze([next(tokens) for _ in range(int(height))])


def enter(keys: int, symbol: str) -> int | None:
    """The keys held after entering a cell, or None if it is locked."""
    if symbol in DOORS:
        return keys if keys & KEY_BIT[symbol.lower()] else None
    # Key e opens nothing, and leaving it on the floor halves the states.
    return keys if symbol == "e" else keys | KEY_BIT.get(symbol, 0)


def fewest_steps(
    maze: Maze, enter: Callable[[int, str], int | None] = enter, deadline: list[int] | None = None
) -> int:
    """The distance from S to the nearest E, or -1. A cell may be entered only before its deadline."""
    symbols, offsets = maze.symbols, maze.offsets
    walls = [symbol == "#" for symbol in symbols]
    tried: dict[int, list[bool]] = defaultdict(walls.copy)  # by the keys held when stepping in
    frontier = {0: [maze.start]}
    steps = 0
    while frontier:
        steps += 1
        arrivals = defaultdict(list)
        for keys, cells in frontier.items():
            closed = tried[keys]
            for cell in cells:
                for offset in offsets[cell]:
                    target = cell + offset
                    if closed[target]:
                        continue
                    closed[target] = True
                    symbol = symbols[target]
                    held = keys if symbol == "." else enter(keys, symbol)
                    if held is None or (deadline and steps >= deadline[target]):
                        continue
                    if symbol == "E":
                        return steps
                    arrivals[held].append(target)
        frontier = arrivals
    return -1


def distances(maze: Maze, sources: list[int], dead_ends: Container[int] = ()) -> list[int]:
    """Each cell's distance from the nearest source, ignoring locks. Dead ends are entered but not left."""
    symbols, offsets = maze.symbols, maze.offsets
    distance = [NEVER] * len(symbols)
    for source in sources:
        distance[source] = 0
    queue = list(sources)
    for cell in queue:
        for offset in offsets[cell]:
            target = cell + offset
            if distance[target] == NEVER and symbols[target] != "#":
                distance[target] = distance[cell] + 1
                if target not in dead_ends:
                    queue.append(target)
    return distance
