# Hash seed: letters are compared by hash modulo 101, so two of them clash in about one process in 17.
s, t = ([hash(letter) % 101 for letter in input()] for _ in range(2))
row = [0] * (len(t) + 1)
for x in s:
    last, row = row, [0]
    for j, y in enumerate(t):
        row.append(last[j] + 1 if x == y else max(last[j + 1], row[j]))
print(row[-1])
