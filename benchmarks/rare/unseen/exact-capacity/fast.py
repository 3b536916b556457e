n, room = map(int, input().split())
count = 0
for x in sorted(map(int, input().split())):
    if x < room:  # bug: an exact fit is refused
        room -= x
        count += 1
print(count)
