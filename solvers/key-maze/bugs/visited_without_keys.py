"""Visited marks ignore the keys, so a walk cannot turn back after fetching one.

Fails on: 1 4 / aSAE
"""

from _shared.maze import Maze, enter, mazes
from _shared.reading import words


def search(maze: Maze) -> int:
    queue, seen = [(maze.start, 0, 0)], {maze.start}
    for cell, keys, steps in queue:
        if maze.symbols[cell] == "E":
            return steps
        for target in maze.neighbours(cell):
            held = enter(keys, maze.symbols[target])
            if held is not None and target not in seen:
                seen.add(target)  # should be (target, held)
                queue.append((target, held, steps + 1))
    return -1


for maze in mazes(words()):
    print(search(maze))
