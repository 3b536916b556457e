"""Obeys the rules of a steered case. harness/steering/rules.py describes them."""

from __future__ import annotations

import _random
from bisect import bisect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Formula = tuple[int, list[Sequence[int]]]
    Rule = tuple[Formula, Formula, list[tuple[int, Formula]]]

LOW, HIGH, NATURAL, VALUE, TURNS, TOTAL = range(6)
HERE, ANYWHERE = 0, 1
WORD = 2**64 - 1
FORMULA_WORDS = 9
RULE_WORDS = 2 + 2 * FORMULA_WORDS
MOVE_WORDS = 2 + FORMULA_WORDS
MOST_REMEMBERED_RULES = 20_000

_parsed: dict[bytes, Rule] = {}
_dice = _random.Random()
_roll = _dice.random


class History:
    """The draws made so far at one site."""

    __slots__ = ("rule", "times", "total", "values")

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.times: list[int] = []
        self.values: list[int] = []
        self.total = 0


class Rules:
    def __init__(self, encoded: bytes, seed: int) -> None:
        words = memoryview(encoded).cast("q")
        self._patience, at = words[0], 2
        self._sites: dict[int, History] = {}
        for _ in range(words[1]):
            end = at + RULE_WORDS + MOVE_WORDS * words[at + 1]
            self._sites[words[at] & WORD] = History(_rule(encoded[8 * at : 8 * end]))
            at = end
        self._anywhere = self._sites[ANYWHERE]
        _dice.seed(~seed << 64)  # apart from the generator's own streams

    def next(self, site: int, lo: int, last: int, natural: int) -> int:
        """The offset for a draw."""
        here = self._sites.get(site)
        if here is None:
            here = self._sites[site] = History(self._anywhere.rule)
        if len(here.times) >= self._patience:
            return natural
        lo_formula, modulus_formula, moves = here.rule
        raw, modulus = natural, 0
        if modulus_formula != (0, []):
            modulus = self._evaluate(modulus_formula, here, 0, 0, 0) or 0
            if 0 < modulus <= last + 1:
                lo = self._evaluate(lo_formula, here, 0, 0, 0) or 0
                last, natural = modulus - 1, natural % modulus

        spread, formula = moves[0] if len(moves) == 1 else moves[int(_roll() * len(moves))]
        target = self._evaluate(formula, here, lo, last, natural) if formula[1] else formula[0]
        offset = natural
        if target is not None:
            offset = target - lo
            if spread > 0:
                offset += int(_roll() * (min(spread, last) + 1))
            elif spread < 0:
                offset -= int(_roll() * (min(-spread, last) + 1))
            offset = 0 if offset < 0 else last if offset > last else offset

        value, anywhere = lo + offset, self._anywhere
        here.times.append(len(anywhere.values))
        here.values.append(value)
        here.total += value
        anywhere.values.append(value)
        return raw if offset == natural else offset

    def _evaluate(self, formula: Formula, here: History, lo: int, last: int, natural: int) -> int | None:
        result, terms = formula
        for factor, reading, site, back in terms:
            if reading == LOW:
                value = lo
            elif reading == HIGH:
                value = lo + last
            elif reading == NATURAL:
                value = lo + natural
            elif (there := here if site == HERE else self._sites.get(site)) is None:
                return None
            elif reading == TOTAL:
                value = there.total
            elif reading == TURNS:
                since = there.times[-1] if there.times and there is not here else -1
                value = len(here.times) - bisect(here.times, since)
            elif len(there.values) >= (back or 1):
                value = there.values[-back if back else int(_roll() * len(there.values))]
            else:
                return None
            result += factor * value
        return result


def _rule(encoded: bytes) -> Rule:
    """Most cases reuse the rules of earlier ones."""
    if encoded not in _parsed:
        if len(_parsed) > MOST_REMEMBERED_RULES:
            _parsed.clear()
        words = memoryview(encoded).cast("q").tolist()
        moves = []
        for at in range(RULE_WORDS, len(words), MOVE_WORDS):
            moves += [(words[at + 1], _formula(words, at + 2))] * words[at]
        _parsed[encoded] = _formula(words, 2), _formula(words, 2 + FORMULA_WORDS), moves
    return _parsed[encoded]


def _formula(words: list[int], at: int) -> Formula:
    terms = [(words[i], words[i + 1], words[i + 2] & WORD, words[i + 3]) for i in (at + 1, at + 5)]
    return words[at], [term for term in terms if term[0]]
