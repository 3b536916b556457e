"""Key maze: the shortest walk from S to E, where each door needs the key with its letter."""

from _mazes import add_families, maze
from duipai import Format, declare


@declare(time_limit=10, memory_limit=256)
def key_maze(f: Format):
    for _ in f.cases_until_eof(brute=2):
        maze(f)


add_families(key_maze)
key_maze.literal("key-behind-start", "1 4\naSAE", answer=4)
