n, m = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(n)]
best = grid[0][0]
column = [0] * max(n, m)
for top in range(n):
    column[:m] = [0] * m
    for row in grid[top:]:
        run = 0
        for j in range(m):
            column[j] += row[j]
            run = max(run, 0) + column[j]
            best = max(best, run)
print(best)
