"""The entry point. It imports a command's module only when that command is used, so that help is instant."""

import sys

COMMANDS = {
    "run": "search for a disagreement, shrink it, show it, save it",
    "test": "every solution on the stored tests: samples, a data folder, a package",
    "repro": "run a saved finding again on today's sources",
    "shrink": "shrink a failing input from anywhere",
    "hack": "a small program that prints a finding's input",
    "infer": "write an editable input format, from the samples or a generator",
    "new": "add a problem to the workspace, making one if needed",
    "list": "problems, their solvers and generator families",
    "gen": "print an input",
    "solve": "answer the input on stdin",
    "table": "answers over a range of small inputs",
    "promote": "keep a finding as a regression beside its problem",
    "limits": "time and memory as size grows, per subtask",
    "nightly": "the long, resumable, unattended loop",
    "report": "write index.html, junit.xml and summary.md",
    "completion": "print a script for a shell's Tab key",
}
HELP = """\
usage: duipai COMMAND [TARGET] [FLAGS]

Stress-test a solution against a brute force, and shrink the input on which they differ.

{commands}

TARGET is a folder (by default this one), a problem such as A, or its solution, such as A.cpp.
`duipai COMMAND --help` lists the flags.
Exit codes: 0 agreed, 1 a finding, 2 nothing could be checked, 130 interrupted.
"""


def main() -> int:
    name, *arguments = sys.argv[1:] or ["--help"]
    if name in ("-h", "--help", "help"):
        print(HELP.format(commands="\n".join(f"  {name:12}{job}" for name, job in COMMANDS.items())), end="")
        return 0 if sys.argv[1:] else 2
    try:
        from harness.cli.dispatch import dispatch

        return dispatch(name, arguments, COMMANDS)
    except KeyboardInterrupt:
        return 130
