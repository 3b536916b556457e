input()
round_depth = square_depth = best = 0
for c in input().split():
    round_depth += (c == "(") - (c == ")")
    square_depth += (c == "[") - (c == "]")
    best = max(best, round_depth, square_depth)
print(best)
