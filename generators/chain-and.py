"""Chain in which each item taken must share a set bit with the one taken before it."""

from operator import or_

from _chains import add_families, items
from duipai import declare

BITS = [1 << bit for bit in range(29)]

chain_and = declare(items, time_limit=10, memory_limit=256)
add_families(chain_and, atoms=lambda: BITS, combine=or_)

chain_and.literal("no-pair", "2\n1 2", answer="Yes")
