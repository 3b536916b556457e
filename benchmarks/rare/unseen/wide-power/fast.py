from math import log2
print(int(log2(int(input()))) + 1)  # bug: rounds up just below a large power of two
