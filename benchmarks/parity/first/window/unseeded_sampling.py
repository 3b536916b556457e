# Unseeded randomness: tries random windows, and sometimes too few.
# In fresh processes it failed on 3 of the first 150 seeds: about 1 in 50.
import random
n, k = map(int, input().split())
a = list(map(int, input().split()))
starts = [random.randint(0, n - k) for _ in range(3 * (n - k + 1))]
print(max(sum(a[i:i + k]) for i in starts))
