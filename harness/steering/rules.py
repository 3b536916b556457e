"""The rules that a generator's hook obeys while it is steered, and their form in native 64-bit words.

They follow a script that has no queues (see harness/shrinking/tape/format.py):

    rules:    patience, the number of rules, and then each rule
    rule:     site, the number of moves, a formula for lo, a formula for the modulus, and then each move
    move:     weight, spread, a formula for the target
    formula:  a constant, and two terms
    term:     factor, reading, site, back

A site draws naturally once it has made `patience` draws, so retry loops end. Until then each draw picks a
move by weight, and takes its target plus a random number between 0 and `spread`, kept within the range.
Where the modulus comes to more than 0, the range is that many values from `lo`, and the hook returns a raw
number that leaves the chosen remainder. A formula that reads a draw not yet made gives the natural draw.
"""

from array import array
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from harness.shrinking.tape.format import Padding, Script

WORD = 2**64 - 1
TERMS = 2

# In place of a site's name. The rule for ANYWHERE serves every site that has none of its own, and in a term
# ANYWHERE reads the values of all sites together.
HERE, ANYWHERE = 0, 1


class Quantity(IntEnum):
    LOW = 0  # the ends of this draw's range
    HIGH = 1
    NATURAL = 2  # what this draw would have been
    VALUE = 3  # the site's latest value if `back` is 1, the one before if 2, and any at random if 0
    TURNS = 4  # how many draws were made here since the site's latest; for HERE, since the start
    TOTAL = 5  # the sum of the site's values


class FormulaTerm(NamedTuple):
    reading: Quantity
    site: int = HERE
    back: int = 1
    factor: int = 1


class Formula(NamedTuple):
    constant: int = 0
    terms: tuple[FormulaTerm, ...] = ()

    def words(self) -> list[int]:
        words = [self.constant]
        for term in self.terms:
            words += (term.factor, term.reading, term.site, term.back)
        return words + [0, 0, 0, 0] * (TERMS - len(self.terms))


class Move(NamedTuple):
    target: Formula
    spread: int = 0
    weight: int = 1


class Remainder(NamedTuple):
    """How a generator uses a raw draw: it takes `lo + draw % modulus`."""

    lo: Formula = Formula()
    modulus: Formula = Formula()


def encode_head(record: bool, limit: int, patience: int, rules: int) -> bytes:
    """The start of a script, which that many rules must follow."""
    return Script(0, {}, limit, {}, Padding()).encode(record) + _encode((patience, rules))


def encode_rule(site: int, remainder: Remainder, moves: Sequence[Move]) -> bytes:
    words = [site, len(moves), *remainder.lo.words(), *remainder.modulus.words()]
    for move in moves:
        words += (move.weight, move.spread, *move.target.words())
    return _encode(words)


def _encode(words: Iterable[int]) -> bytes:
    return array("Q", [word & WORD for word in words]).tobytes()
