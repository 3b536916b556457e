# Hash seed: ties are broken by the order of a set of strings.
input()
a = input().split()
print(max(set(a), key=a.count))
