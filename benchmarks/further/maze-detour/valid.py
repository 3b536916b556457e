import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


n, m = ints(2, 1, 1000)
grid = [next(rows) for _ in range(n)]
assert all(len(row) == m and set(row) <= set(".#") for row in grid) and grid[0][0] == grid[-1][-1] == "."
assert next(rows, None) is None
