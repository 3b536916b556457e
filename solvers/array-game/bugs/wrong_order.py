"""The cells' maps are composed from left to right.

Fails on: 2 1 1 / 1 2 / 2 1 2
"""

from _shared.range_queries import questions, read

m, array, operations = read()
for cells in questions(array, operations):
    run = m
    for value in cells:  # should be reversed
        run = 0 if value % 2 and run >= m else run + 1
    print(1 if run else 2)
