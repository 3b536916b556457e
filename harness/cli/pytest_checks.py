"""What pytest checks of one problem. A check that fails raises DuipaiError with the text to show."""

import copy
import io
import math
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from rich.console import Console

from harness.cli.picking import BRUTE, bugs_of
from harness.findings.shrink import INTERRUPTED, reduce
from harness.jobs import run as job
from harness.judging.built import TOO_SLOW, BuiltTarget, directives
from harness.model.errors import DuipaiError, InvalidInput
from harness.model.failure import Role
from harness.model.finding import Finding
from harness.model.spec import ProgramSpec
from harness.model.target import Target
from harness.model.verdict import Verdict
from harness.programs.languages import MissingTool
from harness.reporting.screen import show_finding
from harness.reporting.text import count_of, excerpt, size_of
from harness.search.batch import Found
from harness.search.loop import Budget, Search
from harness.search.plan import Plan
from harness.search.pool import WorkerPool
from harness.targets.choosing import Flags, problem_target
from harness.targets.workspace import Workspace, stored_cases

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


class Checks:
    """The checks share running programs, but each has its own search, so that their order does not matter."""

    def __init__(self, folder: Path, effort: Effort) -> None:
        self._folder, self._effort = folder, effort
        self._workspace = Workspace(folder.parent.parent)
        self._settings = job.Settings(self._workspace.root / "reports", self._workspace.root, 1)
        self._pools: dict[tuple[ProgramSpec, ...], WorkerPool] = {}
        self._can_share = True

    def close(self) -> None:
        while self._pools:
            self._pools.popitem()[1].close()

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
        hunt, pool = self._hunt(name, self._effort.budget)
        self._require_agreement(hunt, pool)

    def agrees_when_small(self, name: str) -> None:
        """For a bug that is only too slow. Whether it is, is for `duipai limits` to find."""
        hunt, pool = self._hunt(name, self._effort.budget, small=True)
        if name not in hunt.found or hunt.found[name].failure.verdict is not Verdict.TIMEOUT:
            self._require_agreement(hunt, pool, saves=False)

    def is_caught(self, name: str) -> None:
        hunt, pool = self._hunt(name, self._effort.budget)
        cases = hunt.tally.cases
        if not hunt.is_over and cases < (SECOND_CHANCE.cases or 0) and self._effort.budget.seconds is None:
            hunt, pool = self._hunt(name, SECOND_CHANCE)
        if name not in hunt.found:
            self._require_agreement(hunt, pool)
            raise DuipaiError(
                f"{name} survived {count_of(hunt.tally.cases, 'case')} (seed {hunt.seed}): "
                "no family makes an input that shows its mistake, or it has none"
            )
        if self._effort.holds_to_examples and (example := example_of(self._folder / name)):
            self._hold_to_example(pool, hunt.found[name], example)

    def passes(self, path: Path) -> None:
        """One stored case, for every solver that declares it within its sizes."""
        self.declares()
        (case,) = [(text, answer) for file, text, answer in stored_cases(path.parent) if file == path]
        reason: Exception = Unchecked(f"{path.name} is beyond the sizes that the solvers declare")
        groups: dict[WorkerPool, list[str]] = {}
        for name in self.names[0]:
            try:
                groups.setdefault(self._pool(name), []).append(name)
            except MissingTool as error:  # that solver's own test is skipped by name
                reason = error
        checked = False
        for pool, names in groups.items():
            assert pool.built.problem
            try:
                pool.built.problem.validate(case[0])
            except InvalidInput as error:
                raise DuipaiError(f"{path} breaks the format: {error}") from None
            batch = Plan(_narrowed(pool.built, names), 0, 1, [case], 0, False).next(names, 1)
            if batch.inputs == case[:1]:
                report = pool.submit(batch, math.inf).result()
                while report.distrusted and not report.found:
                    report = pool.submit(batch, math.inf).result()
                self._report(pool, report.found)
                checked |= report.cases > 0
                reason = Unchecked(f"{path.name} has no answer, and the brute force cannot give one")
        if not checked:
            raise reason

    def _pool(self, name: str) -> WorkerPool:
        """The problem's shared crew, unless some program fails to build: that must not fail the others."""
        everyone = (*self._target.solvers, *bugs_of(self._target))
        if self._can_share:
            self._can_share = False
            with suppress(DuipaiError):
                pool = self._pool_of(everyone)
                self._can_share = True
                if name in pool.built.solvers:
                    return pool
        return self._pool_of(tuple(spec for spec in everyone if spec.name == name))

    def _pool_of(self, solvers: tuple[ProgramSpec, ...]) -> WorkerPool:
        if solvers not in self._pools:
            self._pools[solvers] = WorkerPool(replace(self._target, solvers=solvers), 1)
        return self._pools[solvers]

    def _hunt(self, name: str, budget: Budget, small: bool = False) -> tuple[Search, WorkerPool]:
        pool = self._pool(name)
        built = _narrowed(pool.built, [name])
        if small and (problem := built.problem) and problem.brute_level:
            half = {problem.size_name: problem.size(problem.brute_level // 2)}
            built.bounds[name] = half | built.bounds[name]
        hunt = Search(built, pool, self._effort.seed, budget)
        hunt.run()
        return hunt, pool

    def _require_agreement(self, hunt: Search, pool: WorkerPool, saves: bool = True) -> None:
        self._report(pool, list(hunt.found.values()), saves)
        if error := job.summarise(hunt, self._settings).error:
            raise DuipaiError(error)

    def _report(self, pool: WorkerPool, failures: list[Found], saves: bool = True) -> None:
        outcome = job.Outcome(self._folder.name)
        for found in failures:
            if found.failure.role is not Role.SOLVER:
                raise DuipaiError(job.describe_broken(pool.built, found, self._settings.reports))
            if saves:
                job.settle(pool, found, self._settings, job.Observer(), outcome)
            else:
                outcome.findings.append(_shrunk(pool, found))
        if outcome.interrupted:
            raise KeyboardInterrupt
        if outcome.findings:
            screen = io.StringIO()
            console = Console(file=screen, force_terminal=False, soft_wrap=True)
            for finding in outcome.findings:
                show_finding(console, finding)
            raise DuipaiError(f"{screen.getvalue()}{outcome.error or ''}".strip().removeprefix("FAILED "))

    def _hold_to_example(self, pool: WorkerPool, found: Found, example: bytes) -> None:
        name = found.failure.program
        assert pool.built.problem
        try:
            example = pool.built.problem.canonical(example)
        except InvalidInput as error:
            raise DuipaiError(f"the example of {name} breaks the format: {error}") from None
        failure = job.judge_once(pool, name, (example, None))
        if failure is None or failure.role is not Role.SOLVER:
            raise DuipaiError(f"{name} does not fail on the input of its `Fails on:` line")
        shrunk = _shrunk(pool, found).failure.input
        if len(shrunk.split()) > len(example.split()):
            sizes = f"{size_of(shrunk)}, but its example has {size_of(example)}"
            raise DuipaiError(f"the input of {name} shrank to {sizes}:\n{''.join(excerpt(shrunk))}")


def _shrunk(pool: WorkerPool, found: Found) -> Finding:
    finding = reduce(pool, found)
    if finding.shrink_stopped == INTERRUPTED:
        raise KeyboardInterrupt
    return finding


def _narrowed(built: BuiltTarget, names: list[str]) -> BuiltTarget:
    narrow = copy.copy(built)
    narrow.solvers = {name: built.solvers[name] for name in names}
    vars(narrow).pop("bounds", None)  # they are cached, and a caller may change its own
    return narrow
