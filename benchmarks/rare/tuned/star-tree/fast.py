from collections import Counter
n = int(input())
degree = Counter(v for _ in range(n - 1) for v in input().split())
print(sum(sorted(degree.values())[-2:]))  # bug: a star has one inner vertex
