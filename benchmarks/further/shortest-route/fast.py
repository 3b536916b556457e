import heapq

n, m = map(int, input().split())
out = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    out[u].append((v, w))
best, heap = {1: 0}, [(0, 1)]
while heap:
    d, u = heapq.heappop(heap)
    for v, w in out[u]:
        if v not in best:
            best[v] = d + w
            heapq.heappush(heap, (d + w, v))
print(best.get(n, -1))
