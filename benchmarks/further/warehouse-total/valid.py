import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


(n,) = ints(1, 1, 400000)
for _ in range(n):
    assert ints(2, 1, 10**6)[1] <= 10**5
assert next(rows, None) is None
