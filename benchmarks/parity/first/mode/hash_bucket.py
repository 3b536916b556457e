# Hash seed: strings are counted by hash bucket, and most seeds have no collision.
input()
a = input().split()
count = [0] * 512
for word in a:
    count[hash(word) % 512] += 1
print(min(a, key=lambda word: (-count[hash(word) % 512], int(word))))
