n = int(input())
p = list(map(int, input().split()))
l, r = 0, n - 1
while l < r and p[l] == l + 1:
    l += 1
while l < r and p[r] == r + 1:
    r -= 1
print(r - l + 1)  # bug: a sorted permutation needs nothing
