import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


n, room = ints(2, 1, 600)
ints(n, 1, 100)
ints(n, 1, 1000)
assert next(rows, None) is None
