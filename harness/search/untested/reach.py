"""What the passed cases reached. It is part of the tally, so it adds up over a night."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from harness.search.untested.ranges import Ranges


@dataclass
class Reach:
    ranges: Ranges = field(default_factory=dict)  # of the cases whose output was judged
    measured: int = 0  # how many cases the ranges are known to hold for
    unjudged: int = 0  # cases that were too large for the reference
    marks: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))  # by solver
    traced: Counter[str] = field(default_factory=Counter)
