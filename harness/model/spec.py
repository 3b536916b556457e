"""A program as the user names it: a source file, a folder, an executable or a command."""

import os
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import final

from harness.model.errors import DuipaiError
from harness.model.verdict import Verdict

SHELL_SYNTAX = re.compile(r"[|&;<>$`*]|^\s*\w+=")
PYTHON_NAME = re.compile(r"(python|pypy)[\d.]*(\.exe)?")


@final
@dataclass(frozen=True)
class ProgramSpec:
    name: str
    home: Path  # where a command was typed, or where a script's shared modules are
    path: Path | None = None
    arguments: tuple[str, ...] = ()
    interpreter: str | None = None
    command: str | None = None  # set when there is no `path`
    other_files: tuple[Path, ...] = ()  # further sources, compiled together with `path`
    include_folders: tuple[Path, ...] = ()
    expected: tuple[Verdict, ...] = ()  # for a solver that is meant to be wrong: any one of these will do
    allowed: tuple[Verdict, ...] = ()  # further verdicts that are no fault in it

    @property
    def is_accepted(self) -> bool:
        return not (self.expected or self.allowed)

    @property
    def may_be_slow(self) -> bool:
        """As a package's brute force is: right, as far as it gets."""
        return Verdict.TIMEOUT in self.allowed and not self.expected

    def is_filed_under(self, verdict: Verdict) -> bool:
        return verdict in self.expected or verdict in self.allowed

    @classmethod
    def of_file(cls, path: Path) -> "ProgramSpec":
        path = path.absolute()
        return cls(path.name, path.parent, path)


def words_of(command: str) -> list[str]:
    """Where a backslash separates folders, it is no escape."""
    return shlex.split(command.replace(os.sep, "/"))


def parse_spec(text: str, folder: Path) -> ProgramSpec:
    """Read a flag's value. `./gen 10` and `pypy3 sol.py` are still files, so that they run warm."""
    if os.path.isfile(folder / text) or (text and os.path.isdir(folder / text) and not shutil.which(text)):
        return ProgramSpec.of_file(folder / text)
    try:
        first, *rest = words_of(text)
    except ValueError:
        raise DuipaiError(f"{text!r} is neither a file nor a command") from None
    if SHELL_SYNTAX.search(text):
        return ProgramSpec(text, folder, command=text)
    if PYTHON_NAME.fullmatch(Path(first).name) and rest and rest[0].endswith(".py"):
        script = folder / rest[0]
        if not os.path.isfile(script):
            raise DuipaiError(f"{rest[0]}: no such file")
        interpreter = str(folder / first) if "/" in first else first
        return ProgramSpec(script.name, script.parent, script, tuple(rest[1:]), interpreter)
    if os.path.isfile(path := folder / first) or (os.path.isdir(path) and not shutil.which(first)):
        return ProgramSpec(path.name, path.parent, path, tuple(rest))
    if not shutil.which(first):
        raise DuipaiError(f"{text}: no such file or command")
    return ProgramSpec(text, folder, command=text)
