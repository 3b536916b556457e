MOD = 10**9 + 7
input()
total = 0
for x in map(int, input().split()):
    total += x
    if total > MOD:  # bug: should be >=
        total -= MOD
print(total)
