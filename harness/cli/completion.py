"""Print a shell's completion script. It is plain shell, so a Tab never starts Python."""

from argparse import ArgumentParser, Namespace

import shtab

from harness.cli import commands
from harness.cli.main import COMMANDS

FILE_VALUES = {"TARGET", "FILE", "G", "B", "F", "C", "V", "I", "DIR"}  # as the flags' help names them


def execute(arguments: Namespace) -> int:
    parser = ArgumentParser(prog="duipai")
    parsers = parser.add_subparsers()
    for name, job in COMMANDS.items():
        command = parsers.add_parser(name, help=job)
        getattr(commands, f"{name}_flags")(command)
        for action in command._actions:
            if action.metavar in FILE_VALUES:
                vars(action)["complete"] = shtab.FILE
    print(shtab.complete(parser, arguments.shell))
    return 0
