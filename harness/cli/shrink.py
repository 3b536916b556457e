"""Shrink a failing input from anywhere, such as a judge's test or a hack."""

from argparse import Namespace
from pathlib import Path

from harness.cli import options
from harness.cli.output import Output
from harness.jobs.one_input import shrink_input
from harness.jobs.outcome import Outcome
from harness.jobs.settler import Settler
from harness.model.errors import DuipaiError, InvalidInput
from harness.model.finding import Validity
from harness.model.target import as_typed
from harness.reporting.summary import show_notes
from harness.search.pool import WorkerPool
from harness.targets.choosing import choose_one


def execute(arguments: Namespace) -> int:
    settings, output = options.settings_of(arguments), Output(arguments)
    pasted = options.read_text(arguments.input)
    if not pasted.strip():
        raise DuipaiError(f"{arguments.input} is empty")
    answer = as_typed(options.read_text(arguments.answer)) if arguments.answer else None
    needs = frozenset({"solvers", "reference"} if answer is None else {"solvers"})
    target = choose_one(arguments.target, options.flags_of(arguments), Path.cwd(), needs)
    outcome = Outcome(target.name)
    output.building(target)
    with output, WorkerPool(target, settings.jobs) as pool:
        try:
            shrink_input(pool, pasted, answer, Settler(settings, output, outcome))
        except InvalidInput as error:
            raise DuipaiError(f"{arguments.input} breaks the format: {error}") from None
    output.finished(outcome)
    if outcome.status == "agreed":
        passing = ", ".join(outcome.agreed)
        outcome.notes.append(
            f"{arguments.input} does not fail: {passing} passes it, so there is nothing to shrink."
        )
    unchanged = any(finding.validity is Validity.UNCHANGED for finding in outcome.findings)
    if unchanged and pool.built.can_judge and not (target.validators or target.declaration):
        outcome.notes.append(
            "No smaller input that is sure to be valid fails; --validator allows more tries."
        )
    show_notes(output.console, outcome.notes)
    return output.finish([outcome])
