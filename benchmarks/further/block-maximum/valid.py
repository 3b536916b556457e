import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


n, q = ints(2, 1, 10**5)
ints(n, 1, 10**6)
for _ in range(q):
    left, right = ints(2, 1, n)
    assert left <= right
assert next(rows, None) is None
