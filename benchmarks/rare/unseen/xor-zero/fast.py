input()
print(2 ** len(set(input().split())))  # bug: different numbers may still be dependent
