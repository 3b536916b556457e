"""What pytest checks of one problem. A check that fails raises DuipaiError with the text to show."""

import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from rich.console import Console

from harness.cli.picking import BRUTE, bugs_of
from harness.findings.shrink import unshrunk
from harness.jobs.outcome import Observer, Outcome, Settings
from harness.jobs.run import search_and_settle
from harness.jobs.settler import Settler, describe_broken
from harness.judging.built import TOO_SLOW, BuiltTarget, directives
from harness.model.errors import DuipaiError, InvalidInput
from harness.model.failure import Failure, Role
from harness.model.finding import Finding
from harness.model.target import Target
from harness.model.verdict import Verdict
from harness.reporting.screen import show_finding
from harness.reporting.text import count_of, excerpt, size_of
from harness.search.loop import Search
from harness.search.pool import WorkerPool
from harness.sources.source import Budget, SearchSetup
from harness.sources.stored import StoredSource
from harness.targets.choosing import Flags, problem_target
from harness.targets.workspace import Workspace

EXAMPLE = re.compile(rb"^\W*Fails on:[ \t]*(.*?)(?:\"\"\"|\*/)?\s*$", re.MULTILINE)
# A bug that outlives the usual search gets one with this many cases before it is called a survivor.
SECOND_CHANCE = Budget(cases=20_000)


class Unchecked(Exception):
    """There is nothing that could check this, which is no failure."""


@dataclass(frozen=True)
class Effort:
    budget: Budget
    seed: int
    holds_to_examples: bool


def example_of(bug: Path) -> bytes | None:
    """The input on a bug's `Fails on:` line, where " / " is a line break."""
    found = EXAMPLE.search(bug.read_bytes())
    return found[1].replace(b" / ", b"\n") + b"\n" if found else None


def is_too_slow(bug: Path) -> bool:
    return TOO_SLOW in directives(bug.read_bytes())


class Unsaved(Settler):
    """For a solver that is meant to fail."""

    def save(self, finding: Finding, files: Sequence[Path]) -> Finding:
        return finding

    def shrink(self, pool: WorkerPool, failure: Failure) -> Finding:
        return unshrunk(pool.built, failure)


class Checks:
    """The checks share running programs, but each has its own search, so that their order does not matter."""

    def __init__(self, folder: Path, effort: Effort) -> None:
        self._folder, self._effort = folder, effort
        self._workspace = Workspace(folder.parent.parent)
        self._settings = Settings(self._workspace.root / "reports", self._workspace.root, 1)
        self._running: WorkerPool | None = None

    def close(self) -> None:
        if self._running:
            self._running.close()
            self._running = None

    @cached_property
    def _target(self) -> Target:
        return problem_target(self._workspace, self._folder.name, Flags())

    @cached_property
    def names(self) -> tuple[list[str], list[str]]:
        """The solvers and the bugs. A broken problem's are guessed, so that their tests can say why."""
        try:
            solvers, bugs = list(self._target.solvers), bugs_of(self._target)
        except DuipaiError:
            solvers, bugs = (self._workspace.programs(self._folder.name, {}, part) for part in ("", "bugs"))
            solvers = [spec for spec in solvers if Path(spec.name).stem != BRUTE]
        return [spec.name for spec in solvers], [spec.name for spec in bugs]

    def declares(self) -> None:
        if not self._target.solvers:
            raise DuipaiError(f"{self._folder} has no solution to test")

    def agrees(self, name: str) -> None:
        _require_agreement(self._search(self._alone(name), self._effort.budget, Settler))

    def agrees_when_small(self, name: str) -> None:
        """For a bug that is only too slow. Whether it is, is for `duipai limits` to find."""
        built = self._alone(name)
        if (problem := built.problem) and problem.brute_level:
            built.bounds[name] = {problem.size_name: problem.size(problem.brute_level // 2)} | built.bounds[
                name
            ]
        outcome = self._search(built, self._effort.budget, Unsaved)
        outcome.findings = [each for each in outcome.findings if each.failure.verdict is not Verdict.TIMEOUT]
        _require_agreement(outcome)

    def is_caught(self, name: str) -> None:
        built, budget = self._alone(name), self._effort.budget
        outcome = self._search(built, budget, Unsaved)
        if outcome.agreed and outcome.tally.cases < (SECOND_CHANCE.cases or 0) and budget.seconds is None:
            outcome = self._search(built, SECOND_CHANCE, Unsaved)
        if not outcome.findings:
            _require_agreement(outcome)
            raise DuipaiError(
                f"{name} survived {count_of(outcome.tally.cases, 'case')} (seed {self._effort.seed}): "
                "no family makes an input that shows its mistake, or it has none"
            )
        if self._effort.holds_to_examples and (example := example_of(self._folder / name)):
            self._hold_to_example(outcome.findings[0].failure, example)

    def passes(self, path: Path) -> None:
        """One stored test, for every solver that declares it within its sizes."""
        self.declares()
        pool, settler = self._pool, self._settler(Settler)
        built = pool.built.with_solvers(
            *(p for name, p in pool.built.solvers.items() if name in self.names[0])
        )
        built.target = replace(
            built.target, tests=tuple(test for test in built.target.tests if test.input == path)
        )
        batch = StoredSource(SearchSetup(built, 0, Budget())).next()
        if not (batch and batch.solvers):
            raise Unchecked(f"{path.name} is beyond the sizes that the solvers here declare")
        result = pool.submit(batch, math.inf).result()
        while result.distrusted and not result.failures:
            result = pool.submit(batch, math.inf).result()
        for failure in result.failures:
            if failure.role is not Role.SOLVER:
                raise DuipaiError(describe_broken(built, failure, self._settings.reports))
            settler.settle(pool, failure)
        _require_agreement(settler.outcome)
        if result.dropped:
            raise Unchecked(f"{path.name} has no answer, and the brute force cannot give one")

    @property
    def _pool(self) -> WorkerPool:
        if self._running is None:
            everyone = (*self._target.solvers, *bugs_of(self._target))
            self._running = WorkerPool(replace(self._target, solvers=everyone), 1)
        return self._running

    def _alone(self, name: str) -> BuiltTarget:
        built = self._pool.built
        if name in built.unbuilt:
            raise built.unbuilt[name]
        alone = built.with_solvers(built.solvers[name])
        alone.unbuilt = {}
        return alone

    def _settler(self, kind: type[Settler]) -> Settler:
        return kind(self._settings, Observer(), Outcome(self._folder.name))

    def _search(self, built: BuiltTarget, budget: Budget, kind: type[Settler]) -> Outcome:
        settler = self._settler(kind)
        search = Search(SearchSetup(built, self._effort.seed, budget, plain=True), self._pool)
        search_and_settle(search, self._pool, settler)
        return settler.outcome

    def _hold_to_example(self, caught: Failure, example: bytes) -> None:
        name, problem, settler = caught.program, self._pool.built.problem, self._settler(Settler)
        assert problem
        try:
            example = problem.canonical(example)
        except InvalidInput as error:
            raise DuipaiError(f"the example of {name} breaks the format: {error}") from None
        failure = self._pool.judge_once(name, (example, None))
        if failure is None or failure.role is not Role.SOLVER:
            raise DuipaiError(f"{name} does not fail on the input of its `Fails on:` line")
        shrunk = settler.shrink(self._pool, caught).failure.input
        _require_agreement(settler.outcome)
        if len(shrunk.split()) > len(example.split()):
            sizes = f"{size_of(shrunk)}, but its example has {size_of(example)}"
            raise DuipaiError(f"the input of {name} shrank to {sizes}:\n{''.join(excerpt(shrunk))}")


def _require_agreement(outcome: Outcome) -> None:
    if outcome.interrupted:
        raise KeyboardInterrupt
    screen = io.StringIO()
    console = Console(file=screen, force_terminal=False, soft_wrap=True)
    for finding in outcome.findings:
        show_finding(console, finding)
    if outcome.findings or outcome.error:
        raise DuipaiError(f"{screen.getvalue()}{outcome.error or ''}".strip().removeprefix("FAILED "))
