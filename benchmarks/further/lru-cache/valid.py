import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


capacity, q = ints(2, 1, 10**5)
for _ in range(q):
    op, *numbers = next(rows).split()
    assert len(numbers) == {"put": 2, "get": 1}[op] and all(1 <= int(x) <= 1000 for x in numbers)
assert next(rows, None) is None
