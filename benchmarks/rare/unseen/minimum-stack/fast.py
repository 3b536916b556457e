stack, least = [], []
for _ in range(int(input())):
    words = input().split()
    if words[0] == "push":
        stack.append(int(words[1]))
        if not least or stack[-1] < least[-1]:  # bug: an equal minimum must be kept too
            least.append(stack[-1])
    elif least[-1:] == [stack.pop()]:
        least.pop()
    print(least[-1] if least else -1)
