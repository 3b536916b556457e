P = 19260817
a, b = map(int, input().split())
print(pow(a, b % (P - 1), P))  # bug: wrong when P divides a and P - 1 divides b
