"""Game on Tree (AtCoder AGC017 D): a move cuts an edge and discards the part without vertex 1."""

from _trees import add_families
from duipai import Format, declare


@declare(time_limit=10, memory_limit=256)
def tree_game(f: Format):
    n = f.integer("n", 2, 10**5, brute=13)
    f.tree("edges", n)


add_families(tree_game)
tree_game.literal("child-first", "2\n2 1", answer="Alice")
