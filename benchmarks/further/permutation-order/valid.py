import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


(n,) = ints(1, 1, 40)
assert len(set(ints(n, 1, n))) == n
assert next(rows, None) is None
