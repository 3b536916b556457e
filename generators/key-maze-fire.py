"""Key maze in which fire spreads from each `*`, one cell a step, through everything but walls."""

from _mazes import add_families, maze, scatter
from duipai import Format, at_least, declare


@declare(time_limit=10, memory_limit=256)
def key_maze_fire(f: Format):
    for _ in f.cases_until_eof(brute=2):
        maze(f, counts={"*": at_least(0)})


def add_fire(cells, draw):
    """Few fires: with many, the answer is always -1."""
    scatter(cells, "*" * draw.choice([0, 1, 1, 1, 2]), draw)


add_families(key_maze_fire, add_fire)


@key_maze_fire.family(weight=6)
def race_to_the_exit(case, draw):
    """Fire comes through doors from beyond the exit, and gets there with the walker or one step later."""
    steps = draw.randint(1, max(1, draw.most("m") // 2 - 1))
    beyond = draw.choices(".A", k=steps - draw.randint(0, 1))
    case.grid = ["S" + "." * (steps - 1) + "E" + "".join(beyond) + "*"]


key_maze_fire.literal("tie-with-the-fire", "1 3\n*ES", answer=-1)
