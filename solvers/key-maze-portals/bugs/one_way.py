"""The portal read first leads to its twin, but there is no jump back.

Fails on: 1 5 / E1#1S
"""

from _shared.maze import fewest_steps, mazes
from _shared.reading import words

for maze in mazes(words()):
    for portal, twin in maze.portals():
        maze.link(portal, twin)  # and the twin to the portal
    print(fewest_steps(maze))
