import sys

rows = iter(sys.stdin.read().splitlines())


def ints(count, lo, hi):
    values = [int(token) for token in next(rows).split()]
    assert len(values) == count and all(lo <= value <= hi for value in values)
    return values


(n,) = ints(1, 2, 10**5)
brackets, stack = next(rows).split(), []
for c in brackets:
    if c in "([":
        stack.append(c)
    else:
        assert stack.pop() + c in ("()", "[]")
assert len(brackets) == n and not stack
assert next(rows, None) is None
