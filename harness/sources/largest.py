"""A declaration's families at the official maximum: the largest sizes, and the most cases."""

from collections import deque
from typing import TYPE_CHECKING

from harness.judging.checked import RunOptions
from harness.model.request import Request
from harness.sources.batch import Batch, BatchResult
from harness.sources.declared import asking_for
from harness.sources.source import SearchSetup, Seeds, Source

if TYPE_CHECKING:
    from harness.inputs.problem import Problem

LIKELIEST_FIRST = ("extreme", "random", "equal", "path", "sorted", "anti-unordered-map", "star", "reversed")
WITH_REFERENCE = RunOptions(fresh=True, reference_cutoff=1, tentative=True)
WITHOUT_REFERENCE = RunOptions(fresh=True, runs_reference=False, judges_output=False, tentative=True)
ROUNDS = 3


class LargestSource(Source):
    starts_after = 0.4

    def __init__(self, setup: SearchSetup, problem: "Problem", share: float) -> None:
        super().__init__(setup, "largest", share)
        self._level, self._seeds = problem.levels - 1, Seeds(self.chooser)
        self._options = WITH_REFERENCE
        built_in = [name for name, family in problem.families.items() if not family.path]
        families = dict.fromkeys([*(name for name in LIKELIEST_FIRST if name in built_in), *built_in])
        count = problem.case_count
        requests = [Request(family, self._level, True, {count: 1} if count else None) for family in families]
        if count and requests:
            fewest, most = problem.official_limits[count]
            requests = [request._replace(bounds={count: max(1, fewest)}) for request in requests]
            requests.insert(1, requests[0]._replace(bounds={count: most}))
            requests.insert(4, requests[2 % len(requests)]._replace(bounds={count: most}))
        self._requests = deque(requests * ROUNDS)

    def next(self) -> Batch | None:
        if not self._requests or not (solvers := self.solvers_at(self._level)):
            return None
        origin = asking_for(self._requests.popleft(), is_large=True)
        return Batch(origin, solvers, self._seeds.take(1), options=self._options, beyond_reference=True)

    def learn(self, batch: Batch, result: BatchResult) -> None:
        """The reference is used for as long as it proves fast: it is often an accepted solution."""
        if result.dropped and batch.options.runs_reference:
            self._options = WITHOUT_REFERENCE
            self._requests.appendleft(Request.decode(batch.origin.request))
