"""The exit is chosen before the search, as the nearest one if no door were locked.

Fails on: 1 6 / EAS..E
"""

from _shared.maze import distances, fewest_steps, mazes
from _shared.reading import words

for maze in mazes(words()):
    chosen = min(maze.cells("E"), key=distances(maze, [maze.start]).__getitem__)
    floor = maze.symbols.replace("E", ".")
    maze.symbols = floor[:chosen] + "E" + floor[chosen + 1 :]
    print(fewest_steps(maze))
