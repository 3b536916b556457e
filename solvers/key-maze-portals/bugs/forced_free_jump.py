"""A step onto a portal lands on its twin at once, although the jump is optional and costs a step.

Fails on: 1 4 / E11S
"""

from _shared.maze import fewest_steps, mazes
from _shared.reading import words

for maze in mazes(words()):
    twin = dict(maze.portals()) | {b: a for a, b in maze.portals()}
    for cell, offsets in enumerate(maze.offsets):
        landings = (twin.get(cell + offset, cell + offset) for offset in offsets)
        maze.offsets[cell] = tuple(landing - cell for landing in landings)
    print(fewest_steps(maze))
