a, b, c, d = [tuple(map(int, input().split())) for _ in range(4)]
def side(p, q, r): return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])
print(side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) <= 0)  # bug: apart on one line
