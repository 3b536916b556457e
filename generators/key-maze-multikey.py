"""Key maze in which each door needs every key of its own list."""

from _mazes import DOORS, KEYS, add_families, maze
from duipai import Format, declare


@declare(time_limit=10, memory_limit=256)
def key_maze_multikey(f: Format):
    for _ in f.cases_until_eof(brute=2):
        maze(f)
        for door in DOORS:
            f.word(door, 1, 100, KEYS, brute=3)


def choose_lists(case, draw):
    """Lists made of the keys in the maze: random ones would leave nearly every door shut."""
    present = [key for key in KEYS if any(key in row for row in case.grid)] or KEYS
    for door in DOORS:
        pool = present if draw.random() < 0.7 else [*present, door.lower()]
        setattr(case, door, "".join(draw.choices(pool, k=draw.randint(1, min(6, draw.most(door))))))


add_families(key_maze_multikey, complete=choose_lists)
key_maze_multikey.literal("one-key-of-two", "1 4\naSAE\nab b c d f", answer=-1)
