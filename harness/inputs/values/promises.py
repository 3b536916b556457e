"""What statements often promise of their arguments, beyond limits and order."""

import re
from typing import NamedTuple

from harness.inputs.values.guessing import COUNT_NAME

EDGES_NAME = re.compile(r"edges|roads|connections|flights|times|prerequisites|relations|paths")
ANY, COUNT, EDGES = ".*", COUNT_NAME.pattern, EDGES_NAME.pattern


class Promise(NamedTuple):
    """`{0}`, `{1}` and `{2}` stand for different arguments, whose names match `names`."""

    names: tuple[str, ...]
    words: str
    condition: str
    shown_by: str = "len({0}) > 2"
    is_strong: bool = True  # examples seldom bear it out by chance


PROMISES = [
    Promise((ANY, COUNT, COUNT), "len({0}) == {1} + {2}", "len({0}) == {1} + {2}", "0 < {1} <= {2}"),
    Promise((ANY, COUNT), "{0}[:{1}] is ascending", "{0}[:{1}] == sorted({0}[:{1}])", "2 < {1} < len({0})"),
    Promise((ANY, "target|val|key|x"), "{1} is in {0}", "{1} in {0}", "{0}[2] + {1} is not None", False),
    Promise(
        (ANY, "target|t|k|sum|total|goal"),
        "exactly one pair of {0} sums to {1}",
        "sum({0}[:at].count({1} - item) for at, item in enumerate({0})) == 1",
    ),
    Promise(
        (ANY,),
        "no item of {0} is negative, and the greatest is its length or one less",
        "0 <= min({0}) and len({0}) - 1 <= max({0}) <= len({0})",
        "len({0}) > 4 and {0} != sorted({0})",
        False,
    ),
    Promise(
        (ANY,),
        "one value fills over half of {0}",
        "2 * {0}.count(sorted({0})[len({0}) // 2]) > len({0})",
        "len({0}) > 4 and max({0}) > 1 and len(set({0})) > 1",
        False,
    ),
    Promise(
        (ANY,),
        "all items of {0} but one come twice",
        "sum({0}.count(item) != 2 for item in {0}) == 1",
        "len({0}) > 4 and type({0}) is list",
    ),
    Promise((ANY, ANY), "{0} and {1} have the same items", "sorted({0}) == sorted({1})", "{0}[2:] > {1}[2:]"),
    Promise(
        (r"num\d?|digits",),
        "{0} has no leading zero",
        "len({0}) < 2 or int({0}[0]) > 0",
        "len({0}) > 1 and all(0 <= int(digit) <= 9 for digit in {0})",
    ),
    Promise(("[abn]",), "{0} has no leading zero", "{0} == '0' or {0}[:1] != '0'", "{0}[1:].isdigit()"),
    Promise((r"l\d",), "{0} has no trailing zero", "len({0}) < 2 or {0}[-1] != 0", "max({0}) <= 9"),
    Promise(
        (ANY,),
        "the brackets of {0} are balanced",
        "{0}.count('(') == {0}.count(')') and "
        "all({0}[:at].count('(') >= {0}[:at].count(')') for at in range(len({0})))",
        "{0}.count('(') > 1",
    ),
    Promise(
        (EDGES,),
        "no two of {0} join the same vertices",
        "len({{frozenset(edge[:2]) for edge in {0}}}) == len({0})",
        "len({0}) > 1",
    ),
    Promise((EDGES,), "{0} is a tree", "is_tree({0})"),
]
