input()
best = here = 0  # bug: allows the empty segment
for x in map(int, input().split()):
    here = max(x, here + x)
    best = max(best, here)
print(best)
