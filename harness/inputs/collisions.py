"""Keys that make a hash table with its default hash take quadratic time."""

from itertools import cycle, islice, pairwise

# The numbers of buckets through which libstdc++'s unordered_map grows, each when the one before is full.
_BUCKETS = (
    1,
    13,
    29,
    59,
    127,
    257,
    541,
    1109,
    2357,
    5087,
    10273,
    20753,
    42043,
    85229,
    172933,
    351061,
    712697,
)


def against_unordered_map(count: int, lo: int, hi: int) -> list[int]:
    """Enough keys of one bucket to make the table grow to that number of buckets, and then the same again."""
    lo = max(lo, min(hi, 0))
    step = 1
    for before, buckets in pairwise(_BUCKETS):
        if before < min(count * 3 // 4, (hi - lo) // buckets):
            step = buckets
    return list(islice(cycle(range(lo, hi + 1, step)[:step]), count))


def against_dict(count: int, lo: int, hi: int) -> list[int]:
    """Keys that fill the slots which CPython probes for one more key, and then that key again and again."""
    lo = max(lo, min(hi, 0))
    # Half as many keys as slots give the table this size, and leave half of the count for the look-ups.
    slots = 1 << max(min(count, (hi - lo) // 3).bit_length() - 1, 0)
    base = -(-lo // slots) * slots
    target = min(base + slots, hi)
    keys: dict[int, None] = {}
    slot, perturb = target % slots, max(target, 0)
    while len(keys) < slots // 2:
        keys[base + slot] = None
        perturb >>= 5
        slot = (5 * slot + perturb + 1) % slots
    return [*keys, *[target] * (count - len(keys))]
