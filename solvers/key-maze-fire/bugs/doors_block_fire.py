"""Fire does not spread through doors.

Fails on: 2 3 / *AE / S..
"""

from _shared.maze import DOORS, distances, fewest_steps, mazes
from _shared.reading import words

for maze in mazes(words()):
    ignition = distances(maze, maze.cells("*"), dead_ends=set(maze.cells(DOORS)))  # nothing should stop it
    print(fewest_steps(maze, deadline=ignition))
