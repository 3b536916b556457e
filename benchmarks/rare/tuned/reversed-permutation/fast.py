input()
p = list(map(int, input().split()))
i = len(p) - 2
while i > 0 and p[i] > p[i + 1]:  # bug: never reports the last permutation
    i -= 1
print(i)
