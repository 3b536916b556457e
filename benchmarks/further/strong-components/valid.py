import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


(n,) = ints(1, 1, 500)
assert not any(ints(n, 0, 1)[i] for i in range(n))
assert next(rows, None) is None
