# duipai: too slow
"""A state is marked only as it leaves the queue, so it is queued and expanded once for every shortest
path to it. The answers are right.
"""

from collections import deque

from _shared.maze import Maze, enter, mazes
from _shared.reading import words


def search(maze: Maze) -> int:
    queue, seen = deque([(maze.start, 0, 0)]), set()
    while queue:
        cell, keys, steps = queue.popleft()
        seen.add((cell, keys))  # should happen at the append
        if maze.symbols[cell] == "E":
            return steps
        for target in maze.neighbours(cell):
            held = enter(keys, maze.symbols[target])
            if held is not None and (target, held) not in seen:
                queue.append((target, held, steps + 1))
    return -1


for maze in mazes(words()):
    print(search(maze))
