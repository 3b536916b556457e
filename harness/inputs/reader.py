"""Tokens, line by line, with the position that error messages need."""

from collections.abc import Callable
from typing import Any

from harness.model.errors import InvalidInput

_PLAIN_BYTES = b"\t\n\v\f\r" + bytes(range(ord(" "), ord("~") + 1))


def quoted(token: str) -> str:
    return repr(token if len(token) <= 24 else token[:21] + "...")


class LineReader:
    def __init__(self, text: bytes) -> None:
        try:
            self._lines = text.decode().removeprefix("\ufeff").split("\n")
        except UnicodeDecodeError as error:
            line = text.count(b"\n", 0, error.start) + 1
            raise InvalidInput(f"line {line}: the input is not UTF-8 text") from None
        self.line = 0  # the number of the line read last
        self.last_field = ""
        self._tokens: list[str] = []
        self._used = 0
        if unusual := text.translate(None, _PLAIN_BYTES):
            self._refuse_invisible({letter for letter in set(unusual.decode()) if not letter.isprintable()})

    def _refuse_invisible(self, invisible: set[str]) -> None:
        """Python splits at a no-break space and C++ does not, so a correct program could be blamed."""
        for number, line in enumerate(self._lines, 1):
            if not invisible.isdisjoint(line):
                from unicodedata import name

                column, letter = next(found for found in enumerate(line, 1) if found[1] in invisible)
                code = f"U+{ord(letter):04X} ({name(letter, 'a control character').lower()})"
                raise self.error(f"column {column} holds the invisible character {code}", number)

    def error(self, message: str, line: int | None = None) -> InvalidInput:
        return InvalidInput(f"line {line or max(self.line, 1)}: {message}")

    def peek(self) -> list[str]:
        """The tokens of the next line that has any; none at the end of the input."""
        for index in range(self.line, len(self._lines)):
            if tokens := self._lines[index].split():
                return tokens
        return []

    def _next_line(self, name: str) -> list[str]:
        lines = self._lines
        for index in range(self.line, len(lines)):
            if tokens := lines[index].split():
                self.line = index + 1
                return tokens
        raise self.error(f"the input ends where {name} should be", self.line + 1)

    def take(self, name: str, count: int) -> list[str]:
        """The next `count` tokens of the current line."""
        if not count:
            return []
        if not self._tokens:
            self._tokens, self._used = self._next_line(name), 0
        found = self._tokens[self._used : self._used + count]
        if len(found) != count:
            raise self.error(f"{name} is missing" if count == 1 else _miscount(name, len(found), count))
        self._used += count
        self.last_field = name
        return found

    def take_value(self, name: str, decode: Callable[[str], tuple[Any, int]]) -> Any:
        """A value that may hold spaces and line breaks. `decode` gives it, and where it ends in the text."""
        rest = "\n".join(self._lines[self.line :])
        try:
            value, end = decode(rest)
        except InvalidInput as error:
            raise self.error(f"{name}: {error}", self.line + 1 + rest.startswith("\n")) from None
        self.line += rest.count("\n", 0, end)
        self._lines[self.line] = rest[end:].partition("\n")[0]
        self.last_field = name
        return value

    def end_line(self) -> None:
        if self._tokens:
            if self._used < len(self._tokens):
                extra = quoted(self._tokens[self._used])
                raise self.error(f"the line should end after {self.last_field}, but {extra} follows")
            self._tokens = []

    def end_input(self) -> None:
        self.end_line()
        if self.peek():
            extra = quoted(self._next_line("")[0])
            raise self.error(f"the input should end after {self.last_field}, but {extra} follows")

    def table(self, name: str, count: int, width: int) -> tuple[list[str], list[int]]:
        """The tokens of `count` lines of `width` each, and the number of each line."""
        tokens: list[str] = []
        numbers = []
        for index in range(count if width else 0):
            row = self._next_line(name)
            if len(row) != width:
                raise self.error(_miscount(f"{name}[{index}]", len(row), width))
            tokens += row
            numbers.append(self.line)
        self.last_field = name
        return tokens, numbers


class TokenReader(LineReader):
    """Takes the tokens wherever the line breaks fall, as `cin` does. Its errors know no line."""

    LOOKAHEAD = 64  # more than any line that ends an input has

    def __init__(self, text: bytes) -> None:
        super().__init__(text)
        self._tokens = " ".join(self._lines).split()

    def peek(self) -> list[str]:
        return self._tokens[self._used : self._used + self.LOOKAHEAD]

    def _next_line(self, name: str) -> list[str]:
        raise self.error("the input has too few or too many tokens")

    def take_value(self, name: str, decode: Callable[[str], tuple[Any, int]]) -> Any:
        value = super().take_value(name, decode)
        self._tokens = " ".join(self._lines[self.line :]).split()
        return value

    def end_line(self) -> None:
        pass

    def table(self, name: str, count: int, width: int) -> tuple[list[str], list[int]]:
        return self.take(name, count * width), [0] * count


def _miscount(name: str, found: int, wanted: int) -> str:
    return f"{name} has {found} {'value' if found == 1 else 'values'}, but should have {wanted}"
