"""List the workspace's and the built-in problems, with their solvers and generator families."""

import json
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from harness.cli.picking import bugs_of
from harness.judging.built import declared_problem
from harness.model.errors import DuipaiError
from harness.model.spelling import suggestion
from harness.reporting.screen import make_console, say
from harness.reporting.summary import print_table
from harness.targets.choosing import Flags, problem_target, workspaces
from harness.targets.workspace import Workspace

Listing = dict[str, Any]


def execute(arguments: Namespace) -> int:
    here = Path.cwd()
    owners: dict[str, Workspace] = {}
    for workspace in workspaces(here):
        for name in workspace.problems():
            owners.setdefault(name, workspace)
    for name in arguments.names:
        if name not in owners:
            raise DuipaiError(f"there is no problem named {name}{suggestion(name, owners)}")
    local = Workspace.around(here)
    with redirect_stdout(sys.stderr):  # a declaration may print
        entries = [_entry(owners[name], name, owners[name] == local) for name in arguments.names or owners]
    if arguments.json:
        print(json.dumps({"problems": entries}))
    elif arguments.names:
        _show_details(entries)
    else:
        _show_overview(entries)
    errors = [f"error: {entry['name']}: {entry['error']}" for entry in entries if "error" in entry]
    for error in errors:
        say(make_console(stderr=True), error, "red")
    return 2 if errors else 0


def _entry(workspace: Workspace, name: str, is_local: bool) -> Listing:
    entry = {"name": name, "origin": "workspace" if is_local else "built-in"}
    try:
        target = problem_target(workspace, name, Flags())
        problem = declared_problem(target)
    except DuipaiError as error:
        return entry | {"error": str(error)}
    assert problem
    return entry | {
        "declaration": str(target.declaration),
        "reference": target.reference and target.reference.name,
        "solvers": [spec.name for spec in target.solvers],
        "bugs": [spec.name for spec in bugs_of(target)],
        "families": list(problem.families),
        "cases": [literal.name for literal in problem.literals],
        "parameters": problem.parameters,
        "brute_sizes": problem.describe(problem.brute_level),
        "largest_sizes": problem.describe(problem.levels - 1),
    }


def _show_overview(entries: list[Listing]) -> None:
    def row(entry: Listing) -> list[str]:
        if "error" in entry:
            return [entry["name"], entry["origin"], "(broken)", "", ""]
        solvers = ", ".join(filter(None, [entry["reference"], *entry["solvers"]]))
        return [
            entry["name"],
            entry["origin"],
            solvers,
            str(len(entry["bugs"])),
            ", ".join(entry["families"]),
        ]

    print_table(make_console(), ("problem", "from", "solvers", ">bugs", "families"), map(row, entries))


def _show_details(entries: list[Listing]) -> None:
    console = make_console()
    for entry in entries:
        say(console, entry["name"], "bold")
        for key, value in entry.items():
            if value and key not in ("name", "error"):
                shown = value if isinstance(value, str) else ", ".join(value)
                say(console, f"  {key.replace('_', ' '):15}{shown}")
