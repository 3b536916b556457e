from collections import Counter
n = int(input())
degree = Counter(v for _ in range(n - 1) for v in input().split())
forks = [d for d in degree.values() if d > 2]
print(sum(forks[1:]) - 2 * len(forks[1:]) + forks[0])  # bug: a path has no fork
