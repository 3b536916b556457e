import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


n, q = ints(2, 1, 10**5)
for _ in range(q):
    kind, left, right, *rest = map(int, next(rows).split())
    assert 1 <= left <= right <= n and len(rest) == {1: 1, 2: 1, 3: 0}[kind]
assert next(rows, None) is None
