y, m, d = map(int, input().split())
leap = y % 4 == 0 and (y % 100 != 0 or y % 400 == 0) and y % 3200 != 0  # bug: no such rule
print((m, d + 1) if (m, d) != (2, 28) or leap else (3, 1))
