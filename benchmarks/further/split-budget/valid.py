import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


for _ in range(*ints(1, 1, 100)):
    ints(*ints(1, 1, 3000), 1, 10**9)
assert next(rows, None) is None
