"""A move rearranges the letters of a word or deletes one of them, and must give a word that has not
occurred in the game. The empty word is allowed. A player who cannot move loses.

Input: n k p (n <= 250,000, k <= 26, p a prime in 10^8..10^9 + 100).
Output: the number of words of length n over k letters on which the first player wins, modulo p.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from _shared.reading import numbers

from harness.games import wins

# Unseen arrangements are interchangeable and longer words never return, so a position is the sorted
# letters and the number of their arrangements that have not occurred.
Position = tuple[str, int]


@cache
def arrangements(letters: str) -> int:
    return factorial(len(letters)) // prod(factorial(letters.count(letter)) for letter in set(letters))


def arrive(letters: str) -> Position:
    return letters, arrangements(letters) - 1


def moves(position: Position) -> Iterator[Position]:
    letters, unseen = position
    for letter in dict.fromkeys(letters):
        yield arrive(letters.replace(letter, "", 1))
    if unseen:
        yield letters, unseen - 1


n, k, p = numbers()
known: dict[Position, bool] = {}
starts = map("".join, combinations_with_replacement("abcdefghijklmnopqrstuvwxyz"[:k], n))
print(sum(arrangements(letters) for letters in starts if wins(arrive(letters), moves, known=known)) % p)
