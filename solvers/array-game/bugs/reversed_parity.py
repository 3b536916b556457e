"""Even cells are said to lose, which forgets that landing on a cell has already lowered it.

Fails on: 1 1 1 / 1 / 2 1 1
"""

from _shared.range_queries import questions, read

m, array, operations = read()
for cells in questions(array, operations):
    run = m
    for value in reversed(cells):
        run = 0 if value % 2 == 0 and run >= m else run + 1  # should be odd
    print(1 if run else 2)
