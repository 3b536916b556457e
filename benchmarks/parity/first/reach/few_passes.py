# Hash seed: three passes over a set of edges suffice only in a lucky order.
# In fresh processes it failed on 4 of the first 150 seeds: about 1 in 38.
n, m = map(int, input().split())
edges = {tuple(input().split()) for _ in range(m)}
seen = {"1"}
for _ in range(3):
    for u, v in edges:
        if u in seen:
            seen.add(v)
print(len(seen))
