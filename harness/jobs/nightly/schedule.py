"""Which problem is searched next, and for how long."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.jobs.nightly.names import is_same_problem
from harness.jobs.nightly.rows import ProblemRow
from harness.jobs.run import Outcome
from harness.model.target import Target
from harness.search.tally import Tally

FIRST_TURN, LONGEST_TURN, SHORTEST_TURN = 10.0, 120.0, 0.5
CHANGED_WEIGHT = 3
STALE_WEIGHT = 0.25  # of what gives no new inputs any more; never zero, so that nothing starves
WEIGHT_SCALE = 100


@dataclass
class NightProblem:
    """One target over one night."""

    name: str
    aliases: list[str]  # the names under which its findings may be saved
    target: Target | None  # None if it cannot be read
    outcome: Outcome  # so far
    row: ProblemRow
    changed: bool = False
    turns: int = 0
    spent: float = 0.0
    novelty: float = 1.0  # the share of new inputs in its latest cases
    family_novelty: dict[str, float] = field(default_factory=dict)
    enumerated: int = 0  # the largest allowance of tiny inputs that it has been through
    resting: set[str] = field(default_factory=set)  # solvers that have failed tonight
    modes: dict[str, int] = field(default_factory=dict)  # so that a distrusted way of running stays so
    is_done: bool = False
    sanitizable: set[str] = field(default_factory=set)
    sanitized: int = 0
    sanitized_seconds: float = 0.0
    notes: list[str] = field(default_factory=list)

    @property
    def weight(self) -> float:
        return _favour(self.novelty) * (CHANGED_WEIGHT if self.changed else 1)

    def owns(self, saved: Target) -> bool:
        """Whether a finding with this target is one of this problem's."""
        return saved.name in self.aliases and (self.target is None or is_same_problem(self.target, saved))

    def seed(self, night_seed: int, purpose: str) -> int:
        return random.Random(ascii((night_seed, self.name, self.turns, purpose))).getrandbits(31)

    def learn(self, before: dict[str, tuple[int, int]], tally: Tally) -> None:
        """`before` is what `counts` gave for the same tally earlier."""
        gains = {
            name: (cases - before.get(name, (0, 0))[0], new - before.get(name, (0, 0))[1])
            for name, (cases, new) in counts(tally).items()
        }
        gains = {name: gain for name, gain in gains.items() if gain[0] > 0}
        self.family_novelty |= {name: new / cases for name, (cases, new) in gains.items()}
        if gains:
            self.novelty = sum(new for _, new in gains.values()) / sum(cases for cases, _ in gains.values())

    def family_weights(self, declared: dict[str, int]) -> dict[str, int]:
        return {
            name: round(WEIGHT_SCALE * weight * _favour(self.family_novelty.get(name, 1.0)))
            for name, weight in declared.items()
        }


def counts(tally: Tally) -> dict[str, tuple[int, int]]:
    return {name: (family.cases, family.new) for name, family in tally.families.items()}


def _favour(novelty: float) -> float:
    return STALE_WEIGHT + (1 - STALE_WEIGHT) * min(1.0, novelty)


def first_round(slots: Sequence[NightProblem]) -> list[NightProblem]:
    """Changed sources first, then the longest unsearched, which is where a killed night stopped."""
    return sorted(slots, key=lambda slot: (not slot.changed, slot.row.searched))


def due(slot: NightProblem, slots: Sequence[NightProblem], left: float) -> float:
    """The seconds still owed to a problem, if `left` is shared so that each ends at its weighted share."""
    active = [each for each in slots if not each.is_done]
    whole = max(left, 0) + sum(each.spent for each in active)
    return min(left, whole * slot.weight / sum(each.weight for each in active) - slot.spent)


def first_turn(owed: float) -> float:
    """Short, so that every problem is looked at early; but not so as to leave a scrap for later."""
    return FIRST_TURN if owed > 3 * FIRST_TURN else owed


def next_turn(slots: Sequence[NightProblem], left: float) -> tuple[NightProblem, float] | None:
    active = [slot for slot in slots if not slot.is_done]
    if not active or left < SHORTEST_TURN / 2:
        return None
    slot = min(active, key=lambda slot: slot.spent / slot.weight)
    return slot, min(left, LONGEST_TURN, max(SHORTEST_TURN, due(slot, slots, left)))
