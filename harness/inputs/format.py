"""The vocabulary in which formats are written."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import prod
from typing import Any, TypeVar

from harness.inputs.faults import Rejected
from harness.inputs.fields.arrays import Array, Numbers, Table
from harness.inputs.fields.base import Field, FixedLine, FixedToken, Group, factors_of
from harness.inputs.fields.graph_forms import RootedTree, TwoSided
from harness.inputs.fields.graphs import TREE, Edge, Graph, GraphRules, Weights
from harness.inputs.fields.pools import Picked, Pool
from harness.inputs.fields.reals import Reals
from harness.inputs.fields.scalars import CaseCount, Choice, Integer, Predicate, UnwrittenCount
from harness.inputs.fields.sums import SummedArray
from harness.inputs.fields.text import BigInteger, Counts, Grid, String, Word
from harness.inputs.fields.trees import Parents
from harness.inputs.linked import link
from harness.inputs.record import Entry, Record, end_line, entries, render, write
from harness.model.errors import DuipaiError

T = TypeVar("T")
Declaration = Callable[["Format"], object]
LOWER_CASE = "abcdefghijklmnopqrstuvwxyz"
LINE_BREAK = FixedLine()
UNFINISHED_LOOP = "rows and cases need a `for` loop that runs to its end, with no `break` or `return`"


class Format:
    """Each call declares the next part of the input and returns its value, for later parts to use.

    Limits are inclusive. `brute` is the largest magnitude that the brute force can take.
    Single values share a line; everything else has lines of its own.
    """

    _record: Record | None = None  # set by the modes that need the structure, not the text
    _out: list[str]
    _sums: dict[str, int] | None = None  # of each field over the current turn, when a total needs them

    def integer(
        self, name: str, lo: int, hi: int, *, brute: int | None = None, where: Predicate | None = None
    ) -> int:
        """An integer; with `where`, only one for which that function is true."""
        value: int = self._take(Integer(name, lo, hi, brute, where))
        if self._sums is not None:
            self._sums[name] = self._sums.get(name, 0) + int(value)
        return value

    def real(self, name: str, lo: float, hi: float, *, digits: int = 6, brute: int | None = None) -> float:
        """A number with at most `digits` decimals."""
        return float(self._take(Reals(name, None, lo, hi, digits=digits, brute=brute)))

    def choice(self, name: str, options: Sequence[T]) -> T:
        """One of some fixed tokens, such as the type of a query."""
        value: T = self._take(Choice(name, options))
        return value

    def word(
        self, name: str, shortest: int, longest: int, alphabet: str = LOWER_CASE, *, brute: int | None = None
    ) -> str:
        """A token whose length the input does not state."""
        return self._word(Word(name, shortest, longest, alphabet, brute))

    def big_integer(
        self,
        name: str,
        most_digits: int,
        *,
        least_digits: int = 1,
        zero: bool = False,
        brute: int | None = None,
    ) -> str:
        """The digits of a positive integer, or also of 0 if `zero`. `brute` is a number of digits."""
        return self._word(BigInteger(name, least_digits, most_digits, zero=zero, brute=brute))

    def token(self, text: str) -> None:
        """Words that never vary, such as "END" or "->"."""
        self._take(FixedToken(str(text)))

    def pool(self, items: Iterable[T] = (), *, either_way: bool = False) -> Pool[T]:
        """A set to `pick` from, which declares nothing. With `either_way`, (u, v) and (v, u) are one item."""
        return Pool(items, either_way)

    def pick(self, name: str, pool: Pool[T]) -> T:
        """One of the items that `pool` holds now, such as an edge that has not been cut."""
        value: T = self._take(Picked(name, pool))
        return value

    def interval(
        self, left: str, right: str, lo: int, hi: int, *, brute: int | None = None
    ) -> tuple[int, int]:
        """Two integers with lo <= left <= right <= hi."""
        start = self.integer(left, lo, hi, brute=brute)
        return start, self.integer(right, start, hi, brute=brute)

    def newline(self) -> None:
        """End a line of single values."""
        self._take(LINE_BREAK)

    def array(
        self,
        name: str,
        n: int,
        lo: int,
        hi: int,
        *,
        brute: int | None = None,
        distinct: bool = False,
        sorted: bool = False,
        sum_at_least: int | None = None,
        sum_at_most: int | None = None,
        same_line: bool = False,
        repair: Callable[[list[int]], list[int]] | None = None,
    ) -> list[int]:
        """A line of n integers. `repair` turns a random value into one that a later `require` accepts."""
        field = Array(name, n, lo, hi, brute=brute, distinct=distinct, ordered=sorted)
        field.inline = same_line
        if sum_at_least is not None or sum_at_most is not None:
            field = SummedArray(field, sum_at_least, sum_at_most)
        values: list[int] = self._take_repaired(field, repair) if repair else self._take(field)
        return values

    def reals(
        self, name: str, n: int, lo: float, hi: float, *, digits: int = 6, brute: int | None = None
    ) -> list[float]:
        """A line of n numbers with at most `digits` decimals."""
        return list(self._take(Reals(name, n, lo, hi, digits=digits, brute=brute)))

    def permutation(self, name: str, n: int, *, first: int = 1) -> list[int]:
        """A line with each of n consecutive integers once."""
        return self.array(name, n, first, n + (first - 1), distinct=True)

    def matrix(
        self, name: str, n: int, m: int, lo: int, hi: int, *, brute: int | None = None
    ) -> list[Numbers]:
        """n lines of m integers."""
        return self.points(name, n, lo, hi, dimensions=m, brute=brute)

    def points(
        self,
        name: str,
        n: int,
        lo: int,
        hi: int,
        *,
        dimensions: int = 2,
        distinct: bool = False,
        brute: int | None = None,
    ) -> list[Numbers]:
        """n lines of integer coordinates."""
        return list(self._take(Table(n, Array(name, dimensions, lo, hi, brute=brute), distinct=distinct)))

    def intervals(
        self, name: str, n: int, lo: int, hi: int, *, strict: bool = False, brute: int | None = None
    ) -> list[Numbers]:
        """n lines `l r` with l <= r, or l < r if `strict`."""
        return list(self._take(Table(n, Array(name, 2, lo, hi, brute=brute, distinct=strict, ordered=True))))

    def string(
        self,
        name: str,
        n: int,
        alphabet: str = LOWER_CASE,
        *,
        counts: Counts | None = None,
        repair: Callable[[str], str] | None = None,
    ) -> str:
        """A line of n characters. `counts` and `repair` are as for `grid` and `array`."""
        field = String(name, n, alphabet, counts)
        return str(self._take_repaired(field, repair) if repair else self._take(field))

    def grid(
        self,
        name: str,
        n: int,
        m: int,
        alphabet: str,
        *,
        counts: Counts | None = None,
        repair: Callable[[list[str]], list[str]] | None = None,
    ) -> list[str]:
        """n lines of m characters, the first of the alphabet being the empty cell.

        `counts` adds letters that occur a set number of times: {"S": 1, "E": at_least(1), "0": (0, 2)}.
        """
        field = Grid(name, n, m, alphabet, counts)
        return list(self._take_repaired(field, repair) if repair else self._take(field))

    def tree(
        self,
        name: str,
        n: int,
        *,
        weights: Weights | None = None,
        brute: int | None = None,
        first: int = 1,
    ) -> list[Edge]:
        """n - 1 lines `u v`, or `u v w` with `weights`, in any order and direction."""
        return list(self._take(Graph(name, n, n - 1, TREE, weights=weights, brute=brute, first=first)))

    def parents(self, name: str, n: int, *, first: int = 1) -> list[int]:
        """A line with the parent of every vertex but the first, each lower than its child."""
        return list(self._take(Parents(name, n, first)))

    def rooted_tree(self, name: str, n: int, *, root_mark: int | None = None, first: int = 1) -> list[Edge]:
        """A line of parents under any labelling, returned as edges (parent, child).

        The root is the first vertex and is left out, or else is any vertex and has `root_mark` for a parent.
        """
        return list(self._take(RootedTree(name, n, root_mark=root_mark, first=first)))

    def graph(
        self,
        name: str,
        n: int,
        m: int,
        *,
        directed: bool = False,
        connected: bool = False,
        acyclic: bool = False,
        simple: bool = True,
        bipartite: bool = False,
        weights: Weights | None = None,
        brute: int | None = None,
        first: int = 1,
    ) -> list[Edge]:
        """m lines `u v`, or `u v w` with `weights`. A simple graph has no loops and no repeated edges."""
        rules = GraphRules(directed, connected, acyclic, simple, bipartite)
        return list(self._take(Graph(name, n, m, rules, weights=weights, brute=brute, first=first)))

    def bipartite(
        self,
        name: str,
        left: int,
        right: int,
        m: int,
        *,
        weights: Weights | None = None,
        brute: int | None = None,
        first: int = 1,
    ) -> list[Edge]:
        """m different lines `u v`, with u one of `left` vertices and v one of `right`, numbered apart."""
        return list(self._take(TwoSided(name, (left, right), m, weights=weights, brute=brute, first=first)))

    def rows(self, name: str, n: int, *, total: Mapping[str, int] | None = None) -> Iterator[int]:
        """Loop over n records, such as queries, each starting on a new line. Yields 0..n-1."""
        return self._loop(self._repeat(Group(name, n, total, is_cases=False)))

    def cases(
        self, name: str, lo: int, hi: int, *, brute: int | None = None, total: Mapping[str, int] | None = None
    ) -> Iterator[int]:
        """The number of cases, and a loop over them. `total` bounds sums: {"n": 10**5}, {"n*m": 10**6}."""
        return self._loop(self._cases(CaseCount(name, lo, hi, brute), total))

    def cases_until_eof(
        self,
        *,
        generate: int = 5,
        brute: int | None = None,
        total: Mapping[str, int] | None = None,
        last_line: str = "",
    ) -> Iterator[int]:
        """Loop over one or more cases up to the end of the input, or up to a `last_line` such as "0 0".

        Any number is valid, and at most `generate` are generated. Bounds know that number as `t`.
        """
        count = UnwrittenCount("t", 1, generate, brute)
        count.last_line = str(last_line)
        return self._loop(self._until_eof(count, total))

    def require(self, condition: object, message: str) -> None:
        """A free constraint. `message` says what should hold."""
        if not condition:
            self._violated(message)

    # What follows is for the modes.

    def _value(self, field: Field) -> Any:
        raise NotImplementedError

    def _violated(self, message: str) -> None:
        raise Rejected(message)

    def _take(self, field: Field) -> Any:
        return self._keep(field, self._value(field))

    def _word(self, field: Word) -> str:
        value: str = self._take(field)
        if self._sums is not None:
            self._sums[field.name] = self._sums.get(field.name, 0) + len(value)
        return value

    def _take_repaired(self, field: Field, repair: Callable[[Any], Any]) -> Any:
        return self._take(field)

    def _keep(self, field: Field, value: Any) -> Any:
        if self._record is None:
            write(self._out, field, value)
            return value
        entry = Entry(field, value)
        entries(self._record).append(entry)
        if isinstance(field, Integer):
            return link(value, (entry,))
        return value.copy() if type(value) is list else value  # the declaration may sort or edit it

    def _cases(self, count: CaseCount, total: Mapping[str, int] | None) -> Iterator[int]:
        return self._repeat(Group("cases", self._take(count), total, is_cases=True))

    def _until_eof(self, count: UnwrittenCount, total: Mapping[str, int] | None) -> Iterator[int]:
        last_line = count.last_line.split()
        for index in self._cases(count, total):
            start = len(self._out)
            yield index
            if last_line and self._first_line(start).split() == last_line:
                self._violated(f"no case may start with the line {count.last_line!r}, which ends the input")
        self._take(FixedLine(count.last_line))

    def _first_line(self, start: int) -> str:
        """Of the current turn, whose text begins at this piece of the output."""
        text = "".join(self._out[start:]) if self._record is None else render(self._record).decode()
        return text.lstrip().partition("\n")[0]

    def _loop(self, turns: Iterator[int]) -> Iterator[int]:
        """Every loop passes through here on its way to the declaration."""
        return turns

    def _turns(self, group: Group) -> Iterator[int]:
        return iter(range(group.count))

    def _end_line(self) -> None:
        end_line(self._out)

    def _accept(self, group: Group, used: dict[str, int]) -> bool:
        """Close one turn of a loop, adding its sizes to `used`. False has the turn run again."""
        for key, most in group.total.items():
            used[key] += self._size(key)
            if used[key] > most:
                self._violated(f"the sum of {key} should be at most {most}, but reaches {used[key]}")
        return True

    def _size(self, key: str) -> int:
        """What the current turn adds to a total. A field in a branch that was not taken adds nothing."""
        sums = self._sums or {}
        return prod([sums.get(name, 0) for name in factors_of(key)])

    def _begin_turn(self, group: Group, index: int, used: dict[str, int]) -> None:
        pass

    def _repeat(self, group: Group) -> Iterator[int]:
        self._end_line()
        outer, kept = self._record, list[Record]()
        if outer is not None:
            entries(outer).append(Entry(group, kept))
        outer_sums = self._sums
        is_summed = bool(group.total) or outer_sums is not None
        used = dict.fromkeys(group.total, 0)
        for index in self._turns(group):
            while True:
                record = self._record = None if outer is None else Record()
                self._sums = {} if is_summed else None
                self._begin_turn(group, index, used)
                yield index
                self._expect_record(record)
                self._end_line()
                if self._accept(group, used):
                    break
            if record is not None:
                kept.append(record)
            if outer_sums is not None:
                for name, amount in (self._sums or {}).items():
                    outer_sums[name] = outer_sums.get(name, 0) + amount
        self._record, self._sums = outer, outer_sums

    def _expect_record(self, record: Record | None) -> None:
        if self._record is not record:
            raise DuipaiError(UNFINISHED_LOOP)

    def _text(self) -> bytes:
        end_line(self._out)
        return "".join(self._out).encode()
