"""Runs a JavaScript program warm, where its text allows that."""

import re

from harness.programs import system
from harness.programs.compiler import GUEST
from harness.programs.program import Launch, Program, RunMode

START_SECONDS = 0.03
# Modules, timers and uses of the process that the host does not stand in for or put back.
LASTING = re.compile(
    rb"""\brequire\b(?!\.main\b|\(\s*["'`](node:)?(fs|readline|assert|os|path|util)["'`]\s*\))"""
    rb"|\bprocess\b(?!\s*\.\s*(stdin|stdout|stderr|argv|exit|exitCode|platform|hrtime|nextTick)\b"
    rb"|\.env\.\w+\b(?!\s*=[^=]))"
    rb"|\b(import|export|setTimeout|setInterval|closeSync|defineProperty|Symbol\.for)\b"
)
COMMENT = re.compile(rb"^\s*//.*", re.MULTILINE)
UNSTEADY = re.compile(rb"random|Date|hrtime|performance|open|writeFile|appendFile|async|Promise|Weak")


def add_host(program: Program) -> None:
    path, command = program.spec.path, program.fresh.command
    assert path
    if not system.CAN_FORK or path.suffix == ".mjs" or str(path) not in command:
        return
    if not LASTING.search(COMMENT.sub(b"", program.text)):
        at = command.index(str(path))
        hosted = [*command[:at], str(GUEST / "host.js"), *command[at:]]
        program.launches.insert(0, Launch(RunMode.RESET, hosted, {}, START_SECONDS))
        program.pure = not UNSTEADY.search(program.text)
