"""`run --watch`: on each save, rebuild what changed, try the saved failures first, and search on."""

import time
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from harness.cli import options
from harness.cli.output import Output
from harness.findings import folder as findings
from harness.jobs import run as job
from harness.jobs.run import Outcome
from harness.model.errors import DuipaiError
from harness.model.finding import Finding
from harness.model.target import SINGLE_ROLES, Target
from harness.programs.cache import stamp
from harness.programs.languages import SETTINGS_FILE
from harness.reporting.progress import Progress
from harness.reporting.screen import say
from harness.reporting.summary import show_roles, show_summary
from harness.search.cluster.executor import executor_for
from harness.search.loop import Budget, Search
from harness.search.pool import WorkerPool
from harness.shrinking.loop import Shrink
from harness.targets.choosing import TargetChoice

POLL_SECONDS = 0.01


class Changed(Exception):
    """A source was saved, so the work in hand is out of date."""


class Sources:
    """The files to watch. They are few and known, so polling is prompt, and works on any file system."""

    def __init__(self) -> None:
        self._stamps: dict[Path, list[int] | None] = {}

    def add(self, paths: Sequence[Path]) -> None:
        for path in paths:
            self._stamps.setdefault(path, stamp(path))

    def have_changed(self) -> bool:
        return any(stamp(path) != seen for path, seen in self._stamps.items())

    def wait_for_a_save(self) -> None:
        while not self.have_changed():
            time.sleep(POLL_SECONDS)
        while self.have_changed():  # an editor may save in several steps
            self._stamps = {path: stamp(path) for path in self._stamps}
            time.sleep(POLL_SECONDS / 2)


class WatchingProgress(Progress):
    sources: Sources

    def searching(self, hunt: Search) -> None:
        if self.sources.have_changed():
            raise Changed
        super().searching(hunt)

    def shrinking(self, solver: str, shrink: Shrink) -> None:
        if self.sources.have_changed():
            raise Changed
        super().shrinking(solver, shrink)


def watch(choices: Sequence[TargetChoice], arguments: Namespace, output: Output) -> int:
    """Runs until Ctrl-C. With --json, each round prints its own object on one line."""
    if len(choices) > 1:
        raise DuipaiError("--watch takes one target")
    target, sources = choices[0].load(), Sources()
    show_roles(output.console, target)
    while True:
        sources.add(_named_files(target))
        try:
            target = choices[0].load()
            outcome = _round(target, sources, arguments, output)
        except Changed:
            outcome = None
        except DuipaiError as error:
            outcome = Outcome(target.name, error=str(error))
            output.show(outcome)
        if outcome:
            code = output.finish([outcome])
            if outcome.interrupted:
                return code
            say(output.console, "Waiting for a save; Ctrl-C ends.", "cyan")
        sources.wait_for_a_save()


def _named_files(target: Target) -> list[Path]:
    programs = [*target.solvers, *filter(None, (getattr(target, role) for role in SINGLE_ROLES))]
    files = [*(source.path for source in programs), target.declaration, Path.cwd() / SETTINGS_FILE]
    return list(filter(None, files))


def _round(target: Target, sources: Sources, arguments: Namespace, output: Output) -> Outcome:
    settings = options.settings_of(arguments)
    with WorkerPool(target, settings.jobs) as pool:
        sources.add(pool.built.files)
        for finding in _saved(pool, settings):
            outcome = job.replay(pool, finding, settings.reports)
            if outcome.status != "agreed":
                output.show(outcome)
                return outcome
            say(output.console, f"Saved failure {finding.id} now passes.", "green")
        with (
            WatchingProgress(output.console) as progress,
            executor_for(arguments.scheduler, pool) as executor,
        ):
            progress.sources = sources
            budget = Budget(arguments.time, arguments.cases)
            outcome = job.search(
                pool, settings, budget, options.seed_of(arguments), progress, executor=executor
            )
        output.show(outcome)
        show_summary(output.console, outcome)
        return outcome


def _saved(pool: WorkerPool, settings: job.Settings) -> list[Finding]:
    """The failures of these solvers whose inputs still belong to the problem."""
    built = pool.built
    makers = {file for program in built.generators.values() for file in program.files}
    makers |= {built.target.declaration} if built.target.declaration else set()
    names = {findings.portable(path, settings.here) for path in makers}
    saved = findings.of_problem(built.target.name, settings.reports, settings.here)
    return [
        each.finding
        for each in saved
        if each.finding.failure.program in built.solvers and not names.intersection(each.changed)
    ][: job.REPLAYED_FINDINGS]
