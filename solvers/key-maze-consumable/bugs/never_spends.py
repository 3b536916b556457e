"""Keys are kept for good, as in key-maze.

Fails on: 1 5 / SaAAE
"""

from _shared.maze import fewest_steps, mazes
from _shared.reading import words

for maze in mazes(words()):
    print(fewest_steps(maze))
