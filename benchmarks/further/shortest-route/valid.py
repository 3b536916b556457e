import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


n, m = ints(2, 1, 10**5)
edges = [ints(3, 1, 10**5) for _ in range(m)]
assert all(u != v and max(u, v) <= n and w <= 100 for u, v, w in edges)
assert len({(u, v) for u, v, _ in edges}) == m
assert next(rows, None) is None
