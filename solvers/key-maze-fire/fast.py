"""One search from all the fires gives the time at which each cell ignites. Arriving earlier never
hurts, so key-maze's search then needs only to respect those deadlines. O(2^6 nm) per case.
"""

from _shared.maze import distances, fewest_steps, mazes
from _shared.reading import words

for maze in mazes(words()):
    print(fewest_steps(maze, deadline=distances(maze, maze.cells("*"))))
