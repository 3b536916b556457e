"""From example values to domains that keep what all the examples have in common."""

import re
import string
from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import chain, pairwise
from math import ceil, floor
from typing import Any, NamedTuple

from harness.inputs.values.domains import Domain, Floats, Integers, Options, Tuples
from harness.inputs.values.sequences import (
    ORDERS,
    Lists,
    Strings,
    Trees,
    is_distinct,
    is_in_order,
    left_to_right,
    row_lengths,
)
from harness.model.errors import DuipaiError

LONGEST = 24  # unless an example is longer
LARGEST_INT = 2**31 - 1
FEW_NUMBERS = 6  # with fewer, a small range may be chance
FEW_LETTERS = 4  # such as A, C, G and T
WIDEST_RECORD = 4
STRONG = 8  # so many items are not in order by chance
ORDER_WORDS = {"rotated": "ascending but for a rotation", "apart": "ascending and disjoint"}
PAIR_NAME = re.compile(r"interval|range|point|start|end|pos|coord|source|dest|target|entrance", re.IGNORECASE)
GRID_NAME = re.compile(r"grid|matrix|mat\b|board|image|maze|map|heights", re.IGNORECASE)
INDEX_NAME = re.compile(r"index|idx|pos|start|source|src|dest|dst|^[ij]$", re.IGNORECASE)
VALUE_NAME = re.compile(r"target|val|key|amount|sum|goal|limit|threshold|budget|colou?r|^x$", re.IGNORECASE)
LOW_NAME, HIGH_NAME = (
    re.compile(r"left|start|lo|min|from|[li]$|\w+1$"),
    re.compile(r"right|end|hi|max|upper|to$|[rj]$"),
)
COUNT_NAME = re.compile(r"[nm]|size|length|num[A-Z_]\w+")


class Boldness(IntEnum):
    CLOSE = 0  # nothing beyond the examples
    LIKELY = 1  # shorter and longer, and over a rounder range
    LOOSE = 2  # and without the properties that may be chance


class Code(str):
    """A limit that depends on other arguments, as it is written in a declaration."""

    def __repr__(self) -> str:
        return str(self)


class Measure(NamedTuple):
    """An integer argument or a length, with its value in each example."""

    code: str
    values: Sequence[int]
    is_known: bool  # it comes earlier, so it can be a limit; if not, it makes a condition

    @property
    def is_length(self) -> bool:
        return self.code.startswith("len(")


class Place(NamedTuple):
    """An argument or a part of it, with the values that each example has there."""

    code: str  # such as "nums", or "row[0]" inside the loops
    label: str  # for the user, such as "edges[i][0]"
    groups: Sequence[Sequence[Any]]
    loops: str = ""  # such as " for row in edges"

    @property
    def values(self) -> list[Any]:
        return list(chain.from_iterable(self.groups))

    def items(self, of: Callable[[Any], Sequence[Any]] = list) -> "Place":
        name = f"item{self.loops.count(' for ') or ''}"
        groups = [[item for value in group for item in of(value)] for group in self.groups]
        return Place(name, f"{self.label}[i]", groups, f"{self.loops} for {name} in {self.code}")

    def column(self, at: int) -> "Place":
        groups = [[row[at] for row in group] for group in self.groups]
        return Place(f"{self.code}[{at}]", f"{self.label}[{at}]", groups, self.loops)

    def always(self, condition: str) -> str:
        return f"all({condition}{self.loops})" if self.loops else condition


class Guesser:
    """Afterwards `conditions` has, as Python, what the domains leave unsaid, and `kept` has all in words."""

    def __init__(self, boldness: Boldness) -> None:
        self.boldness = boldness
        self.measures: list[Measure] = []  # of the other arguments
        self.conditions: dict[str, str] = {}  # each with its words
        self.kept: list[str] = []

    def keeps(self, words: str, is_strong: bool = False) -> bool:
        if is_kept := is_strong or self.boldness < Boldness.LOOSE:
            self.kept.append(words)
        return is_kept

    def domain(self, place: Place, is_real: bool = False) -> Domain:
        kinds = {type(value) for value in place.values}
        if kinds == {list}:
            return self._lists(place, is_real)
        if kinds == {bool}:
            return Options([False, True])
        if kinds == {str}:
            return self._strings(place)
        if kinds <= {int} and not is_real:
            return self._integers(place)
        if kinds <= {int, float}:
            values = place.values or [1]
            return Floats(*self._range([floor(min(values)), ceil(max(values))], is_argument=False))
        raise DuipaiError(f"cannot tell from the examples which values {place.label} may take")

    def trees(self, place: Place) -> Trees:
        rows = [[value for _, value in left_to_right(tree)] for tree in place.values]
        item = self.domain(Place("", f"{place.label}[i]", [list(chain.from_iterable(rows))]))
        search = self._is_in_order(f"{place.label} is a search tree", rows, "ascending", is_tree=True)
        distinct = self._is_distinct(place, rows, is_strong=search)
        return Trees(item, *self.lengths(list(map(len, rows))), search=search, distinct=distinct)

    def _integers(self, place: Place) -> Integers:
        values = place.values or [1]
        lo, hi = self._range(values, is_argument=place.code.isidentifier() and not place.loops)
        limit: Any = hi
        for measure in self.measures:
            gaps = [m - max(group) for m, group in zip(measure.values, place.groups, strict=True) if group]
            relation = _relation(place, measure, gaps) if gaps and min(values) >= 0 else None
            is_strong = relation == "==" or bool(place.loops and COUNT_NAME.fullmatch(measure.code))
            if not (relation and self.keeps(f"{place.label} {relation} {measure.code}", is_strong)):
                continue
            if measure.is_known and relation == "==":
                return Integers(Code(measure.code), Code(measure.code))  # type: ignore[arg-type]
            if measure.is_known and limit is hi and relation != ">=":
                limit = Code(measure.code + (" - 1" if relation == "<" else ""))
                lo = min(lo, 0) if relation == "<" and self.boldness else lo
            else:
                self.conditions[place.always(f"{place.code} {relation} {measure.code}")] = self.kept[-1]
        return Integers(lo, limit)

    def _range(self, values: list[int], is_argument: bool) -> tuple[int, int]:
        lo, hi = min(values), max(values)
        is_code = max(hi, -lo) <= 2 and len(values) >= FEW_NUMBERS and not is_argument  # such as 0 and 1
        if is_code or self.boldness is Boldness.CLOSE:
            return lo, hi
        top = max(hi, -lo)
        if is_argument:
            top = max(top, min(max(2 * top, 20), LARGEST_INT))
        elif top > 9:  # below that they may be digits
            top = max(top, min(10 ** len(str(top - 1)), LARGEST_INT))
        top = max(top, 9)
        if lo < 0:
            return -top, top
        return min(lo, 0 if self.boldness is Boldness.LOOSE and not is_argument else 1), top

    def lengths(self, lengths: Sequence[int]) -> tuple[int, int]:
        if self.boldness is Boldness.CLOSE:
            return min(lengths), max(lengths)
        return min(1, *lengths), max(LONGEST, *lengths)

    def _lengths_of(self, place: Place) -> tuple[Any, Any]:
        lengths = list(map(len, place.values))
        is_steady = len(set(lengths)) == 1
        for measure in self.measures:
            pairs = zip(measure.values, place.groups, strict=True)
            gaps = {len(value) - number for number, group in pairs for value in group}
            if len(gaps) == 1 and (gap := gaps.pop()) in (-1, 0, 1):
                code = measure.code + {-1: " - 1", 0: "", 1: " + 1"}[gap]
                is_telling = not is_steady or (not gap and measure.is_length)
                is_telling |= bool(COUNT_NAME.fullmatch(measure.code))
                if is_telling and self.keeps(f"len({place.label}) == {code}", not is_steady):
                    if measure.is_known:
                        return Code(code), Code(code)
                    self.conditions[place.always(f"len({place.code}) == {code}")] = self.kept[-1]
        if set(lengths) == {2} and PAIR_NAME.search(place.label):
            return 2, 2
        return self.lengths(lengths)

    def _strings(self, place: Place) -> Domain:
        values = place.values
        seen = set("".join(values)) or {"a"}
        if place.loops and all(len(value) == 1 for value in values):
            return Options(sorted(seen))
        for letters in (string.ascii_lowercase, string.ascii_uppercase, string.digits):
            if len(seen & set(letters)) > FEW_LETTERS and self.boldness is not Boldness.CLOSE:
                seen |= set(letters)
        alphabet = "".join(sorted(seen, key=lambda letter: (letter.isspace(), letter)))
        return Strings(alphabet, *self._lengths_of(place))

    def _lists(self, place: Place, is_real: bool) -> Domain:
        lists, items = place.values, place.items()
        filled = list(filter(None, lists))
        rows = None
        if filled and all(isinstance(item, list | str) for item in items.values):
            rows = self._rows(place, filled)
        if rows == "records":
            item, rows = self._record(items, is_real), None
        else:
            item = self.domain(items, is_real)
        orders = [order for order in ORDERS if order != "apart" or _are_ordered_rows(item)]
        if rows and sum(map(len, filled)) < 2 * STRONG and isinstance(item, Lists) and not item.order:
            orders = []  # few rows of a grid are in order by chance
        order = next(
            (o for o in orders if self._is_in_order(f"{place.label} is {ORDER_WORDS.get(o, o)}", lists, o)),
            None,
        )
        distinct = (
            not (rows and isinstance(item, Lists))
            and not GRID_NAME.search(place.label)
            and self._is_distinct(place, lists)
        )
        rows = rows if isinstance(item, Lists | Strings) else None
        return Lists(item, *self._lengths_of(place), order=order, distinct=distinct, rows=rows)

    def _rows(self, place: Place, filled: list[list[Any]]) -> str | None:
        widths = [{len(row) for row in rows} for rows in filled]
        is_grid, is_text = GRID_NAME.search(place.label), isinstance(filled[0][0], str)
        if max(map(len, filled)) > 2 and all(
            [*map(len, rows)] == row_lengths("growing", rows) for rows in filled
        ):
            return "growing" if self.keeps(f"{place.label} is a triangle", True) else None
        if any(len(each) > 1 for each in widths) or (is_text and set.union(*widths) == {1}):
            return None
        if all({len(rows)} == each for rows, each in zip(filled, widths, strict=True)):
            if (is_grid or max(map(len, filled)) > 2) and self.keeps(f"{place.label} is square", True):
                return "square"
        if (
            len(set.union(*widths)) == 1
            and 0 < len(filled[0][0]) <= WIDEST_RECORD
            and not (is_grid or is_text)
        ):
            return "records"
        return "equal" if self.keeps(f"the rows of {place.label} are equally long", not is_text) else None

    def _record(self, place: Place, is_real: bool) -> Domain:
        """Rows such as intervals and edges."""
        rows = place.values
        if len(rows[0]) == 2 and all(type(item) is int for row in rows for item in row):
            ascends = all(left <= right for left, right in rows)
            order = "ascending" if ascends and self.keeps(f"{place.label} is ascending", True) else None
            distinct = all(map(is_distinct, rows)) and self.keeps(f"{place.label} has no item twice", True)
            return Lists(self.domain(place.items(), is_real), 2, 2, order=order, distinct=distinct)
        columns = [place.column(at) for at in range(len(rows[0]))]
        for first, second in pairwise(columns[:2]):
            if all(type(row[0]) is type(row[1]) is int and row[0] != row[1] for row in rows):
                relation = "<" if all(row[0] < row[1] for row in rows) else "!="
                self.keeps(f"{first.label} {relation} {second.label}", True)
                self.conditions[place.always(f"{first.code} {relation} {second.code}")] = self.kept[-1]
        return Tuples([self.domain(column, is_real) for column in columns])

    def _is_in_order(self, words: str, lists: list[list[Any]], order: str, is_tree: bool = False) -> bool:
        # A few items are often in some rotated order.
        telling = [items for items in lists if len(set(map(repr, items))) > (4 if order == "rotated" else 1)]
        try:
            holds = bool(telling) and all(is_in_order(items, order) for items in lists)
        except TypeError:  # the items cannot be compared
            return False
        # Authors reach for 1, 2, 3 wherever the values do not matter.
        evidence = sum(len(items) for items in telling if is_tree or items != list(range(1, len(items) + 1)))
        return holds and self.keeps(words, evidence >= STRONG)

    def _is_distinct(self, place: Place, lists: list[list[Any]], is_strong: bool = False) -> bool:
        holds = any(len(items) > 1 for items in lists) and all(map(is_distinct, lists))
        return holds and self.keeps(f"{place.label} has no item twice", is_strong)


def _are_ordered_rows(item: Domain) -> bool:
    return isinstance(item, Lists) and item.order == "ascending"


def _relation(place: Place, measure: Measure, gaps: list[int]) -> str | None:
    """How the numbers of a place seem to be bound by a measure, which exceeds them by `gaps`.

    Any two numbers of a few examples are often in order by chance, so the names have to agree.
    """
    is_count, from_zero = COUNT_NAME.fullmatch(measure.code), min(place.values) == 0
    if place.loops:  # indices or vertices
        if min(gaps) >= 0 and is_count:
            return "<" if from_zero and min(gaps) else "<="
        is_tight = measure.is_length and set(gaps) <= {0, 1} and len(gaps) > 1
        return ("<" if min(gaps) else "<=") if is_tight else None
    is_range = LOW_NAME.match(place.code) and HIGH_NAME.match(measure.code)
    if VALUE_NAME.search(place.code) or not (measure.is_length or is_count or is_range):
        return None
    if set(gaps) == {0} and (len(set(measure.values)) > 1 or COUNT_NAME.fullmatch(place.code)):
        return "=="
    if min(gaps) < 0:
        return ">=" if max(gaps) == 0 and measure.is_length else None
    return "<" if min(gaps) and (from_zero or INDEX_NAME.search(place.code)) else "<="
