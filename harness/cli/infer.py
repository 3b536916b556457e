"""Write an editable declaration from the samples, or from a generator's output."""

from argparse import Namespace
from pathlib import Path

from harness.cli import options
from harness.jobs.infer import write_declaration
from harness.model.target import Target
from harness.programs import system
from harness.reporting.machine import shown_path
from harness.targets.choosing import choose_one
from harness.targets.roles import flag_for


def execute(arguments: Namespace) -> int:
    here = Path.cwd()
    target = choose_one(arguments.target, options.flags_of(arguments), here, frozenset())
    path = write_declaration(target, _folder_of(target, (here / (arguments.target or "")).resolve()))
    command = system.shell_line(list(filter(None, ["duipai", "run", arguments.target])))
    if target.generators:
        command += f" {flag_for('generators', path)}"
    print(f"Wrote {shown_path(path)}. Correct its guesses from the statement, then: {command}")
    return 0


def _folder_of(target: Target, named: Path) -> Path:
    """Where a run of the same words looks for the target's files."""
    own = [spec.path.parent for spec in target.programs if spec.path and spec.path.parent.name == target.name]
    return next(iter(own), named if named.is_dir() else named.parent)
