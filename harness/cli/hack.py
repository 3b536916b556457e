"""Print a small program that prints a finding's input."""

from argparse import Namespace
from pathlib import Path

from harness.findings import folder as findings
from harness.findings.hack import printing_program
from harness.model.errors import DuipaiError
from harness.reporting.machine import shown_path

LONGEST_PROGRAM = 64_000  # bytes; judges commonly take 64 KB of source


def execute(arguments: Namespace) -> int:
    folder = findings.locate(arguments.id, Path(arguments.reports))
    program = printing_program(findings.load(folder, Path.cwd()).finding.failure.input)
    if len(program) > LONGEST_PROGRAM:
        raise DuipaiError(
            f"the input is too irregular for a small program: that would take {len(program) // 1000} KB. "
            f"Upload {shown_path(folder / 'input.txt')}, or shrink it further with a longer --shrink-time"
        )
    print(program, end="")
    return 0
