"""The visited marks are not cleared between cases.

Fails on: 1 2 / SE / 1 2 / SE
"""

from _shared.maze import Maze, enter, mazes
from _shared.reading import words

seen: set[tuple[int, int]] = set()  # should be inside search


def search(maze: Maze) -> int:
    queue = [(maze.start, 0, 0)]
    for cell, keys, steps in queue:
        if maze.symbols[cell] == "E":
            return steps
        for target in maze.neighbours(cell):
            held = enter(keys, maze.symbols[target])
            if held is not None and (target, held) not in seen:
                seen.add((target, held))
                queue.append((target, held, steps + 1))
    return -1


for maze in mazes(words()):
    print(search(maze))
