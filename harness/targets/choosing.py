"""From the names and flags on a command line to targets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.model.spec import ProgramSpec
from harness.model.spelling import suggestion
from harness.model.target import Target
from harness.targets.declared import problem_target
from harness.targets.flags import Flags
from harness.targets.loose import ALL_ROLES, LooseFolder
from harness.targets.names import EITHER
from harness.targets.packages import is_marked_package, is_package, open_package, package_around
from harness.targets.settings import overrides_for
from harness.targets.workspace import CATALOGUE, Workspace

__all__ = ["ALL_ROLES", "Flags", "TargetChoice", "choose", "choose_one", "problem_target", "workspaces"]


@dataclass(frozen=True)
class TargetChoice:
    """A target that is read only when its turn comes, so that a broken one does not stop the others."""

    name: str
    load: Callable[[], Target]


def choose(
    names: Sequence[str], flags: Flags, here: Path, needs: frozenset[str] = ALL_ROLES
) -> list[TargetChoice]:
    """`needs` holds the roles that a loose folder must fill."""
    if not names:
        if (package := package_around(here)) and (package == here or not LooseFolder(here, here).has_roles):
            return [_package(package, flags, here)]
        workspace = Workspace.around(here)
        if workspace and here.parent == workspace.root / "solvers":
            return [_problem(workspace, here.name, flags)]
        folder = LooseFolder(here, here)
        if workspace and not (flags.programs.keys() & ALL_ROLES or folder.has_roles):
            if here == workspace.root or not folder.problems(needs):
                return _all_problems(workspace, flags)
        return _in_folder(folder, flags, needs)
    return [choice for name in dict.fromkeys(names) for choice in _named(name, flags, here, needs)]


def choose_one(name: str | None, flags: Flags, here: Path, needs: frozenset[str] = ALL_ROLES) -> Target:
    choices = choose([name] if name else [], flags, here, needs)
    if len(choices) > 1:
        raise DuipaiError(f"name one problem: {', '.join(choice.name for choice in choices)}")
    return choices[0].load()


def workspaces(here: Path) -> list[Workspace]:
    """Where a problem's name is looked up, in order."""
    return list(dict.fromkeys(filter(None, [Workspace.around(here), Workspace.at(CATALOGUE)])))


def _named(name: str, flags: Flags, here: Path, needs: frozenset[str]) -> list[TargetChoice]:
    path = (here / name).resolve()
    owner = next((each for each in workspaces(here) if name in each.problems()), None)
    if path.is_dir():
        if is_package(path):
            return [_package(path, flags, here)]
        if workspace := Workspace.at(path):
            return _all_problems(workspace, flags)
        if path.parent.name == "solvers" and (workspace := Workspace.at(path.parent.parent)):
            return [_problem(workspace, path.name, flags)]
        folder = LooseFolder(path, here)
        if folder.has_roles or (folder.files and not owner):
            return _in_folder(folder, flags, needs)
    given = here / name  # a link keeps its own name and neighbours
    parent = LooseFolder(given.parent.resolve(), here) if given.parent.is_dir() else None
    # nim.cpp beside no files of its own leaves `nim` to the catalogue.
    if parent and parent.knows(given.name) and (not owner or given.name in parent.problems(frozenset())):
        return [_loose(parent, flags, needs, parent.spelling(given.name))]
    if owner:
        return [_problem(owner, name, flags)]
    if path.is_dir():
        return _in_folder(LooseFolder(path, here), flags, needs)
    if parent and path.is_file():
        return [_of_file(parent, parent.path / given.name, flags, needs)]
    if parent and (same := [file.path for file in parent.files if file.path.stem == given.name]):
        return [_of_file(parent, same[0], flags, needs)]
    unsolved = Workspace.around(here) or Workspace(here)
    if unsolved.declaration(name).is_file():
        return [_problem(unsolved, name, flags)]
    known = [problem for workspace in workspaces(here) for problem in workspace.problems()]
    known += [file.path.stem for file in parent.files] if parent else []
    raise DuipaiError(f"there is no folder or problem named {name}{suggestion(name, known)}")


def _in_folder(folder: LooseFolder, flags: Flags, needs: frozenset[str]) -> list[TargetChoice]:
    solvers = [spec.path for spec in flags.specs("solvers")]
    if len(solvers) == 1 and solvers[0] and solvers[0].stem in folder.problems(frozenset()):
        return [_loose(folder, flags, needs, solvers[0].stem)]
    problems = [] if solvers else folder.problems(needs)
    if len(problems) > 1 and flags.programs:
        raise DuipaiError(f"a program that a flag gives is for one problem; name it: {', '.join(problems)}")
    if problems:
        return [_loose(folder, flags, needs, name, lends=len(problems) == 1) for name in problems]
    if not (folder.files or flags.programs):  # each problem of a contest may have a folder of its own
        if packages := list(filter(is_marked_package, sorted(folder.path.glob("[!.]*/")))):
            return [_package(path, flags, folder.here) for path in packages]
        inner = [LooseFolder(path, folder.here) for path in sorted(folder.path.glob("[!.]*/"))]
        if equipped := [each for each in inner if each.has_roles or (each.files and each.samples)]:
            return [choice for each in equipped for choice in _in_folder(each, flags, needs)]
    return [_loose(folder, flags, needs)]


def _of_file(folder: LooseFolder, path: Path, flags: Flags, needs: frozenset[str]) -> TargetChoice:
    """A solution, or any other program of its problem, as an editor passes the file that is open."""
    file = next((file for file in folder.files if file.path == path), None)
    if file is None:
        raise DuipaiError(f"{path.name} is not a program in a known language, a folder or a problem")
    fellows = [other for other in folder.files if file.name.problem in ("", other.name.problem)]
    is_helper = file.name.role not in (None, "solvers", EITHER) and len(fellows) > 1
    if not is_helper or (file.name.role == "reference" and needs == {"solvers"}):
        solvers = (ProgramSpec.of_file(path), *flags.specs("solvers"))
        flags = replace(flags, programs=flags.programs | {"solvers": solvers})
    return _loose(folder, flags, needs, folder.spelling(file.name.problem))


def _loose(
    folder: LooseFolder, flags: Flags, needs: frozenset[str], problem: str = "", *, lends: bool = True
) -> TargetChoice:
    def load() -> Target:  # read anew, as --watch needs
        return LooseFolder(folder.path, folder.here).target(flags, needs, problem, lends)

    return TargetChoice(problem or folder.path.name, load)


def _package(folder: Path, flags: Flags, here: Path) -> TargetChoice:
    return TargetChoice(folder.name, lambda: open_package(folder, overrides_for(here, folder), flags.apply))


def _all_problems(workspace: Workspace, flags: Flags) -> list[TargetChoice]:
    if not workspace.problems():
        raise DuipaiError(f"{workspace.root} has no problem yet; add one with `duipai new NAME`")
    return [_problem(workspace, name, flags) for name in workspace.problems()]


def _problem(workspace: Workspace, name: str, flags: Flags) -> TargetChoice:
    return TargetChoice(name, partial(problem_target, workspace, name, flags))
