digits = list(map(int, input()))
for i in reversed(range(len(digits))):
    digits[i] = (digits[i] + 1) % 10
    if digits[i]:
        break
print(*digits, sep="")  # bug: the last carry is lost
