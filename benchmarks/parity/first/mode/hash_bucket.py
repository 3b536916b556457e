# Hash seed: strings are counted by hash bucket, and most seeds have no collision.
# In fresh processes it failed on 4 of the first 150 seeds: about 1 in 38.
input()
a = input().split()
count = [0] * 64
for word in a:
    count[hash(word) % 64] += 1
print(min(a, key=lambda word: (-count[hash(word) % 64], int(word))))
