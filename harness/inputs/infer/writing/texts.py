"""Declares words, strings and grids of characters."""

import json
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import permutations
from math import inf
from string import ascii_lowercase, ascii_uppercase, digits

from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.layout import Case
from harness.inputs.infer.writing.claims import belief
from harness.inputs.infer.writing.page import Page, Term, call
from harness.inputs.infer.writing.ranges import integer_range

# Gives the pieces of text that a field has in a case.
Words = Callable[[Case], list[str]]
MOST_KEYWORDS = 6
# This many different letters of one kind suggest that all of that kind are allowed.
OPEN_ALPHABET = 5
PAIRINGS = """\
def fit_{name}(rows):
    def cell(i, j, row):
        return {own} if j == i else {cell}

    return ["".join(cell(i, j, row) for j in range(len(row))) for i, row in enumerate(rows)]
"""


def words_of(page: Page, field: FoundField) -> Words:
    if page.study.layout.sections[field.section].glued:
        return lambda case: ["".join(map(str, row)) for row in case[field.section]]
    return lambda case: list(map(str, field.values(case)))


def quoted(text: object) -> str:
    return json.dumps(text)


def declare_word(page: Page, field: FoundField, name: str, is_single: bool) -> Term | None:
    """One token. Returns its length, unless it is one of a few keywords."""
    words = words_of(page, field)
    shown = [word for case in page.study.cases for word in words(case)]
    if _are_keywords(shown):
        page.write(f"{name} = {call('choice', name, quoted(sorted(set(shown))))}", "no others seen")
        return None
    length = Term(f"len({name})", field, lambda case: list(map(len, words(case))), is_single, True)
    span = integer_range(page, length)
    lo, hi = span.lo, span.hi
    usual = len(shown[0])
    believed = belief(0.15, 0.25 ** min(20, len(set(shown)) - 1))
    if page.keeps(field, f"{name} may have another length", partial(_have_length, words, usual), believed):
        lo = hi = str(usual)
    letters = _letters(page, field, name, "")
    brute = span.brute if lo != hi else None
    page.write(f"{name} = {call('word', name, lo, hi, *letters, brute=brute)}", f"lengths of {span.guess}")
    _no_leading_zero(page, field, name)
    return length


def _have_length(words: Words, length: int, case: Case) -> bool:
    return all(len(word) == length for word in words(case))


def _are_keywords(shown: list[str]) -> bool:
    letters = set("".join(shown))
    has_syntax = bool(letters & set(digits)) and bool(letters & set("+-*/:,.=^"))
    repeats = len(set(shown)) <= MOST_KEYWORDS and len(shown) >= 3 * len(set(shown))
    return has_syntax or repeats


def declare_string(page: Page, field: FoundField, name: str, length: str) -> None:
    counts = _marks(page, field, name)
    letters = _letters(page, field, name, "".join(counts))
    code = call("string", name, length, *letters, counts=_written_counts(counts))
    page.write(f"{name} = {code}", "the letters")
    _no_leading_zero(page, field, name)
    symbols = sorted({str(cell) for case in page.study.cases for cell in field.values(case)})
    for symbol in symbols if len(symbols) <= 3 else ():
        count = partial(lambda symbol, case: [field.values(case).count(symbol)], symbol)
        page.totals.append(Term(f"{name}.count({quoted(symbol)})", field, count, True))


def declare_grid(page: Page, field: FoundField, name: str, height: str, width: str) -> None:
    if height == width and _declare_pairings(page, field, name, height):
        return
    counts = _marks(page, field, name)
    letters = _letters(page, field, name, "".join(counts)) or [quoted(ascii_lowercase)]
    code = call("grid", name, height, width, *letters, counts=_written_counts(counts))
    page.write(f"{name} = {code}", "the letters")
    if "#" not in letters[0] or "." not in letters[0] or counts:
        return
    believed = belief(0.2, 0.65 ** min(50, len(page.study.cases)))
    for at, corner in ((0, "first"), (-1, "last")):
        is_open = partial(lambda at, case: field.values(case)[at:][:1] == ["."], at)
        if page.keeps(field, f"the {corner} cell of {name} may be blocked", is_open, believed):
            page.require(f'{name}[{at}][{at}] == "."', f"the {corner} cell should be open")


def _declare_pairings(page: Page, field: FoundField, name: str, size: str) -> bool:
    """A square that says how i stands to j, as edges or the results of games do."""
    cells = [
        (i == j, str(cell), str(grid[j][i]))
        for grid in (case[field.section] for case in page.study.cases)
        for i, row in enumerate(grid)
        for j, cell in enumerate(row)
    ]
    diagonal = {cell for is_diagonal, cell, _ in cells if is_diagonal}
    mirror = {cell: other for is_diagonal, cell, other in cells if not is_diagonal}
    if len(diagonal) != 1 or len(mirror) < 2 or "#" in mirror:
        return False
    (own,) = diagonal

    def has_diagonal(case: Case) -> bool:
        return all(
            row[at] == own and (own in mirror or row.count(own) == 1)
            for at, row in enumerate(case[field.section])
        )

    def is_mirrored(case: Case) -> bool:
        grid = case[field.section]
        return all(mirror.get(str(grid[i][j])) == grid[j][i] for i, j in permutations(range(len(grid)), 2))

    believed = belief(0.4, 0.6 ** min(50, sum(is_diagonal for is_diagonal, _, _ in cells)))
    if not page.keeps(field, f"`{own}` may be other than the diagonal of {name}", has_diagonal, believed):
        return False
    cell = "row[j]" if own in mirror else f"row[j].replace({quoted(own)}, {quoted(min(mirror))})"
    if page.keeps(field, f"{name}[i][j] may not settle {name}[j][i]", is_mirrored, believed):
        cell = f"{quoted(mirror)}.get(rows[j][i], {quoted(mirror[min(mirror)])}) if j < i else {cell}"
    page.helpers.append(PAIRINGS.format(name=name, own=quoted(own), cell=cell))
    letters = quoted("".join(sorted({own, *mirror})))
    page.write(f"{name} = {call('grid', name, size, size, letters, repair=f'fit_{name}')}", "the letters")
    page.require(f"{name} == fit_{name}({name})", "it should be a table of pairs")
    return True


def _no_leading_zero(page: Page, field: FoundField, name: str) -> None:
    words = words_of(page, field)
    letters = {letter for case in page.study.cases for word in words(case) for letter in word}
    if "0" not in letters or not letters <= set(digits):
        return
    believed = belief(0.2 if len(letters) == 2 else 0.7, 0.7 ** min(50, len(page.study.cases)))

    def holds(case: Case) -> bool:
        return not any(word.startswith("0") for word in words(case))

    if page.keeps(field, f"{name} may start with 0", holds, believed):
        page.require(f'{name}[:1] != "0"', f"{name} should not start with 0")


def _letters(page: Page, field: FoundField, name: str, marks: str) -> list[str]:
    """The alphabet as an argument, or no argument for the default one."""
    words = words_of(page, field)
    tally = Counter(letter for case in page.study.cases for word in words(case) for letter in word)
    seen = set(tally)
    letters = set(seen)
    for kind in (ascii_lowercase, ascii_uppercase, digits):
        own = seen & set(kind) - set(marks)
        if not own or own == set(kind):
            continue
        is_lower = kind is ascii_lowercase
        if len(own) >= (3 if is_lower else OPEN_ALPHABET) and min(tally[letter] for letter in own) <= 2:
            believed = 0.1  # letters that are rare suggest that others were missed
        elif is_lower and own <= set(kind[: len(own)]) and not page.study.sample_cases:
            believed = 0.4  # a generator's "abc"
        else:
            believed = 0.95
        uses_no_more = partial(_avoids, words, set(kind) - seen)
        if not page.keeps(field, f"{name} may have more of {kind[0]} to {kind[-1]}", uses_no_more, believed):
            letters |= set(kind) - ({"0"} - seen)
    alphabet = "".join(sorted(letters - set(marks), key=lambda letter: (letter != ".", letter)))
    return [] if alphabet == ascii_lowercase else [quoted(alphabet)]


def _avoids(words: Words, letters: set[str], case: Case) -> bool:
    return all(map(letters.isdisjoint, words(case)))


def _marks(page: Page, field: FoundField, name: str) -> dict[str, str]:
    """The letters, such as a start and a goal, that occur a set number of times."""
    tallies = [Counter(map(str, field.values(case))) for case in page.study.cases]
    symbols = sorted({symbol for tally in tallies for symbol in tally})
    is_grid = page.study.layout.sections[field.section].is_grid
    is_map = is_grid and not "".join(symbols).isdigit() and not set(symbols) <= set(ascii_uppercase)

    def occurs(symbol: str, least: int, most: float, case: Case) -> bool:
        return least <= field.values(case).count(symbol) <= most

    marks = {}
    for symbol in symbols:
        if symbol in ".#" or not (is_map or (len(symbols) <= 4 and len(tallies) > 1)):
            continue
        prior = 0.7 if is_map and (symbol.isupper() or (symbol in "sg@" and "." in symbols)) else 0.03
        believed = belief(prior, 0.4 ** min(50, len(tallies)))
        times = min(2, max(1, tallies[0][symbol]))
        words = f"{name} may have another number of {symbol} than {times}"
        if page.keeps(field, words, partial(occurs, symbol, times, times), believed):
            marks[symbol] = str(times)
        elif is_map and page.keeps(
            field, f"{name} may have no {symbol}", partial(occurs, symbol, 1, inf), believed
        ):
            marks[symbol] = "at_least(1)"
    return marks if len(marks) < len(symbols) else {}


def _written_counts(counts: dict[str, str]) -> str:
    entries = ", ".join(f"{quoted(symbol)}: {count}" for symbol, count in counts.items())
    return f"{{{entries}}}" if counts else ""


def declare_word_list(page: Page, field: FoundField, name: str, length: str) -> None:
    """Words on one line. The vocabulary has no call for that, so each is a field of its own."""
    shown = [word for case in page.study.cases for word in words_of(page, field)(case)]
    with page.block(f"for at in range({length}):"):
        if _are_keywords(shown) or max(map(len, shown)) == 1:
            page.write(f'f.choice(f"{name}{{at}}", {quoted(sorted(set(shown)))})', "no others seen")
        else:
            lengths = [str(min(map(len, shown))), str(max(map(len, shown)))]
            arguments = ", ".join([*lengths, *_letters(page, field, name, "")])
            page.write(f'f.word(f"{name}{{at}}", {arguments})', "the lengths and letters")
    page.write("f.newline()")
