"""Every valid input within small bounds, and the search for the largest bounds that are affordable."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from harness.inputs.faults import Rejected
from harness.inputs.fields.scalars import CaseCount, Integer
from harness.inputs.format import Declaration
from harness.inputs.levels import Caps, Levels
from harness.inputs.modes.choosing import ChoosingFormat, every_run
from harness.inputs.modes.surveying import Survey
from harness.inputs.randomness import LENGTH

PROBES = 48
MOST_RECOUNTS = 8
RUNS_PER_INPUT = 4  # the most work to spend on runs that a constraint rejects
NEVER_SMALL = 1000  # a field that starts here, such as a modulus, keeps its first value


class Exhaustive(NamedTuple):
    inputs: list[bytes]  # shortest first
    description: str


def exhaust(declaration: Declaration, survey: Survey, levels: Levels, most: int) -> Exhaustive | None:
    if not survey.enumerable or most < 1:
        return None
    estimates: dict[tuple[int, ...], bool] = {}
    too_many: list[Caps] = []

    def affordable(caps: Caps) -> bool:
        if any(all(caps[name] >= cap for name, cap in failed.items()) for failed in too_many):
            return False
        key = tuple(caps.values())
        if key not in estimates:
            estimates[key] = _seems_affordable(declaration, caps, most >> max(0, len(too_many) - 1))
        return estimates[key]

    while len(too_many) < MOST_RECOUNTS and (caps := _largest_caps(survey, levels, affordable)) is not None:
        binding: set[str] = set()
        inputs = every_input(declaration, caps, most, binding)
        if inputs is None:
            too_many.append(caps)
            if len(too_many) > 1:  # the estimates run low, so aim lower
                estimates.clear()
            continue
        *phrases, last = levels.phrases({n: cap for n, cap in caps.items() if n in binding}) or ["any values"]
        description = f"{', '.join(phrases)} and {last}" if phrases else last
        return Exhaustive(sorted(inputs, key=len), description) if inputs else None
    return None


def every_input(declaration: Declaration, caps: Caps, most: int, binding: set[str]) -> list[bytes] | None:
    """All valid inputs within `caps`; None if they are too many, or too rare among the invalid ones."""
    found: dict[bytes, None] = {}
    for runs, choose in enumerate(every_run()):
        with suppress(Rejected):
            found[ChoosingFormat(choose, caps, binding).run(declaration)] = None
        if len(found) > most or runs > 2 * RUNS_PER_INPUT * most + 100:
            return None
    return list(found)


def _seems_affordable(declaration: Declaration, caps: Caps, most: int) -> bool:
    """Knuth's estimate of a search tree: a random path stands for the product of its branching factors."""
    random = Random(0).random
    paths = runs = valid = 0
    position = 0.0

    def choose(options: int) -> int:
        nonlocal paths, position
        paths *= options
        if runs + paths > most_runs:
            raise Rejected
        if paths > PROBES:
            return int(random() * options)
        # The first choices are the sizes, which matter most, so the probes share them out evenly.
        choice, position = divmod(position * options, 1)
        return int(choice)

    most_runs = PROBES * (RUNS_PER_INPUT * most + 50)
    for probe in reversed(range(PROBES)):
        paths, position = 1, (probe + 0.5) / PROBES
        with suppress(Rejected):
            ChoosingFormat(choose, caps).run(declaration)
            valid += paths
        runs += paths
        if runs > most_runs or valid > PROBES * most:
            return False
    return True


def _largest_caps(survey: Survey, levels: Levels, affordable: Callable[[Caps], bool]) -> Caps | None:
    """Raise the caps in turn, never past the brute force's; the number of cases goes last."""
    brute = levels.caps(levels.brute_level)
    summaries = {name: t for name, t in survey.measured.items() if name in brute or not t.follows}
    caps = {name: summary.least for name, summary in summaries.items()}
    for name, summary in summaries.items():
        if isinstance(summary.field, Integer) and summary.field.where:
            with suppress(Rejected):
                caps[name] = abs(summary.field.fit(0))
    if not affordable(caps):
        return None
    ahead = set()  # fields that have had their first turn
    # An array that could hold only one value would test next to nothing, so values go before lengths.
    for name, summary in sorted(summaries.items(), key=lambda item: isinstance(item[1].field, Integer)):
        is_single = isinstance(summary.field, Integer)
        if summary.role or (is_single and not summary.in_rows) or caps[name] >= brute.get(name, summary.most):
            continue
        if affordable(raised := caps | {name: caps[name] + 1}):
            caps = raised
            ahead.add(name)
        elif not is_single:
            return None
    counts = [name for name, summary in summaries.items() if isinstance(summary.field, CaseCount)]
    others = [
        name for name, summary in summaries.items() if name not in counts and summary.least < NEVER_SMALL
    ]
    for names in (sorted(others, key=lambda name: summaries[name].role != LENGTH), counts):
        strides = dict.fromkeys(names, 1)
        while strides:
            for name, stride in list(strides.items()):
                raised = caps | {name: caps[name] + stride}
                if name in ahead:
                    ahead.remove(name)
                elif raised[name] <= brute.get(name, summaries[name].most) and affordable(raised):
                    caps = raised
                    strides[name] = max(stride, caps[name] // 4)
                elif stride > 1:
                    strides[name] = stride // 2
                else:
                    del strides[name]
    return caps
