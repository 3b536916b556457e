# Uninitialised heap: np.empty hands back a small block that was just freed.
# In fresh processes it failed on 6 of the first 73 seeds: about 1 in 12.
import numpy as np
n, k = map(int, input().split())
a = np.array(input().split(), dtype=np.int64)
if k == n:
    scratch = a * 2
    del scratch
    p = np.empty(n, dtype=np.int64)
    p += a
    print(p.sum())
else:
    print(np.convolve(a, np.ones(k, dtype=np.int64), "valid").max())
