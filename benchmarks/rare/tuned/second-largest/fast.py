input()
best = second = 0
for x in map(int, input().split()):
    if x > best:
        best, second = x, best
    elif second < x < best:  # bug: a tie with the largest is skipped
        second = x
print(second)
