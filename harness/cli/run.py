"""Search for an input on which a solution fails, shrink it, show it and save it."""

from argparse import Namespace
from pathlib import Path

from harness.cli import options
from harness.cli.output import Output
from harness.findings.export import export
from harness.jobs.run import run
from harness.reporting.marks import show_standings
from harness.reporting.summary import show_overview, show_summary
from harness.targets.choosing import choose


def execute(arguments: Namespace) -> int:
    choices = choose(arguments.targets, options.flags_of(arguments), Path.cwd())
    if arguments.watch:
        from harness.cli.watch import watch

        return watch(choices, arguments)
    with Output(arguments, alone=len(choices) == 1) as output:
        outcomes = run(choices, options.search_request_of(arguments), output)
    if arguments.export:
        for outcome in outcomes:
            place = Path(arguments.export, outcome.name if len(outcomes) > 1 else "")
            outcome.notes += [f"Exported {path}" for path in export(outcome.findings, place)]
    for outcome in outcomes:
        show_standings(output.console, outcome)
    if len(choices) == 1:
        show_summary(output.console, outcomes[0])
    else:
        show_overview(output.console, outcomes)
    return output.finish(outcomes)
