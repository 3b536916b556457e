"""Only the first E that is read counts as an exit.

Fails on: 1 3 / EES
"""

from _shared.maze import fewest_steps, mazes
from _shared.reading import words

for maze in mazes(words()):
    before, first, after = maze.symbols.partition("E")
    maze.symbols = before + first + after.replace("E", ".")
    print(fewest_steps(maze))
