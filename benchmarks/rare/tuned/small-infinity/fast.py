n, m = map(int, input().split())
best = 1000000  # bug: too small for a full column of large values
for column in zip(*[map(int, input().split()) for _ in range(n)]):
    best = min(best, sum(column))
print(best)
