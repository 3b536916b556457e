"""`run --watch`: on each save, rebuild what changed, try the saved failures first, and search on."""

import time
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.cli import options
from harness.cli.output import Output
from harness.findings import folder as findings
from harness.jobs.one_input import replay, with_todays_answer
from harness.jobs.outcome import Outcome, Settings
from harness.jobs.run import REPLAYED_FINDINGS, search_target
from harness.jobs.settler import Settler
from harness.model.errors import DuipaiError
from harness.model.finding import Finding
from harness.model.target import Target
from harness.programs.cache import stamp
from harness.programs.languages import SETTINGS_FILE
from harness.reporting.screen import say
from harness.reporting.summary import show_roles, show_summary
from harness.search.loop import Search
from harness.search.pool import WorkerPool
from harness.shrinking.loop import Shrink
from harness.targets.choosing import TargetChoice
from harness.targets.settings import settings_folders

POLL_SECONDS = 0.01


class Changed(Exception):
    """A source was saved, so the work in hand is out of date."""


class WatchedFiles:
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


class WatchingOutput(Output):
    def __init__(self, arguments: Namespace) -> None:
        super().__init__(arguments)
        self.files = WatchedFiles()

    def searching(self, search: Search) -> None:
        if self.files.have_changed():
            raise Changed
        super().searching(search)

    def shrinking(self, solver: str, shrink: Shrink) -> None:
        if self.files.have_changed():
            raise Changed
        super().shrinking(solver, shrink)


def watch(choices: Sequence[TargetChoice], arguments: Namespace) -> int:
    """Runs until Ctrl-C. With --json, each round prints its own object on one line."""
    if len(choices) > 1:
        raise DuipaiError("--watch takes one target")
    target, output = choices[0].load(), WatchingOutput(arguments)
    files = output.files
    show_roles(output.console, target)
    while True:
        files.add(_named_files(target))
        try:
            target = choices[0].load()
            outcome = _round(target, arguments, output)
        except Changed:
            outcome = None
        except DuipaiError as error:
            outcome = Outcome(target.name, error=str(error))
        if outcome:
            output.finished(outcome)
            code = output.finish([outcome])
            if outcome.interrupted:
                return code
            say(output.console, "Waiting for a save; Ctrl-C ends.", "cyan")
        files.wait_for_a_save()


def _named_files(target: Target) -> list[Path]:
    workspace = [target.folder.parent.parent] if target.folder else []
    folders = settings_folders(Path.cwd(), *workspace, *(spec.home for spec in target.programs))
    tests = [path for test in target.tests for path in (test.input, test.answer)]
    files = [*(spec.path for spec in target.programs), target.declaration, *tests]
    return [*filter(None, files), *(folder / SETTINGS_FILE for folder in folders)]


def _round(target: Target, arguments: Namespace, output: WatchingOutput) -> Outcome:
    request = options.search_request_of(arguments)
    if target.package:
        raise DuipaiError("--watch does not take a package")
    with WorkerPool(target, request.settings.jobs) as pool:
        output.files.add(pool.built.files)
        for finding in _saved(pool, request.settings):
            outcome = replay(pool, finding, request.settings.reports)
            for today in outcome.findings:
                output.found(today)
            if outcome.status != "agreed":
                return outcome
            say(output.console, f"Saved failure {finding.id} now passes.", "green")
        outcome = Outcome(target.name, seed=request.seed)
        with output:
            search_target(pool, request, request.budget, Settler(request.settings, output, outcome))
        show_summary(output.console, outcome)
        return outcome


def _saved(pool: WorkerPool, settings: Settings) -> list[Finding]:
    """The failures of these solvers whose inputs still belong to the problem."""
    built = pool.built
    makers = {file for program in built.generators.values() for file in program.files}
    makers |= {built.target.declaration} if built.target.declaration else set()
    names = {findings.portable(path, settings.here) for path in makers}
    saved = findings.of_problem(built.target.name, settings.reports, settings.here)
    return [
        replace(each.finding, failure=with_todays_answer(each.finding))
        for each in saved
        if each.finding.failure.program in built.solvers
        and not (each.finding.is_lead or names.intersection(each.changed))
    ][:REPLAYED_FINDINGS]
