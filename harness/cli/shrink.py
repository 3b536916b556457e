"""Shrink a failing input from anywhere, such as a judge's test or a hack."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from harness.cli import options
from harness.cli.output import Output
from harness.jobs import run as job
from harness.model.errors import DuipaiError, InvalidInput
from harness.model.finding import Validity
from harness.reporting.progress import Progress
from harness.reporting.summary import show_notes, show_roles
from harness.search.pool import WorkerPool
from harness.targets.choosing import choose_one
from harness.targets.workspace import as_typed


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("target", metavar="TARGET", nargs="?", help="a folder or a problem's name")
    parser.add_argument("--input", metavar="FILE", required=True, help="the failing input; - for stdin")
    parser.add_argument("--answer", metavar="FILE", help="its answer, if it is too large for the brute force")
    options.add_shrink_time(parser)
    parser.add_argument("--time", dest="shrink_time", metavar="T", type=options.duration, help="the same")
    parser.add_argument("--seed", metavar="N", type=int, help="accepted; shrinking is the same for any seed")
    options.add_common(parser)
    options.add_programs(parser)
    options.add_rules(parser)


def execute(arguments: Namespace) -> int:
    settings, output = options.settings_of(arguments), Output(arguments.json)
    pasted = options.read_text(arguments.input)
    if not pasted.strip():
        raise DuipaiError(f"{arguments.input} is empty")
    answer = as_typed(options.read_text(arguments.answer)) if arguments.answer else None
    target = choose_one(
        arguments.target, options.flags_of(arguments), Path.cwd(), frozenset({"reference", "solvers"})
    )
    show_roles(output.console, target)
    with Progress(output.console) as progress, WorkerPool(target, settings.jobs) as pool:
        try:
            outcome = job.shrink_input(pool, pasted, answer, settings, progress)
        except InvalidInput as error:
            raise DuipaiError(f"{arguments.input} breaks the format: {error}") from None
    output.show(outcome)
    if outcome.status == "agreed":
        passing = ", ".join(outcome.agreed)
        outcome.notes.append(
            f"{arguments.input} does not fail: {passing} passes it, so there is nothing to shrink."
        )
    unchanged = any(finding.validity is Validity.UNCHANGED for finding in outcome.findings)
    if unchanged and not (target.validator or target.declaration):
        outcome.notes.append(
            "No smaller input that is sure to be valid fails; --validator allows more tries."
        )
    show_notes(output.console, outcome.notes)
    return output.finish([outcome])
