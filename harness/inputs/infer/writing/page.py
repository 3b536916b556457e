"""A declaration as it is being written: its lines, its names, and the values that later lines can use."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count, takewhile
from typing import Any, NamedTuple

from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.layout import Case
from harness.inputs.infer.rules import Rule
from harness.inputs.infer.writing.claims import Claim, ExampleStudy, Stance

INDENT = "    "
STRING = r'"(?:\\.|[^"\\])*"'
TIDINESS = 0.7
HEADING = """\
# Inferred from {source}. Compare it with the statement, above all the lines marked "guess".
from duipai import {imports}
"""


class Inexpressible(Exception):
    """The vocabulary has no words for this layout."""


class Term(NamedTuple):
    """A number that a declaration can name: a field, the length of a word, or a formula."""

    code: str
    field: FoundField
    values: Callable[[Case], list[Any]]
    is_single: bool  # one value in a case, not one in each row
    is_size: bool = False


class Page:
    def __init__(self, study: ExampleStudy, stance: Stance) -> None:
        self.study = study
        self.stance = stance
        self.singles: list[Term] = []  # the single numbers so far
        self.limits: dict[str, int] = {}  # the upper limit of each
        self.floors: dict[str, int] = {}
        self.totals: list[Term] = []  # sums and counts over the data
        self.sides: set[FoundField] = set()  # sizes that multiply with another
        self.steep: set[FoundField] = set()  # sizes that must stay as small as the examples have them
        self.helpers: list[str] = []
        self._names = {"f", "i", "problem"}
        self._lines: list[tuple[str, str]] = []
        self._depth = 1

    def name(self, preferred: Iterable[str]) -> str:
        """The first of these names that is free."""
        names = list(preferred)
        numbered = (f"{names[0]}{number}" for number in count(2))
        name = next(name for name in chain(names, numbered) if name not in self._names)
        self._names.add(name)
        return name

    @contextmanager
    def own_names(self) -> Iterator[None]:
        """The names taken inside are free again afterwards."""
        taken = set(self._names)
        yield
        self._names = taken

    def keeps(self, field: FoundField, assumption: str, holds: Rule, belief: float) -> bool:
        """Whether the examples all bear out a claim, and this stance believes it enough."""
        return self.study.believe(field, Claim(assumption, holds, belief)) >= self.stance.least_belief

    def keeps_limit(self, field: FoundField, assumption: str, holds: Rule, belief: float) -> bool:
        claim = Claim(assumption, holds, belief, is_limit=True)
        return self.study.believe(field, claim) >= self.stance.least_belief

    def tidy(self, chance: float) -> float:
        """Authors write tidy samples, with rising and different numbers, far more often than luck would."""
        return max(chance, TIDINESS ** len(self.study.cases))

    def shown(self, term: Term) -> list[Any]:
        return [value for case in self.study.cases for value in term.values(case)]

    def write(self, code: str, guess: str = "") -> None:
        self._lines.append((INDENT * self._depth + code, guess))

    def require(self, condition: str, message: str) -> None:
        self.write(f'f.require({condition}, "{message}")', f"true of {self.study.source}")

    @contextmanager
    def block(self, opening: str, guess: str = "") -> Iterator[None]:
        self.write(opening, guess)
        self._depth += 1
        yield
        self._depth -= 1

    def source(self) -> str:
        codes = [code for code, _ in self._lines]
        body = []
        for index, (code, guess) in enumerate(self._lines):
            following = codes[index + 1 :]
            if code.strip() == "f.newline()" and not _continues_a_line(following):
                continue
            code = _without_unused_name(code, following)
            body.append(f"{code}  # guess: {guess}" if guess else code)
        imports = "at_least, declare" if any("at_least(" in code for code in codes) else "declare"
        heading = HEADING.format(source=self.study.source, imports=imports)
        function = "\n".join(["@declare", "def problem(f):", *body, ""])
        return "\n\n".join([heading, *dict.fromkeys(self.helpers), function])


def _continues_a_line(following: list[str]) -> bool:
    calls = (call[1] for code in following if (call := re.search(r"\bf\.(?!require)(\w+)\(", code)))
    return next(calls, None) in ("integer", "real", "choice", "word")


def _without_unused_name(code: str, following: list[str]) -> str:
    indent = code.removesuffix(code.lstrip())
    following = list(takewhile(lambda line: line.startswith(indent), following))
    unquoted = re.sub(STRING, "", "\n".join([code.partition(" = f.")[2], *following]))
    if (named := re.match(r" *((\w+) = )f\.", code)) and not re.search(rf"\b{named[2]}\b(?!\()", unquoted):
        return code.replace(named[1], "", 1)
    if code.lstrip().startswith("for i in") and not re.search(r"\bi\b", unquoted):
        return code.replace("for i in", "for _ in", 1)
    return code


def call(method: str, name: str, *arguments: str, **options: object) -> str:
    """The code of `f.method("name", ...)`, with the options that are set."""
    named = [f"{option}={value}" for option, value in options.items() if value not in (None, False, "")]
    quoted = f'"{name}"'
    return f"f.{method}({', '.join([quoted, *arguments, *named])})"
