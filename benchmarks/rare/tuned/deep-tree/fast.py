for _ in range(int(input())):
    n = int(input())
    up = [0, 0, *map(int, input().split())]
    depth = [0, 0] + [1] * (n - 1)
    for level in range(6):  # bug: too few doublings
        depth = [depth[v] + depth[up[v]] for v in range(n + 1)]
        up = [up[up[v]] for v in range(n + 1)]
    print(max(depth))
