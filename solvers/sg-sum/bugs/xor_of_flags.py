"""Each heap contributes only whether it is won, not its Grundy value.

Fails on: 1 / 2 2 / 1 2 / 4 2
"""

from _shared.subtraction import games

for amounts, heaps in games():
    won: list[bool] = []
    for size in range(max(heaps) + 1):
        won.append(any(not won[size - amount] for amount in amounts if amount <= size))
    print("Yes" if sum(won[heap] for heap in heaps) % 2 else "No")
