"""Cuts down the table that ends a large input, such as its queries, without parsing the input.

Parsing and printing millions of tokens for each candidate would take the whole budget. This needs a
validator, since it only guesses which number counts the rows.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from harness.edits.spans import Spans, count_of, take
from harness.shrinking.loop import Shrink

FEWEST_ROWS = 1000
LONGEST_HEADER = 100  # in bytes
FREE_PIECES = 4  # the rows may split into this many needed pieces, and one more for each gain
_COUNT = re.compile(rb"(?<!\S)[1-9][0-9]{3,8}(?!\S)")


class LastTable(NamedTuple):
    before: bytes  # up to its count
    between: bytes  # from its count to its rows
    rows: list[bytes]

    def keeping(self, spans: Spans) -> bytes:
        return b"".join([self.before, b"%d" % count_of(spans), self.between, *take(self.rows, spans)])


def cut_last_table(shrink: Shrink) -> bytes:
    """Returns an input to learn the format from, as the few rows that stay may not show it."""
    for table in _last_tables(shrink.best.splitlines(keepends=True)):
        needed = _bisect(shrink, table)
        if count_of(needed) < len(table.rows):
            return table.keeping([range(FEWEST_ROWS), *needed])
    return shrink.best


def _last_tables(lines: list[bytes]) -> Iterator[LastTable]:
    """Its count is on the line just before it, or on the first. Later numbers tend to count later parts."""
    if len(lines) <= FEWEST_ROWS:
        return
    just_before = [at for at, line in enumerate(lines) if line.strip() == b"%d" % (len(lines) - at - 1)]
    for at in dict.fromkeys([*just_before[:1], 0]):
        for count in reversed(list(_COUNT.finditer(lines[at][:LONGEST_HEADER]))):
            start = len(lines) - int(count[0])
            # If each row had one token for each array of that length, a validator that reads tokens
            # would also accept the wrong count.
            arrays = sum(line.count(b" ") + 2 >= int(count[0]) for line in lines[:start])
            if start > at and arrays != len(lines[-1].split()):
                before = b"".join([*lines[:at], lines[at][: count.start()]])
                between = b"".join([lines[at][count.end() :], *lines[at + 1 : start]])
                yield LastTable(before, between, lines[start:])


def _bisect(shrink: Shrink, table: LastTable) -> Spans:
    """Halve every piece that is needed, and keep one half of it if that will do."""
    needed, gains = [range(len(table.rows))], 0
    while len(needed) <= FREE_PIECES + gains and count_of(needed) > len(needed):
        for at in reversed([at for at, piece in enumerate(needed) if len(piece) > 1]):
            piece, earlier, later = needed[at], needed[:at], needed[at + 1 :]
            halves = piece[: len(piece) // 2], piece[len(piece) // 2 :]
            kept = shrink.attempt(([*earlier, half, *later] for half in halves), table.keeping)
            gains += kept is not None
            needed = kept or [*earlier, *halves, *later]
    return needed
