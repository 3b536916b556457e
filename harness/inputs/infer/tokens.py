"""An input as lines of typed tokens, each of which prints exactly as it was read."""

import re
from decimal import Decimal
from functools import cached_property

# Longer digit strings are words: they shrink by losing digits, and `int` refuses the very long ones.
_INTEGER = re.compile(rb"0|-?[1-9][0-9]{0,19}")
_REAL = re.compile(rb"-?(?:0|[1-9][0-9]{0,19})\.[0-9]{1,20}")
_NOT_ONLY_INTEGERS = re.compile(rb"[^0-9\s-]|[0-9-]-|-(?![1-9])|(?<![0-9])0[0-9]|[0-9]{21}")


class Real(Decimal):
    def __str__(self) -> str:
        return format(self, "f")

    @property
    def places(self) -> int:
        return len(str(self).partition(".")[2])


Number = int | Real
Value = Number | str
Row = list[Value]


def value_of(token: bytes) -> Value:
    if _INTEGER.fullmatch(token):
        return int(token)
    word = decode(token)
    return Real(word) if _REAL.fullmatch(token) else word


def decode(token: bytes) -> str:
    return token.decode(errors="surrogateescape")


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def without_trailing_spaces(text: bytes) -> bytes:
    return b"\n".join(line.rstrip(b" ") for line in text.split(b"\n"))


class Lines:
    """The rows of an input, without the blank ones at its end."""

    def __init__(self, text: bytes) -> None:
        convert = value_of if _NOT_ONLY_INTEGERS.search(text) else int
        lines = text.rstrip().split(b"\n") if text.strip() else []
        self.rows: list[Row] = [list(map(convert, line.split())) for line in lines]

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def widths(self) -> list[int]:
        return list(map(len, self.rows))
