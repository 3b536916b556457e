input()
round_depth = square_depth = best = 0
for c in input().split():
    round_depth += (c == "(") - (c in ")]" and round_depth > 0)
    square_depth += (c == "[") - (c == "]")
    best = max(best, round_depth, square_depth)
print(best)
