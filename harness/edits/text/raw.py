"""An input as lines, tokens and bytes, with no layout. An edit is the new text, and is often malformed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial

from harness.edits.spans import Spans, count_of, take
from harness.edits.text.reading import TextReading
from harness.edits.view import Column, Items, Wanted
from harness.inputs.infer.tokens import Lines

_NUMBER = re.compile(rb"(?<![0-9])(0|[1-9][0-9]{0,19})(?![0-9])")
_TOKEN = re.compile(rb"[^\s,]+[ ,]*|[\s,]+")
_BLANK_LINE = re.compile(rb"^\s*\n", re.MULTILINE)
COUNTS_TRIED = 3  # of the numbers at the start of the input, and of those just before a deletion


class RawView:
    def __init__(self, readings: Sequence[TextReading], text: bytes) -> None:
        """If there are `readings`, an edit must suit one of them."""
        self._readings, self._text = readings, text

    def text(self, edit: bytes, wanted: Wanted) -> bytes | None:
        text = edit.removesuffix(b"\n") + b"\n"
        if b" \n" not in self._text:
            text = text.replace(b" \n", b"\n")
        if not wanted(text) or len(_BLANK_LINE.findall(text)) > len(_BLANK_LINE.findall(self._text)):
            return None
        return text if not self._readings or any(r.allows(Lines(text)) for r in self._readings) else None

    def axes(self) -> Iterator[Items[bytes]]:
        lines = self._text.splitlines(keepends=True)
        yield Items(len(lines), partial(keeping_units, lines))
        tokens = _TOKEN.findall(self._text)
        yield Items(len(tokens), partial(self._keeping_tokens, tokens))
        yield Items(len(self._text), self._keeping_bytes)

    def _keeping_tokens(self, tokens: list[bytes], spans: Spans) -> Iterator[bytes]:
        """Tokens stay on their lines."""
        return (text for text in keeping_units(tokens, spans) if text.count(b"\n") == self._text.count(b"\n"))

    def _keeping_bytes(self, spans: Spans) -> Iterator[bytes]:
        """Within one token only: gluing tokens together would just disguise the input."""
        gone = self._text[spans[0].stop : spans[-1].start]
        if gone.split() == [gone]:
            yield b"".join(self._text[span.start : span.stop] for span in spans)

    @cached_property
    def _pieces(self) -> list[bytes]:
        """Every second piece is a number."""
        return _NUMBER.split(self._text)

    @cached_property
    def columns(self) -> list[Column]:
        numbers = list(map(int, self._pieces[1::2]))
        return [Column("numbers", numbers, 0, max(numbers), None)] if numbers else []

    def assigning(self, numbers: Mapping[Column, list[int]]) -> bytes:
        pieces = self._pieces.copy()
        for new in numbers.values():
            pieces[1::2] = [b"%d" % max(0, number) for number in new]
        return b"".join(pieces)


def keeping_units(units: list[bytes], spans: Spans) -> Iterator[bytes]:
    """With each number lowered that may count them, in items of one, two or three units; then as it is."""
    before, after = b"".join(take(units, spans[:1])), b"".join(take(units, spans[1:]))
    gone, last_line = len(units) - count_of(spans), before.rfind(b"\n") + 1
    for start in dict.fromkeys((0, before.rfind(b"\n", 0, max(0, last_line - 1)) + 1, last_line)):
        for _, count in zip(range(COUNTS_TRIED), _NUMBER.finditer(before, start), strict=False):
            for size in (1, 2, 3):
                if gone % size == 0 and 0 < gone // size <= int(count[0]):
                    lowered = b"%d" % (int(count[0]) - gone // size)
                    yield before[: count.start()] + lowered + before[count.end() :] + after
    yield before + after
