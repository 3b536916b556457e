"""Key maze with pairs of portals: from a digit, one step may lead to its twin."""

from _mazes import add_families, maze, scatter
from duipai import Format, declare


@declare(time_limit=10, memory_limit=256)
def key_maze_portals(f: Format):
    for _ in f.cases_until_eof(brute=2):
        maze(f, counts=dict.fromkeys("0123456789", (0, 2)))


def add_portals(cells, draw):
    for digit in draw.sample("0123456789", draw.randint(1, min(10, 1 + len(cells) // 10))):
        scatter(cells, digit * 2, draw)


add_families(key_maze_portals, add_portals)
key_maze_portals.literal("jump-costs-a-step", "1 4\nE11S", answer=3)
