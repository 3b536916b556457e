"""Key maze with one or more exits, any of which ends the walk."""

from _mazes import add_families, maze, scatter
from duipai import Format, at_least, declare


@declare(time_limit=10, memory_limit=256)
def key_maze_exits(f: Format):
    for _ in f.cases_until_eof(brute=2):
        maze(f, counts={"E": at_least(1)})


def add_exits(cells, draw):
    scatter(cells, "E" * draw.randint(0, 2), draw)


add_families(key_maze_exits, add_exits)
key_maze_exits.literal("second-exit-is-nearer", "1 3\nEES", answer=1)
