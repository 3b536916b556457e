import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


(n,) = ints(1, 3, 10**5)
assert len({tuple(ints(2, -1000, 1000)) for _ in range(n)}) == n
assert next(rows, None) is None
