"""Keep a finding as a regression beside its problem, where `run` and pytest try it first and git keeps it."""

from argparse import Namespace
from pathlib import Path

import harness
from harness.cli import picking
from harness.cli.new import check_name
from harness.findings import folder as findings
from harness.judging.built import declared_problem
from harness.judging.compare import comparison
from harness.model.errors import DuipaiError, InvalidInput
from harness.model.finding import Finding
from harness.model.spelling import suggestion
from harness.model.target import Target, as_typed
from harness.programs import system
from harness.reporting.machine import shown_path
from harness.reporting.text import printable
from harness.targets.choosing import Flags, problem_target
from harness.targets.workspace import CATALOGUE, Workspace, tests_in

PACKAGE = Path(harness.__file__).parent


def execute(arguments: Namespace) -> int:
    here = Path.cwd()
    finding = findings.load(findings.locate(arguments.id, Path(arguments.reports)), here).finding
    name = finding.id if arguments.name is None else arguments.name
    check_name(name)
    target = _destination(finding, arguments.to, here)
    problem = declared_problem(target)
    assert problem and target.folder
    try:
        text = problem.canonical(as_typed(finding.failure.input))
    except InvalidInput as error:
        raise DuipaiError(f"the input of {finding.id} breaks the format of {target.name}: {error}") from None
    folder = target.folder / "regressions"
    for test in tests_in(folder):
        if test.read()[0] == text:
            print(printable(f"Already kept as {shown_path(test.input)}"))
            return 0
    for path in (folder / f"{name}{suffix}" for suffix in (".in", ".ans", ".out")):
        if path.exists():
            raise DuipaiError(f"{shown_path(path)} already exists; pass another --name")
    # The answer goes first: an input without one would already count as a regression.
    files = {folder / f"{name}.ans": _answer(finding, target, text), folder / f"{name}.in": text}
    folder.mkdir(exist_ok=True)
    for path, content in files.items():
        if content is not None:
            path.write_bytes(content)
            print(printable(f"Wrote {shown_path(path)}"))
    print(printable(f"`duipai run {target.name}` and pytest now try it first."))
    return 0


def _destination(finding: Finding, to: str | None, here: Path) -> Target:
    """A problem of the user's own: never the installed one, nor the copy inside the finding."""
    assert finding.folder
    own, local = finding.target.folder, Workspace.around(here)
    places = [local]
    if own and not to and not own.is_relative_to(finding.folder.absolute()):
        home = Workspace.at(own.parent.parent)
        places = [home, local] if home and home.root != CATALOGUE else places
    usable = [each for each in places if each and not each.root.is_relative_to(PACKAGE)]
    name = to or (own and finding.target.name)
    for workspace in usable:
        if name and name in workspace.problems():
            return problem_target(workspace, name, Flags())
    if to:
        known = [problem for workspace in usable for problem in workspace.problems()]
        raise DuipaiError(f"there is no problem {to} in a workspace here{suggestion(to, known)}")
    why = "comes from loose files"
    if own:
        why = f"belongs to {name}, which is {'built in' if own.is_relative_to(CATALOGUE) else 'not here'}"
    folder = system.shell_line([shown_path(finding.folder)])
    raise DuipaiError(
        f"{finding.id} {why}, and regressions are kept beside a problem of your own.\n"
        f"Either commit {folder}, which `duipai repro {folder}` runs again,\n"
        f"or add a problem with `duipai new NAME` and then run `duipai promote {finding.id} --to NAME`."
    )


def _answer(finding: Finding, target: Target, text: bytes) -> bytes | None:
    """Today's reference is asked, since it may be the reference that has been corrected."""
    saved = finding.failure.expected
    if target.interactor:
        return None
    if finding.failure.origin.answer_given or not target.reference:
        return saved
    run, fault = picking.answer(picking.lenient(target), target.reference, text)
    if fault:
        raise DuipaiError(fault)
    if saved is not None and not comparison(target.rules)(saved, run.output):
        print(
            printable(f"{target.reference.name} now gives another answer than the finding's, and it is kept.")
        )
    return run.output
