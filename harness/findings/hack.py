"""An input that is too long to paste, as a small Python program that prints it."""

import base64
import re
import zlib

TOO_LONG_TO_PASTE = 20_000  # bytes
NUMBER = r"(?<!\S)(0|-?[1-9][0-9]{0,99})(?!\S)"
COLUMNS = (1, 2, 3, 4)
HEAD = """\
# Prints one fixed input.
import base64, re, sys, zlib

text = zlib.decompress(base64.b64decode('''
{data}''')).decode()
"""
UNDO_DIFFERENCES = """\
numbers = [0] * {columns}

def restore(found):
    numbers.append(numbers[-{columns}] + int(found.group()))
    return str(numbers[-1])

text = re.sub(r"{pattern}", restore, text)
"""
TAIL = "sys.stdout.write(text)\n"  # as text, so that a judge on Windows gets its own line ends


def printing_program(given: bytes) -> str:
    """The shortest of a few. Counting and paths compress well once each number is a step from the last."""
    text = given.decode(errors="replace")
    programs = [_head(text) + TAIL]
    if len(programs[0]) > TOO_LONG_TO_PASTE:
        pieces = re.split(NUMBER, text)
        numbers = list(map(int, pieces[1::2]))
        for columns in COLUMNS:
            steps = [new - old for new, old in zip(numbers, [0] * columns + numbers, strict=False)]
            if max(map(abs, steps), default=0) < 10**100:  # or NUMBER would not find it again
                pieces[1::2] = map(str, steps)
                undo = UNDO_DIFFERENCES.format(columns=columns, pattern=NUMBER)
                programs.append(_head("".join(pieces)) + undo + TAIL)
    return min(programs, key=len)


def _head(text: str) -> str:
    return HEAD.format(data=base64.encodebytes(zlib.compress(text.encode())).decode())
