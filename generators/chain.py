"""Chain: each item taken must share a prime factor with the one taken before it."""

from math import lcm

from _chains import add_families, items
from _primes import primes_below
from duipai import Subtask, declare

SUBTASKS = [
    Subtask("search", 30, {"n": 10}),
    Subtask("memo", 30, {"n": 20}),
    Subtask("matching", 40, {"n": 200}),
]

chain = declare(items, time_limit=10, memory_limit=256, subtasks=SUBTASKS)
add_families(chain, atoms=lambda: primes_below(1500), combine=lcm)

chain.literal("no-pair", "2\n2 3", answer="Yes")
chain.literal("two-triangles", "6\n2 2 2 3 3 3", answer="Yes")
