"""Which problem is searched next, and for how long."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.jobs.nightly.names import is_same_problem
from harness.jobs.nightly.rows import ProblemRow
from harness.jobs.outcome import Outcome
from harness.model.failure import Doubt
from harness.model.target import Target

FIRST_TURN, LONGEST_TURN, SHORTEST_TURN = 10.0, 120.0, 0.5
CHANGED_WEIGHT = 3
STALE_WEIGHT = 0.25  # of what gives no new inputs any more; never zero, so that nothing starves


@dataclass
class NightProblem:
    """One target over one night."""

    name: str
    aliases: list[str]  # the names under which its findings may be saved
    target: Target | None  # None if it cannot be read
    outcome: Outcome  # so far
    row: ProblemRow
    changed: bool = False
    searched: Target | None = None  # of a package: what its stored tests leave to search
    turns: int = 0
    spent: float = 0.0
    novelty: float = 1.0  # the share of new inputs in its latest cases
    enumerated: int = 0  # the largest allowance of tiny inputs that it has been through
    resting: set[str] = field(default_factory=set)  # solvers that have failed tonight
    doubted: set[tuple[str, Doubt | None]] = field(default_factory=set)  # and those that have leads
    steps_down: dict[str, int] = field(default_factory=dict)  # so that a distrusted way of running stays so
    is_done: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def weight(self) -> float:
        return (STALE_WEIGHT + (1 - STALE_WEIGHT) * self.novelty) * (CHANGED_WEIGHT if self.changed else 1)

    def owns(self, saved: Target) -> bool:
        """Whether a finding with this target is one of this problem's."""
        return saved.name in self.aliases and (self.target is None or is_same_problem(self.target, saved))

    def seed(self, night_seed: int, purpose: str) -> int:
        return random.Random(ascii((night_seed, self.name, self.turns, purpose))).getrandbits(31)


def first_round(problems: Sequence[NightProblem]) -> list[NightProblem]:
    """Changed sources first, then the longest unsearched, which is where a killed night stopped."""
    return sorted(problems, key=lambda problem: (not problem.changed, problem.row.searched))


def due(problem: NightProblem, problems: Sequence[NightProblem], left: float) -> float:
    """The seconds still owed to a problem, if `left` is shared so that each ends at its weighted share."""
    active = [each for each in problems if not each.is_done]
    whole = max(left, 0) + sum(each.spent for each in active)
    return min(left, whole * problem.weight / sum(each.weight for each in active) - problem.spent)


def first_turn(owed: float) -> float:
    """Short, so that every problem is looked at early; but not so as to leave a scrap for later."""
    return FIRST_TURN if owed > 3 * FIRST_TURN else owed


def next_turn(problems: Sequence[NightProblem], left: float) -> tuple[NightProblem, float] | None:
    active = [problem for problem in problems if not problem.is_done]
    if not active or left < SHORTEST_TURN / 2:
        return None
    problem = min(active, key=lambda problem: problem.spent / problem.weight)
    return problem, min(left, LONGEST_TURN, max(SHORTEST_TURN, due(problem, problems, left)))
