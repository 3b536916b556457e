"""Key maze in which a door uses up a key, and then stays open."""

from _mazes import DOORS, KEYS, add_families, maze
from duipai import Format, at_most, declare

MOST_LOCKS = 12  # keys and doors together


@declare(time_limit=10, memory_limit=256)
def key_maze_consumable(f: Format):
    for _ in f.cases_until_eof(brute=2):
        maze(f, counts={KEYS + DOORS: at_most(MOST_LOCKS)})


add_families(key_maze_consumable, most_locks=MOST_LOCKS)
key_maze_consumable.literal("two-keys-two-doors", "1 6\nSaaAAE", answer=5)
