a, b = map(int, input().split())
print(-(-a // b) if a >= 0 else a // b + 1)  # bug: a negative multiple of b
