"""Add a problem to the workspace, making one if needed: a format, a brute force and a solution to edit."""

import os
import re
from argparse import Namespace
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.targets.workspace import CATALOGUE, Workspace

STARTER = Path(__file__).with_name("starter")
LONGEST_NAME = 60


def check_name(name: str) -> None:
    """For whatever becomes a file's name."""
    if not re.fullmatch(r"[^\W_][\w-]*", name) or len(name) > LONGEST_NAME:
        raise DuipaiError(
            f"{name!r} cannot be a name: use up to {LONGEST_NAME} letters, digits, - and _, "
            "starting with a letter or a digit"
        )


def execute(arguments: Namespace) -> int:
    name, language = arguments.name, arguments.lang
    check_name(name)
    workspace = Workspace.around(Path.cwd()) or Workspace(Path.cwd())
    folder, declaration = workspace.folder(name), workspace.declaration(name)
    for path in (folder, declaration):
        _require_free(path)
    files = {
        declaration: ("declaration.py", "the input format"),
        folder / f"brute.{language}": (f"brute.{language}", "the brute force"),
        folder / f"fast.{language}": (f"fast.{language}", "the solution"),
    }
    if arguments.judge == "interactor":  # another example, which needs no brute force
        files = {
            declaration: ("secret.py", "the interactor's input"),
            folder / f"fast.{language}": (f"guessing.{language}", "the solution"),
        }
    option = ""
    if judge := arguments.judge:
        files[folder / f"{judge}.{language}"] = (f"{judge}.{language}", f"the {judge}")
        option = f', {judge}="../solvers/{name}/{judge}.{language}"'
    for path in files:
        path.parent.mkdir(parents=True, exist_ok=True)
    for path, (starter, role) in files.items():
        with path.open("xb") as file:
            file.write((STARTER / f"{starter}.in").read_bytes().replace(b"$judge", option.encode()))
        print(f"Wrote {os.path.relpath(path)}: {role}")
    if Workspace(CATALOGUE).folder(name).is_dir() and workspace.root != CATALOGUE:
        print(f"In this workspace it takes the place of the built-in {name}.")
    print(f"Edit them, then: duipai run {name}")
    return 0


def _require_free(path: Path) -> None:
    if os.path.lexists(path.parent) and not path.parent.is_dir():
        raise DuipaiError(f"{os.path.relpath(path.parent)} is not a folder, so this cannot be a workspace")
    # Names that differ only in case would collide in a checkout on macOS.
    for other in path.parent.glob("*"):
        if other.name.casefold() == path.name.casefold():
            raise DuipaiError(f"{os.path.relpath(other)} already exists; choose another name")
