"""Run a saved finding again on today's sources: exit 1 while it fails, 0 once it is fixed."""

from argparse import Namespace

from harness.cli import options
from harness.cli.output import Output
from harness.findings import folder as findings
from harness.jobs.one_input import as_of_today, replay
from harness.programs import system
from harness.reporting.machine import shown_path
from harness.reporting.screen import say
from harness.reporting.summary import show_notes
from harness.search.pool import WorkerPool


def execute(arguments: Namespace) -> int:
    settings, output = options.settings_of(arguments), Output(arguments)
    folder = findings.locate(arguments.id, settings.reports)
    saved = findings.load(folder, settings.here)
    finding = as_of_today(saved.finding, options.flags_of(arguments), settings.here)
    with WorkerPool(finding.target, 1) as pool:
        outcome = replay(pool, finding, settings.reports)
        solver = next(iter(pool.built.solvers.values()))
    if saved.copied:
        outcome.notes.append(
            f"Not found here, so the finding's own copies were run: {', '.join(saved.copied)}."
        )
    if saved.changed:
        outcome.notes.append(f"Changed since the finding was saved: {', '.join(saved.changed)}.")
    for today in outcome.findings + outcome.leads:
        output.found(today)
    output.finished(outcome)
    if outcome.agreed:
        say(output.console, f"FIXED: {solver.name} now passes {folder.name}.", "bold green")
    show_notes(output.console, outcome.notes)
    command = f"{solver.shell_command()} < {system.shell_line([shown_path(folder / 'input.txt')])}"
    if not finding.target.interactor:
        say(output.console, f"By hand: {command}")
    return output.finish([outcome], command=command, changed=saved.changed)
