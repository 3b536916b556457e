"""What a generator's arguments may hold: its seed, and ranges from which the seed draws a number."""

import random
import re
from collections.abc import Sequence

SEED = "{seed}"
RANGE = re.compile(r"\{(-?\d{1,30})\.\.(-?\d{1,30})\}")
SEEDS_ALIKE = 8  # so many neighbouring seeds draw the same numbers, and so can share a warm process


def has_ranges(words: Sequence[str]) -> bool:
    return any(map(RANGE.search, words))


def with_numbers(words: list[str], seed: int) -> list[str]:
    """Small numbers are likelier. Half the time all are scaled alike, so that k <= n tends to hold."""
    if not has_ranges(words):
        return words
    chooser = random.Random(seed // SEEDS_ALIKE)
    shared = min(1.0, 1.1 * chooser.random()) if chooser.random() < 0.5 else None

    def draw(found: re.Match[str]) -> str:
        low, high = sorted(map(int, found.groups()))
        scale = chooser.random() if shared is None else shared
        return str(high if scale == 1 else min(high, low + int((high - low + 2) ** scale) - 1))

    return [RANGE.sub(draw, word) for word in words]
