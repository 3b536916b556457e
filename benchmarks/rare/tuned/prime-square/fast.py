n = int(input())
d = 2
while d * d < n and n % d:  # bug: stops short of the root
    d += 1
print("No" if d * d < n else "Yes")
