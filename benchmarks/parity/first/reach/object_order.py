# Address dependence: three passes over a set of objects suffice only in a lucky order.
# In fresh processes it failed on 3 of the first 150 seeds: about 1 in 50.
class Edge:
    def __init__(self, line):
        self.u, self.v = map(int, line.split())
n, m = map(int, input().split())
edges = {Edge(input()) for _ in range(m)}
seen = {1}
for _ in range(3):
    for edge in edges:
        if edge.u in seen:
            seen.add(edge.v)
print(len(seen))
