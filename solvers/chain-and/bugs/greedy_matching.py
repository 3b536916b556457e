"""Each item is paired with the first that fits, and no pair is ever undone.

Fails on: 4 / 1 3 1 2
"""

from _shared.reading import numbers

n, *values = numbers()
single: list[int] = []
for value in values:
    partner = next((other for other in single if value & other), None)
    if partner is None:
        single.append(value)  # should look for an augmenting path
    else:
        single.remove(partner)
print("Yes" if single else "No")
