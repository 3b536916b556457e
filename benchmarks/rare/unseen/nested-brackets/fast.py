stack = [0.0]  # bug: a float loses the low bits of a deep score
for c in input():
    if c == "(":
        stack.append(0.0)
    else:
        inner = stack.pop()
        stack[-1] += max(2 * inner, 1)
print(int(stack[0]))
