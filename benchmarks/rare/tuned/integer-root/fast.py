print(int(int(input()) ** 0.5))  # bug: rounds up just below a large square
