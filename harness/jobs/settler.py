"""The one shrink-and-save, and the message for a failure that is not a solver's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness.findings import folder
from harness.findings.shrink import INTERRUPTED, shrink, unshrunk
from harness.jobs.outcome import Observer, Outcome, Settings
from harness.judging import sanitizer
from harness.judging.built import BuiltTarget
from harness.model.errors import DuipaiError
from harness.model.failure import Failure, Role
from harness.model.finding import Finding
from harness.model.target import Target
from harness.search.interrupts import held_back
from harness.search.pool import WorkerPool

STDERR_LINES = 12


class Settler:
    """Turns solvers' failures into the findings and leads of an outcome."""

    def __init__(self, settings: Settings, observer: Observer, outcome: Outcome) -> None:
        self.settings, self.observer, self.outcome = settings, observer, outcome

    def settle(self, pool: WorkerPool, failure: Failure, original: bytes | None = None) -> Finding:
        finding = self.shrink(pool, failure)
        return self.keep(pool.built, replace(finding, original=original or finding.original))

    def shrink(self, pool: WorkerPool, failure: Failure) -> Finding:
        """After Ctrl-C a failure is still kept, as it is."""
        if self.outcome.interrupted:
            return replace(unshrunk(pool.built, failure), shrink_stopped=INTERRUPTED)
        seconds = self.shrink_seconds(pool.built.target, failure)
        finding = shrink(pool, failure, seconds, partial(self.observer.shrinking, failure.program))
        self.outcome.interrupted |= finding.shrink_stopped == INTERRUPTED
        return finding

    def keep(self, built: BuiltTarget, finding: Finding) -> Finding:
        try:
            with held_back():
                finding = self.save(finding, built.files_behind(finding.target))
        except KeyboardInterrupt:
            self.outcome.interrupted = True
        self.outcome.add(finding)
        return finding

    def shrink_seconds(self, target: Target, failure: Failure) -> float:
        return self.settings.shrink_seconds

    def save(self, finding: Finding, files: Sequence[Path]) -> Finding:
        try:
            finding = folder.save(finding, files, self.settings.reports, self.settings.here)
        except DuipaiError as error:  # it is still shown
            self.outcome.add_error(str(error))
        self.observer.found(finding)
        return finding


def describe_broken(built: BuiltTarget, failure: Failure, reports: Path) -> str:
    origin = failure.origin
    cause = failure.cause or f"its answer differs from {origin.test or 'the known one'}"
    lines = [f"the {failure.role} {failure.program} failed: {cause}"]
    if failure.role is Role.VALIDATOR and failure.run.status > 0:
        maker = f"the generator {built.generator(origin.generator).name}" if origin.generator else "the user"
        lines = [f"the validator {failure.program} rejects an input from {maker} ({cause})"]
    if failure.role is Role.GENERATOR:
        lines[0] += f" (seed {origin.seed})"
        if failure.verdict.is_limit:
            lines.append(
                f'Its last argument is a seed. If it wants a size, pass --gen "{failure.program} 10".'
            )
    sanitized = (each for each in built.programs if each.name == failure.program and each.sanitized)
    report = next((sanitizer.report(failure.run.stderr, program) for program in sanitized), "")
    said = report or failure.comment or failure.run.stderr.decode(errors="replace")
    lines += [line[:200] for line in said.strip().splitlines()[-STDERR_LINES:]]
    if failure.input and failure.role is not Role.SETUP:
        if len(failure.input) < 200:
            lines += ["Input:", failure.input.decode(errors="replace").rstrip()]
        lines.append(f"The input is kept in {folder.keep_input(built.target.name, failure, reports)}")
    return "\n".join(lines)
