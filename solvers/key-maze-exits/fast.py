"""Key-maze's search knows an exit by its symbol and meets states in order of distance, so it already
stops at the nearest one. O(2^6 nm) per case.
"""

from _shared.maze import fewest_steps, mazes
from _shared.reading import words

for maze in mazes(words()):
    print(fewest_steps(maze))
