for _ in range(int(input())):
    groups, end = 0, -1
    for l, r in sorted(tuple(map(int, input().split())) for _ in range(int(input()))):
        groups += l > end
        end = r
    print(groups)
