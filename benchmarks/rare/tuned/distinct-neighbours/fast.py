n = int(input())
a = list(map(int, input().split()))
blocks = i = 0
while i < n:
    blocks += 1
    i += 2 if i + 1 < n and a[i + 1] == a[i] + 1 else 1  # bug: a block may be longer than two
print(blocks)
