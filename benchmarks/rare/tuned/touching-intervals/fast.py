events = []
for _ in range(int(input())):
    l, r = map(int, input().split())
    events += [(l, 1), (r, -1)]  # bug: ends sort before starts
best = now = 0
for _, change in sorted(events):
    now += change
    best = max(best, now)
print(best)
