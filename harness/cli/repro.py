"""Run a saved finding again on today's sources: exit 1 while it fails, 0 once it is fixed."""

import shlex
from argparse import ArgumentParser, Namespace

from harness.cli import options
from harness.cli.output import Output
from harness.findings import folder as findings
from harness.jobs import run as job
from harness.reporting.machine import shown_path
from harness.reporting.screen import say
from harness.reporting.summary import show_notes
from harness.search.pool import WorkerPool


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", nargs="?", help="a finding's id or folder (default: the latest)")
    options.add_common(parser)
    options.add_programs(parser)
    options.add_rules(parser)


def execute(arguments: Namespace) -> int:
    settings, output = options.settings_of(arguments), Output(arguments.json)
    folder = findings.locate(arguments.id, settings.reports)
    saved = findings.load(folder, settings.here)
    finding = job.on_todays_rules(saved.finding, options.flags_of(arguments), settings.here)
    with WorkerPool(finding.target, 1) as pool:
        outcome = job.replay(pool, finding, settings.reports)
        solver = next(iter(pool.built.solvers.values()))
    if saved.copied:
        outcome.notes.append(
            f"Not found here, so the finding's own copies were run: {', '.join(saved.copied)}."
        )
    if saved.changed:
        outcome.notes.append(f"Changed since the finding was saved: {', '.join(saved.changed)}.")
    output.show(outcome)
    if outcome.status == "agreed":
        say(output.console, f"FIXED: {solver.name} now passes {folder.name}.", "bold green")
    show_notes(output.console, outcome.notes)
    command = f"{solver.shell_command()} < {shlex.quote(shown_path(folder / 'input.txt'))}"
    if not finding.target.interactor:
        say(output.console, f"By hand: {command}")
    return output.finish([outcome], command=command, changed=saved.changed)
