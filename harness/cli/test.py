"""Run every solution on every stored test."""

from argparse import Namespace
from pathlib import Path

from harness.cli import options
from harness.cli.output import Output
from harness.jobs.test.job import test_all
from harness.reporting.marks import show_marks
from harness.targets.choosing import choose


def execute(arguments: Namespace) -> int:
    choices = choose(arguments.targets, options.flags_of(arguments), Path.cwd(), frozenset({"solvers"}))
    with Output(arguments, alone=len(choices) == 1) as output:
        outcomes = test_all(choices, options.settings_of(arguments), output, arguments.lazy)
    for outcome in outcomes:
        show_marks(output.console, outcome)
    return output.finish(outcomes)
