"""Reads a marked C or C++ program's blocks from its listing, as `objdump -dl` prints it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from harness.programs.marking.blocks import MARKS, Block

HOOK = "__sanitizer_cov_trace_pc"
FUNCTION = re.compile(r"[0-9a-f]+ <(.+)>:")
SOURCE_LINE = re.compile(r"(.+):(\d+)(?: \(discriminator \d+\))?")
INSTRUCTION = re.compile(r" *([0-9a-f]+):\t.*?(?:\b([0-9a-f]+) <([^+@>]+)[^>]*>.*)?")
NO_STATEMENT = re.compile(rb"(?:[\s{};)]|else|do)*(?://.*|/\*.*)?")


class Instruction(NamedTuple):
    address: int
    line: int | None  # in the user's source
    target: int | None  # an address that it names
    symbol: str | None  # what that address is in


def blocks_in(listing: str, source: str, text: bytes) -> list[Block]:
    """`source` is the name of the file that was compiled, and `text` what is in it."""
    lines = enumerate(text.splitlines(), 1)
    statements = {number for number, line in lines if not NO_STATEMENT.fullmatch(line)}
    blocks = []
    for part in listing.split("\n\n"):
        if f"{source}:" in part and (function := FUNCTION.match(part)):
            for stretch in _straight_stretches(function[1], list(_instructions(part, source))):
                blocks += _blocks(function[1], stretch)
    for block in blocks:
        block.lines &= statements
    return blocks


def _instructions(listing: str, source: str) -> Iterator[Instruction]:
    line = None
    for row in listing.splitlines():
        if found := INSTRUCTION.fullmatch(row):
            yield Instruction(int(found[1], 16), line, int(found[2], 16) if found[2] else None, found[3])
        elif found := SOURCE_LINE.fullmatch(row):
            line = int(found[2]) if found[1].endswith(source) else None


def _straight_stretches(function: str, instructions: list[Instruction]) -> list[list[Instruction]]:
    """Cut after each jump, and where each lands."""
    jumps = [each for each in instructions[1:] if each.symbol == function]
    jumps = [each for each in jumps if each.target != instructions[0].address]  # not recursion
    leaving, landing = {each.address for each in jumps}, {each.target for each in jumps}
    stretches: list[list[Instruction]] = [[]]
    for instruction in instructions:
        if instruction.address in landing:
            stretches.append([])
        stretches[-1].append(instruction)
        if instruction.address in leaving:
            stretches.append([])
    return stretches


def _blocks(function: str, stretch: list[Instruction]) -> list[Block]:
    """A block starts with a call of the hook, which marks the address that it returns to.

    Nothing is known of a stretch with no such call, which is all that a `break` may come to.
    """
    blocks: list[Block] = []
    for before, instruction in pairwise(stretch):
        if before.symbol == HOOK:
            blocks.append(Block(instruction.address % MARKS, frozenset([function])))
        if blocks and instruction.symbol != HOOK:
            if instruction.line:
                blocks[-1].lines.add(instruction.line)
            if instruction.symbol:
                blocks[-1].mentions.add(instruction.symbol)
    return blocks
