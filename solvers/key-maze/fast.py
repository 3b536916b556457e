"""A cell is worth revisiting only with different keys, so search breadth first over (cell, keys held),
marking each state as it is queued. O(2^6 nm) per case.
"""

from _shared.maze import fewest_steps, mazes
from _shared.reading import words

for maze in mazes(words()):
    print(fewest_steps(maze))
