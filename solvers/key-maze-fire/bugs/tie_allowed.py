"""A cell may be entered at the very time that it catches fire.

Fails on: 1 3 / *ES
"""

from _shared.maze import distances, fewest_steps, mazes
from _shared.reading import words

for maze in mazes(words()):
    ignition = distances(maze, maze.cells("*"))
    print(fewest_steps(maze, deadline=[time + 1 for time in ignition]))  # one too late
