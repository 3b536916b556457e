n, q = map(int, input().split())
for _ in range(q):
    l, r = map(int, input().split())
    print(1 if l == 1 or r == n else 2)  # bug: cutting out everything leaves no piece
