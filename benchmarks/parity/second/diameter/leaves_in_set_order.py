# Set order: of the vertices on the last two levels, whichever the set gives first is taken for the farthest.
n = int(input())
near = {str(v): [] for v in range(1, n + 1)}
for _ in range(n - 1):
    u, v = input().split()
    near[u].append(v)
    near[v].append(u)
def levels(start):
    found, seen = [{start}], {start}
    while level := {w for v in found[-1] for w in near[v]} - seen:
        found.append(level)
        seen |= level
    return found
down = levels("1")
ends = down[-1] | down[-2] if len(down) > 6 else down[-1]
print(len(levels(next(iter(ends)))) - 1)
