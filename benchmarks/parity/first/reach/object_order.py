# Address dependence: three passes over a set of objects suffice only in a lucky order.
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
