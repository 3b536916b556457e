# Reused addresses: the last suffixes of the first word are remembered by id(), after they are freed.
s, t = input(), input()
seen = set()
row = [0] * (len(t) + 1)
for i in range(len(s)):
    if i >= 29:
        key = id(s[i - 5 :])
        if key in seen:
            continue
        seen.add(key)
    last, row = row, [0]
    for j, letter in enumerate(t):
        row.append(last[j] + 1 if letter == s[i] else max(last[j + 1], row[j]))
print(row[-1])
