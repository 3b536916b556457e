import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


n, m = ints(2, 1, 500)
for _ in range(n):
    ints(m, -50, 50)
assert next(rows, None) is None
