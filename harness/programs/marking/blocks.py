"""A program's blocks of code, and which of its lines never ran."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from itertools import groupby

MARKS = 1 << 22  # the size of the file of marks, as in guest/marks.c
MARKS_VARIABLE = "DUIPAI_MARKS"


@dataclass
class Block:
    """Code that runs as a whole."""

    mark: int  # the byte that it sets
    within: frozenset[str]  # the function that it is part of, and the classes and functions around that
    lines: set[int] = field(default_factory=set)
    mentions: set[str] = field(default_factory=set)  # the names that it may call


def unrun_lines(blocks: Sequence[Block], marks: Set[int]) -> list[tuple[int, int]]:
    """The first and last line of each stretch that did not run, but for functions that nothing calls."""
    ran = [block for block in blocks if block.mark in marks]
    names = {name for block in ran for name in block.within}
    while True:
        used = [block for block in blocks if block.within <= names]
        mentioned = {name for block in used for name in block.mentions}
        if mentioned <= names:
            break
        names |= mentioned
    unrun = {line for block in used for line in block.lines} - {line for block in ran for line in block.lines}
    code = sorted({line for block in blocks for line in block.lines})
    stretches = [list(lines) for is_unrun, lines in groupby(code, unrun.__contains__) if is_unrun]
    return [(lines[0], lines[-1]) for lines in stretches]
