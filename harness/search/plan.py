"""Shares out the time among the sources of inputs, by their shares, their costs and how much is new."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from harness.model.errors import DuipaiError
from harness.sources.batch import Batch, BatchResult
from harness.sources.source import Source

STALE_FAVOUR = 0.15  # for a source that only repeats itself; never zero, so that nothing starves
EXPLORING_SECONDS = 0.2  # after this much, a source that explores has half its share
STEADY_EXPLORING = 0.03
CASES_PER_SECOND = 1000  # how a search by cases reads a source's `starts_after`
MOST_TRIES = 10_000


@dataclass(eq=False)
class Account:
    """What one source has had."""

    source: Source
    spent: float | None = None  # seconds or cases, over its share; None until it starts
    novelty: float = 1.0  # the part of its latest inputs that were new
    batch_seconds: float | None = None  # what its latest batch took
    seconds: float = 0.0
    under_way: int = 0
    finished_solvers: set[str] = field(default_factory=set)

    def charge(self, cost: float) -> None:
        favour = STALE_FAVOUR + (1 - STALE_FAVOUR) * self.novelty
        if self.source.explores:
            favour *= max(STEADY_EXPLORING, 1 / (1 + (self.seconds / EXPLORING_SECONDS) ** 3))
        self.spent = (self.spent or 0) + cost / (self.source.share * favour)

    @property
    def turn(self) -> tuple[bool, float]:
        """The least goes next. A source of unknown cost gets one worker, or it could take them all."""
        if self.batch_seconds is None:
            return self.under_way > 0, self.spent or 0
        return False, (self.spent or 0) + self.under_way * self.batch_seconds / self.source.share


class Plan:
    """In a search by cases the sources share out cases instead, and nothing that is measured plays a part."""

    def __init__(self, sources: Sequence[Source], by_cases: bool) -> None:
        self._accounts = [Account(source) for source in sources]
        self._by_cases = by_cases
        self._waiting: list[tuple[Account, Batch]] = []  # parts that were not run
        self._given = 0

    def next(self, solvers: Sequence[str], seconds: float, most: int | None) -> tuple[Account, Batch]:
        """A batch of at most `most` cases for some of these solvers, `seconds` into the search."""
        for _ in range(MOST_TRIES):
            account, batch = self._waiting.pop(0) if self._waiting else self._draw(seconds)
            able = tuple(s for s in batch.solvers if s in solvers and s not in account.finished_solvers)
            if not able:
                account.charge(0 if self._by_cases else 0.01)
                continue
            if most is not None and len(batch) > most and batch.is_counted:
                self._waiting.insert(0, (account, batch.part(most)))
                batch = batch.part(0, most)
            account.under_way += 1
            return account, replace(batch, solvers=able)
        raise DuipaiError(f"no input is within the sizes that {', '.join(solvers)} declares")

    def _draw(self, seconds: float) -> tuple[Account, Batch]:
        now = self._given / CASES_PER_SECOND if self._by_cases else seconds
        ready = [account for account in self._accounts if account.source.starts_after <= now]
        least = min((account.spent for account in ready if account.spent is not None), default=0)

        def order(account: Account) -> tuple[bool, bool, float]:
            is_blocked, spent = (False, account.spent or 0) if self._by_cases else account.turn
            return not account.source.goes_first, is_blocked, -1 if account.spent is None else spent

        for account in sorted(ready, key=order):
            if (batch := account.source.next()) is None:
                account.spent = None  # it gains no credit while it has nothing
                continue
            if account.spent is None:
                account.spent = least
            if self._by_cases:
                self._given += len(batch)
                account.charge(len(batch))
            return account, batch
        raise DuipaiError("there is nothing to make inputs from; pass --gen")

    def learn(self, account: Account, batch: Batch, result: BatchResult, new: int | None) -> None:
        """`new` is how many of the inputs had not been seen, if they were counted."""
        account.under_way -= 1
        account.source.learn(batch, result)
        if not self._by_cases:
            if new is not None and result.done:
                account.novelty += (min(1, new / result.done) - account.novelty) / 2
            account.batch_seconds = result.seconds - result.audit_seconds
            account.seconds += account.batch_seconds
            account.charge(account.batch_seconds)
        # One random seed is as good as another, but seeds that count must leave no gap.
        if result.done < len(batch) and (self._by_cases or batch.inputs or isinstance(batch.seeds, range)):
            self._waiting.insert(0, (account, batch.part(result.done)))
