"""Claims: what all examples have in common, each with a belief that the statement promises it.

A belief weighs how often statements promise such a thing (the prior) against the chance that the examples
would all have it anyway. The priors are estimates for contest problems, not measurements.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from math import prod
from typing import NamedTuple

from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.layout import Case, Layout
from harness.inputs.infer.profile import Profile
from harness.inputs.infer.rules import Rule


class Boldness(IntEnum):
    """How far upper limits go beyond the examples."""

    SEEN = 0
    ROUND = 1  # to the next round number
    WIDE = 2  # values to a usual limit, and sizes to what nearly every statement allows
    USUAL = 3  # sizes to a usual limit too


class Stance(NamedTuple):
    """How bold a declaration is."""

    name: str
    least_belief: float  # claims believed less than this are dropped
    reach: Boldness


class Claim(NamedTuple):
    assumption: str  # what an input that breaks the claim takes for granted
    holds: Rule
    belief: float
    is_limit: bool = False  # then a span says it better, with the input's own value


class Span(NamedTuple):
    """The least and the largest value that the examples show of a number."""

    name: str
    values: Callable[[Case], list[int]]
    least: int
    most: int


class ExampleStudy:
    """What is known of the examples, shared by the declarations of every stance."""

    def __init__(self, layout: Layout, cases: Sequence[Case], sample_cases: Sequence[Case]) -> None:
        self.layout = layout
        self.cases = cases
        self.sample_cases = sample_cases  # those from the statement, which often show its limits
        self.profile = Profile(layout, cases)
        self.source = "the samples" if len(sample_cases) == len(cases) else "the examples"
        self.claims: dict[tuple[FoundField, str], Claim] = {}
        self.spans: dict[tuple[FoundField, str], Span] = {}
        self.limits: dict[FoundField, int] = {}  # the widest given to each field that depends on no other
        self.slow: set[FoundField] = set()  # the reference is not known to cope with their limits
        self._refuted: set[tuple[FoundField, str]] = set()

    def believe(self, field: FoundField, claim: Claim) -> float:
        """Record a claim about a field. Returns its belief, which is 0 if some example breaks it."""
        key = (field, claim.assumption)
        if key not in self.claims and key not in self._refuted:
            if all(map(claim.holds, self.cases)):
                self.claims[key] = claim
            else:
                self._refuted.add(key)
        return self.claims[key].belief if key in self.claims else 0.0


def belief(prior: float, chance: float) -> float:
    return prior / (prior + (1 - prior) * chance)


def chance_of_no_repeat(groups: Iterable[tuple[int, int]]) -> float:
    """For groups of (draws, possible values). Authors like tidy samples, so no group counts for much."""
    return prod(
        max(0.15, prod(1 - drawn / max(width, count) for drawn in range(min(count, 50))))
        for count, width in groups
    )


def chance_of_order(lists: Iterable[Sequence[object]]) -> float:
    return prod((1.0, 1.0, 0.8, 0.5, 0.35, 0.25, 0.1)[min(6, len(set(values)))] for values in lists)
