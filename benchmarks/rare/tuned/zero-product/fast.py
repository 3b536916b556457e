input()
print(-1 if sum(int(x) < 0 for x in input().split()) % 2 else 1)  # bug: forgets zero
