from itertools import groupby
print("".join(c + chr(48 + len(list(g))) for c, g in groupby(input())))  # bug: counts of two digits
