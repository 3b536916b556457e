import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


(n,) = ints(1, 2, 10**5)
group = list(range(n + 1))
for _ in range(n - 1):
    u, v = (group[end] for end in ints(2, 1, n))
    assert u != v
    group = [u if g == v else g for g in group]
assert next(rows, None) is None
