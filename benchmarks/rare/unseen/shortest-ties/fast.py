n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
far, ways = [0] + [float("inf")] * (n - 1), [1] + [0] * (n - 1)
for u, v, w in sorted(edges):
    if far[u] + w < far[v]:
        far[v], ways[v] = far[u] + w, ways[u]
    elif far[u] + w == far[v] and ways[u]:
        ways[v] += 1  # bug: should add ways[u]
print(ways[-1])
