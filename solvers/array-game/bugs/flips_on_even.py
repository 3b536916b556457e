"""Every addition flips the parities, even that of an even amount.

Fails on: 1 1 2 / 1 / 1 1 1 2 / 2 1 1
"""

from _shared.range_queries import questions, read

m, array, operations = read()
flips = ((start, stop, None if amount is None else 1) for start, stop, amount in operations)
for cells in questions(array, flips):
    run = m
    for value in reversed(cells):
        run = 0 if value % 2 and run >= m else run + 1
    print(1 if run else 2)
