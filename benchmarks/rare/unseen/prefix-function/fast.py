s = input()
border = [0]
for c in s[1:]:
    k = border[-1]
    for _ in range(3):  # bug: falls back only a few times
        if k and s[k] != c:
            k = border[k - 1]
    border.append(k + (s[k] == c))
print(border[-1])
