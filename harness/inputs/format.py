"""The vocabulary in which formats are written."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from harness.inputs.fields.arrays import Array, Numbers, Table
from harness.inputs.fields.base import FieldGroup, FixedLine, FixedToken
from harness.inputs.fields.graph_forms import RootedTree, TwoSided
from harness.inputs.fields.graphs import TREE, Edge, Graph, GraphRules, Weights
from harness.inputs.fields.pools import Picked, Pool
from harness.inputs.fields.reals import Reals
from harness.inputs.fields.scalars import CaseCount, Choice, Integer, Predicate, UnwrittenCount
from harness.inputs.fields.sums import SummedArray
from harness.inputs.fields.text import BigInteger, Counts, Grid, String, Word
from harness.inputs.fields.trees import Parents
from harness.inputs.modes.base import Mode

if TYPE_CHECKING:
    from harness.inputs.values.domains import Domain

T = TypeVar("T")
Declaration = Callable[["Format"], object]
LOWER_CASE = "abcdefghijklmnopqrstuvwxyz"
LINE_BREAK = FixedLine()


class Format(Mode):
    """Each call declares the next part of the input and returns its value, for later parts to use.

    Limits are inclusive. `brute` is the largest magnitude that the brute force can take.
    Single values share a line; everything else has lines of its own.
    """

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

    def argument(self, name: str, domain: "Domain", *, brute: int | None = None) -> Any:
        """An argument of a `class Solution`, in LeetCode's notation. `brute` limits a value or a length."""
        from harness.inputs.fields.arguments import argument_field  # few formats need it

        return self._take(argument_field(name, domain, brute))

    def rows(self, name: str, n: int, *, total: Mapping[str, int] | None = None) -> Iterator[int]:
        """Loop over n records, such as queries, each starting on a new line. Yields 0..n-1."""
        return self._loop(self._repeat(FieldGroup(name, n, total, is_cases=False)))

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
