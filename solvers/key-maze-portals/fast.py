"""A jump costs one step like any other, so it is one more edge in key-maze's search.
O(2^6 nm) per case.
"""

from _shared.maze import fewest_steps, mazes
from _shared.reading import words

for maze in mazes(words()):
    for portal, twin in maze.portals():
        maze.link(portal, twin)
        maze.link(twin, portal)
    print(fewest_steps(maze))
