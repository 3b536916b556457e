"""Either player's move shrinks one gap between tokens, so this is a subtraction game on 2n heaps.
Hand out one Grundy value at a time: the smallest heap still in the running takes it, and every heap
that can move there drops out, in one operation on a big integer. O(D^2 / wordsize + n) for a widest gap D.
"""

from functools import reduce
from operator import xor

from _shared.reading import numbers, rows, take


def prime_factor_counts(size: int) -> list[int]:
    counts = [0] * size
    for prime in range(2, size):
        if not counts[prime]:
            for multiple in range(prime, size, prime):
                counts[multiple] = counts[multiple // prime] + 1
    return counts


def grundy_values(size: int, forbidden: int) -> list[int]:
    # Heap 0 is the highest bit: bit_length finds the smallest heap, and the integers shrink as they go.
    counts = prime_factor_counts(size)
    not_a_move = int("0" + "".join("01"[k == forbidden or not 0 < counts[k] <= 2] for k in range(1, size)), 2)
    values = [0] * size
    unvalued = bytearray(b"1" * size)
    value = 0
    while candidates := int(unvalued, 2):
        while candidates:
            heap = size - candidates.bit_length()
            values[heap] = value
            unvalued[heap] = ord("0")
            candidates &= not_a_move >> heap
        value += 1
    return values


tokens = numbers()
n, f = take(tokens, 2)
heaps = [gap - 1 for blue, white, red in rows(tokens, n, 3) for gap in (white - blue, red - white)]
values = grundy_values(max(heaps) + 1, f)
print("Alice\nBob" if reduce(xor, (values[heap] for heap in heaps)) else "Bob\nAlice")
