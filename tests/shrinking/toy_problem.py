"""A problem in miniature that runs in this process: a generator, and a reader that validates and judges."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from random import Random

from harness.shrinking.loop import Shrink
from harness.shrinking.text import shrink_text

BIG = 10**9


def reached(start, edges):
    seen = {start}
    while new := {head for tail, head in edges if tail in seen} - seen:
        seen |= new
    return seen


def printed(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows).encode()


class Invalid(Exception):
    pass


def need(condition):
    if not condition:
        raise Invalid


class Reader:
    def __init__(self, text):
        self.lines = text.decode().splitlines()[::-1]

    def words(self):
        need(self.lines)
        return self.lines.pop().split()

    def ints(self, length, low, high):
        values = [int(word) for word in self.words()]
        need(len(values) == length and all(low <= value <= high for value in values))
        return values

    def int(self, low=1, high=BIG):
        return self.ints(1, low, high)[0]

    def word(self, alphabet, length=None):
        [word] = self.words()
        need(set(word) <= set(alphabet) and length in (None, len(word)))
        return word

    def tree(self, n, base=1):
        edges = [self.ints(2, base, n - 1 + base) for _ in range(n - 1)]
        need(len(reached(base, edges + [edge[::-1] for edge in edges])) == n)
        return edges


@dataclass
class Shape:
    rows: Callable[[Random], list]
    read: Callable[[Reader], bool]  # whether the input fails; raises if it is invalid
    smallest: int  # in tokens

    def generate(self, seed):
        return printed(*self.rows(Random(seed)))

    def judge(self, text):
        """True if the input fails, False if it passes, and None if it is invalid."""
        try:
            reader = Reader(text)
            fails = bool(self.read(reader))
        except (Invalid, ValueError):
            return None
        return None if reader.lines else fails

    def failing(self, seed):
        return next(text for text in map(self.generate, count(1000 * seed + 1000)) if self.judge(text))

    def examples(self):
        return [self.generate(seed) for seed in range(40)]


def shrunk(text, fails, examples=(), validated=False):
    def first_failing(candidates):
        return next((index for index, candidate in enumerate(candidates) if fails(candidate)), None)

    shrink = Shrink(text, first_failing, seconds=60)
    shrink_text(shrink, examples, validated)
    return shrink
