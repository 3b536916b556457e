# Set order: values are ranked by their first two digits alone, so ties fall in the order of the hashes.
input()
words = [word.zfill(3) for word in input().split()]
rank = {word: i for i, word in enumerate(sorted(set(words), key=lambda word: word[:2]))}
print(sum(rank[x] > rank[y] for i, x in enumerate(words) for y in words[i + 1 :]))
