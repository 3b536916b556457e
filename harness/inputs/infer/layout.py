"""A reading of an input's structure, and how to parse and print an input under it.

An input is a list of cases, a case is a list of blocks, and a block is a list of rows. Edits copy what
they change, so these lists are shared freely and never modified.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from harness.inputs.infer.tokens import Lines, Row, encode

Block = list[Row]
Case = list[Block]

# In place of a column, for a size that the input does not state.
UNSTATED_WIDTH = -1
UNSTATED_HEIGHT = -2
MOST_TAGS = 12
WIDEST_RECORD = 10


class Axis(NamedTuple):
    """A size, such as n: the header token that states it, or the section that shows it."""

    section: int
    column: int

    @property
    def stated(self) -> bool:
        return self.column >= 0

    def size(self, case: Case) -> int:
        block = case[self.section]
        if not self.stated:
            return len(block[0] if self.column == UNSTATED_WIDTH else block)
        value = block[0][self.column]
        return value if isinstance(value, int) else -1


class Extent(NamedTuple):
    """A length that follows an axis: n, n - 1, n + 1 or 2n."""

    axis: Axis
    offset: int = 0
    scale: int = 1

    def length(self, case: Case) -> int:
        return self.axis.size(case) * self.scale + self.offset


class Section(NamedTuple):
    """The shape of a block: a header, an array, a string, a table or a grid."""

    height: Extent | None = None  # None: one line
    width: Extent | None = None  # None: each column has a meaning of its own
    arity: int | None = None  # with no width either, the first token of a row decides its length
    glued: bool = False  # the cells are characters
    prefixed: bool = False  # each row opens with its length, which the block leaves out
    # Sections with one height may stand side by side. Each then has this slice of the tokens of a line.
    start: int = 0
    stop: int | None = None

    @property
    def shares_lines(self) -> bool:
        return self.start != 0 or self.stop is not None

    def lines_ended(self, block: Block) -> int:
        return len(block) if self.stop is None else 0

    @property
    def is_header(self) -> bool:
        return self.height is None and self.arity is not None

    @property
    def is_list(self) -> bool:
        """Whether all cells mean the same kind of thing."""
        return self.width is not None or self.prefixed

    @property
    def is_grid(self) -> bool:
        return self.height is not None and self.width is not None

    @property
    def is_ragged(self) -> bool:
        """Whether it is a table whose rows state their own lengths."""
        return self.height is not None and self.prefixed

    @property
    def extents(self) -> list[Extent]:
        return [extent for extent in (self.height, self.width) if extent]


class Repeat(Enum):
    ONCE = auto()
    COUNTED = auto()  # the first line opens with the number of cases
    TO_THE_END = auto()
    TO_A_MARK = auto()  # a last line such as `0 0` follows the cases


class Document(NamedTuple):
    cases: list[Case]
    frame: Row  # what follows the number of cases on its line, or the closing mark


@dataclass(frozen=True)
class Layout:
    sections: tuple[Section, ...]
    repeat: Repeat
    padded: bool = False  # lines of data end in a space

    @cached_property
    def counts(self) -> list[Axis]:
        """The axes that set the length of some block."""
        return list(dict.fromkeys(e.axis for section in self.sections for e in section.extents))

    def parse(self, lines: Lines) -> Document | None:
        at, end, frame, wanted = 0, len(lines), Row(), None
        if not end:
            return None
        if self.repeat is Repeat.ONCE:
            wanted = 1
        elif self.repeat is Repeat.COUNTED:
            if not lines.rows[0] or not isinstance(count := lines.rows[0][0], int):
                return None
            at, frame, wanted = 1, lines.rows[0][1:], count
        elif self.repeat is Repeat.TO_A_MARK:
            end, frame = end - 1, lines.rows[-1]
            if not set(frame) <= {0, -1, "#", "END"}:
                return None
        cases: list[Case] = []
        while at < end and len(cases) != wanted:
            case, start = Case(), at
            for section in self.sections:
                if (block := read_block(section, case, lines, at)) is None:
                    return None
                case.append(block)
                at += section.lines_ended(block)
            if at == start:
                return None
            cases.append(case)
        complete = at == end or (at > end == len(lines))
        return Document(cases, frame) if cases and complete and wanted in (None, len(cases)) else None

    def print_case(self, case: Case) -> bytes:
        lines: list[str] = []
        for section, block in zip(self.sections, case, strict=True):
            join = "".join if section.glued else " ".join
            rows = ([len(row), *row] for row in block) if section.prefixed else block
            end = " " if self.padded and not section.is_header else ""
            printed = [join(map(str, row)) + end for row in rows]
            if section.start:
                for at, more in enumerate(printed, len(lines) - len(printed)):
                    lines[at] = f"{lines[at].rstrip()} {more}"
            else:
                lines.extend(printed)
        return encode("\n".join([*lines, ""]))

    def assemble(self, printed_cases: list[bytes], frame: Row) -> bytes:
        body = b"".join(printed_cases)
        if self.repeat is Repeat.COUNTED:
            body = _print_row([len(printed_cases), *frame]) + body
        elif self.repeat is Repeat.TO_A_MARK:
            body += _print_row(frame)
        # A blank line that ends each case only separates them.
        return body[:-1] if self.sections[-1].arity == 0 and body.endswith(b"\n\n") else body


def _print_row(row: Row) -> bytes:
    return encode(" ".join(map(str, row)) + "\n")


def read_block(section: Section, case: Case, lines: Lines, at: int) -> Block | None:
    """The block that starts at line `at`, after the blocks in `case`, if it has the section's shape."""
    if section.height is None:
        block = lines.rows[at : at + 1] or [[]]
    else:
        shown_here = section.height.axis.section == len(case)
        height = len(lines) - at if shown_here else section.height.length(case)
        if not 0 <= height <= max(0, len(lines) - at):
            return None
        block = lines.rows[at : at + height]
    if section.shares_lines:
        block = [row[section.start : section.stop] for row in block]
        if not section.prefixed:
            return block if set(map(len, block)) <= {section.arity} else None
    if section.prefixed:
        counted = all(row and row[0] == len(row) - 1 and isinstance(row[0], int) for row in block)
        return [row[1:] for row in block] if counted else None
    widths = set(lines.widths[at : at + len(block)] or map(len, block))
    if section.glued:
        if not widths <= {0, 1}:
            return None
        block = [list(str(row[0])) if row else [] for row in block]
        widths = set(map(len, block))
    if section.width is None:
        fits = _is_tagged(block) if section.arity is None else widths <= {section.arity}
    elif section.width.axis.section == len(case):
        fits = len(widths) == 1 and 0 not in widths
    else:
        fits = widths <= {section.width.length(case)}
    return block if fits else None


def _is_tagged(block: Block) -> bool:
    """Whether each row opens with a keyword, or each with a digit, that decides its length."""
    if not all(block):
        return False
    shapes = {(row[0], len(row)) for row in block}
    tags = {tag for tag, _ in shapes}
    alike = all(isinstance(tag, str) for tag in tags) or tags <= set(range(10))
    return alike and len(shapes) == len(tags) <= MOST_TAGS and all(n <= WIDEST_RECORD for _, n in shapes)
