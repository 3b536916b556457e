import math
print(int(math.log(int(input()), 10)) + 1)  # bug: inexact at some powers of ten
