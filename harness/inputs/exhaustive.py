"""Every valid input within small bounds, and the search for the largest bounds that are affordable."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from harness.inputs.dice import LENGTH
from harness.inputs.faults import Rejected
from harness.inputs.fields.scalars import CaseCount, Integer
from harness.inputs.format import Declaration
from harness.inputs.ladder import Caps, Ladder
from harness.inputs.modes.choosing import Chooser, every_run
from harness.inputs.modes.surveying import Survey

PROBES = 48
OVERSHOOT = 1.15  # estimates are rough, so bounds a little past the mark are worth a real count
RUNS_PER_INPUT = 4  # the most work to spend on runs that a constraint rejects
NEVER_SMALL = 1000  # a field that starts here, such as a modulus, keeps its first value


class Exhaustive(NamedTuple):
    inputs: list[bytes]  # shortest first
    description: str


def exhaust(declaration: Declaration, survey: Survey, ladder: Ladder, most: int) -> Exhaustive | None:
    if not survey.enumerable or most < 1:
        return None
    for caps in reversed(list(_growing_caps(declaration, survey, ladder, most))):
        binding: set[str] = set()
        if inputs := every_input(declaration, caps, most, binding):
            *phrases, last = ladder.phrases({n: c for n, c in caps.items() if n in binding}) or ["any values"]
            return Exhaustive(
                sorted(inputs, key=len), f"{', '.join(phrases)} and {last}" if phrases else last
            )
    return None


def every_input(declaration: Declaration, caps: Caps, most: int, binding: set[str]) -> list[bytes] | None:
    """All valid inputs within `caps`; None if they are too many, or too rare among the invalid ones."""
    found: dict[bytes, None] = {}
    for runs, choose in enumerate(every_run()):
        with suppress(Rejected):
            found[Chooser(choose, caps, binding).run(declaration)] = None
        if len(found) > most or runs > 2 * RUNS_PER_INPUT * most + 100:
            return None
    return list(found)


def _affordable(declaration: Declaration, caps: Caps, most: int) -> bool:
    """Knuth's estimate of a search tree: a random path stands for the product of its branching factors."""
    random = Random(0).random
    paths = runs = valid = 0

    def choose(options: int) -> int:
        nonlocal paths
        paths *= options
        if runs + paths > most_runs:
            raise Rejected
        return int(random() * options)

    most_runs = PROBES * (RUNS_PER_INPUT * most + 50)
    for _ in range(PROBES):
        paths = 1
        with suppress(Rejected):
            Chooser(choose, caps).run(declaration)
            valid += paths
        runs += paths
        if runs > most_runs or valid > PROBES * most * OVERSHOOT:
            return False
    return True


def _growing_caps(declaration: Declaration, survey: Survey, ladder: Ladder, most: int) -> Iterator[Caps]:
    """Raise the caps in turn, never past the brute force's; the number of cases goes last."""
    brute = ladder.caps(ladder.brute_level)
    traits = {name: t for name, t in survey.measured.items() if name in brute or not t.dependent}
    caps = {name: trait.least for name, trait in traits.items()}
    for name, trait in traits.items():
        if isinstance(trait.field, Integer) and trait.field.where:
            with suppress(Rejected):
                caps[name] = abs(trait.field.fit(0))
    if not _affordable(declaration, caps, most):
        return
    yield caps
    counts = [name for name, trait in traits.items() if isinstance(trait.field, CaseCount)]
    others = [name for name, trait in traits.items() if name not in counts and trait.least < NEVER_SMALL]
    for names in (sorted(others, key=lambda name: traits[name].role != LENGTH), counts):
        strides = dict.fromkeys(names, 1)
        while strides:
            for name, stride in list(strides.items()):
                raised = caps | {name: caps[name] + stride}
                if raised[name] <= brute.get(name, traits[name].most) and _affordable(
                    declaration, raised, most
                ):
                    caps = raised
                    strides[name] = max(stride, caps[name] // 4)
                    yield caps
                elif stride > 1:
                    strides[name] = stride // 2
                else:
                    del strides[name]
