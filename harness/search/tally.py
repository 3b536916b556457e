"""What a search has covered."""

from collections import Counter
from dataclasses import dataclass, field

from harness.search.distinct import Distinct, fingerprints
from harness.search.untested.reach import Reach
from harness.sources.batch import OTHER_ANSWERS, Batch, BatchResult

KEPT_ANSWERS = 64
ENOUGH_TO_JUDGE = 20
FEW_DISTINCT = 0.1
ONE_SIDED = 0.95


@dataclass
class FamilyTally:
    cases: int = 0
    new: int = 0  # inputs not seen before in this search
    answers: Counter[str] = field(default_factory=Counter)
    by_level: Counter[int] = field(default_factory=Counter)


class Tally:
    def __init__(self) -> None:
        self.cases = self.audits = self.sanitized = 0
        self.made = self.dropped = 0  # these leave out the stored tests
        self.families: dict[str, FamilyTally] = {}
        self.solver_cases: Counter[str] = Counter()
        self.ran_as: dict[str, str] = {}
        self.saw_input = self.saw_output = self.saw_reading = self.saw_rejection = self.unseeded = False
        self.seen = Distinct()
        self.reach = Reach()

    @property
    def distinct(self) -> int:
        return min(self.cases, self.seen.count)

    @property
    def answers(self) -> Counter[str]:
        return sum((family.answers for family in self.families.values()), Counter())

    def count_one(self, text: bytes = b"") -> None:
        """For a job that runs a single given input."""
        self.cases += 1
        self.seen.add(fingerprints([text]))

    def add(self, batch: Batch, result: BatchResult) -> int | None:
        """Returns how many of its inputs were new, if they count."""
        if not batch.is_counted:
            self.sanitized += result.cases
            return None
        self.ran_as |= result.ran_as
        if not result.cases:
            return 0
        self.cases += result.cases
        self.audits += result.audits
        self.solver_cases.update(dict.fromkeys(batch.solvers, result.cases))
        self.saw_input |= result.saw_input
        self.saw_output |= result.saw_output
        self.saw_reading |= result.saw_reading
        self.saw_rejection |= result.saw_rejection
        self.unseeded |= result.unseeded
        family = self.families.setdefault(batch.origin.family, FamilyTally())
        new = self.seen.add(result.fingerprints)
        family.cases += result.cases
        family.new += new
        if batch.origin.level is not None:
            family.by_level[batch.origin.level] += result.cases
        family.answers.update(result.answers)
        if len(family.answers) > 2 * KEPT_ANSWERS:
            total, family.answers = (
                family.answers.total(),
                Counter(dict(family.answers.most_common(KEPT_ANSWERS))),
            )
            family.answers[OTHER_ANSWERS] += total - family.answers.total()
        return new

    def doubts(self) -> list[str]:
        """Reasons for which agreement may mean less than it seems."""
        doubts = []
        if self.cases > 1 and self._few_distinct():
            inputs = "1 distinct input" if self.distinct == 1 else f"{self.distinct:,} distinct inputs"
            doubts.append(f"Only {inputs} in {self.cases:,} cases: the generator has few inputs to give.")
        answers = self.answers
        answers.pop(OTHER_ANSWERS, None)
        for answer, times in answers.most_common(1):
            if self.cases >= ENOUGH_TO_JUDGE and self.distinct > 1 and times >= ONE_SIDED * self.cases:
                share = "every case" if times == self.cases else f"{100 * times // self.cases}% of the cases"
                doubts.append(f"Nearly one answer throughout: {share} gave “{answer}”.")
        if self.unseeded:
            doubts.append("The generator does not follow its seed, so --seed does not repeat this run.")
        return doubts

    def _few_distinct(self) -> bool:
        return self.distinct == 1 or self.distinct < min(10_000, FEW_DISTINCT * self.cases)
