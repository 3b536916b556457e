"""From the names and flags on a command line to targets."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs

from harness.model.errors import DuipaiError
from harness.model.rules import RULE_NAMES, Rules
from harness.model.spec import ProgramSpec, parse_spec
from harness.model.spelling import suggestion
from harness.model.target import PLURAL_ROLES, SINGLE_ROLES, Target
from harness.programs.languages import Overrides, read_overrides
from harness.targets.workspace import CATALOGUE, Workspace, program_files, stored_tests

ROLE_NAMES = {
    "generators": ("gen", "generator", "data", "rand", "maker"),
    "reference": ("brute", "naive", "slow", "baoli", "bf"),
    "solvers": ("fast", "sol", "solution", "main", "my"),
}
ROLE_FLAGS = {"generators": "--gen", "reference": "--brute", "solvers": "--fast"}
ROLE_WORDS = {"generators": "generator", "reference": "brute force", "solvers": "solution"}
EITHER_SIDE = "std"
ALL_ROLES = frozenset(ROLE_NAMES)


@dataclass(frozen=True)
class Flags:
    """What the user set, to replace those parts of any target."""

    programs: dict[str, Any] = field(default_factory=dict)  # by Target's field names
    rules: dict[str, Any] = field(default_factory=dict)  # by Rules' field names

    @classmethod
    def of(cls, given: Mapping[str, Any], here: Path) -> "Flags":
        """From programs by role, each as it would be typed, and rules by name. None means not given."""
        programs: dict[str, Any] = {r: parse_spec(str(given[r]), here) for r in SINGLE_ROLES if given.get(r)}
        for role in filter(given.get, PLURAL_ROLES):
            programs[role] = tuple(parse_spec(str(text), here) for text in given[role])
        rules = {name: given[name] for name in RULE_NAMES if given.get(name) is not None}
        Rules().overridden(rules)  # refuse a bad rule once, before any target is read
        return cls(programs, rules)

    def apply(self, target: Target) -> Target:
        target = replace(target, rules=target.rules.overridden(self.rules), **self.programs)
        solvers, generators = _named_apart(target.solvers, target.reference), _named_apart(target.generators)
        return replace(target, solvers=solvers, generators=generators)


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
        workspace = Workspace.around(here)
        loose = flags.programs.keys() & ALL_ROLES or _has_roles(here)
        if workspace and here.parent == workspace.root / "solvers":
            return [_problem(workspace, here.name, flags)]
        if workspace and not loose:
            return _all_problems(workspace, flags)
        return [TargetChoice(here.name, partial(loose_target, here, flags, needs))]
    return [choice for name in dict.fromkeys(names) for choice in _named(name, flags, here, needs)]


def choose_one(name: str | None, flags: Flags, here: Path, needs: frozenset[str] = ALL_ROLES) -> Target:
    choices = choose([name] if name else [], flags, here, needs)
    if len(choices) > 1:
        raise DuipaiError(f"name one problem: {', '.join(choice.name for choice in choices)}")
    return choices[0].load()


def workspaces(here: Path) -> list[Workspace]:
    """Where a problem's name is looked up, in order."""
    return list(dict.fromkeys(filter(None, [Workspace.around(here), Workspace.at(CATALOGUE)])))


def settings_folders(*folders: Path) -> list[Path]:
    return [Path(platformdirs.user_config_dir("duipai")), *dict.fromkeys(folders)]


def overrides_for(*folders: Path) -> Overrides:
    return read_overrides(settings_folders(*folders))


def _named(name: str, flags: Flags, here: Path, needs: frozenset[str]) -> list[TargetChoice]:
    folder = (here / name).resolve()
    owner = next((each for each in workspaces(here) if name in each.problems()), None)
    if folder.is_dir():
        if workspace := Workspace.at(folder):
            return _all_problems(workspace, flags)
        if folder.parent.name == "solvers" and (workspace := Workspace.at(folder.parent.parent)):
            return [_problem(workspace, folder.name, flags)]
        if not owner or _has_roles(folder):
            return [TargetChoice(folder.name, partial(loose_target, folder, flags, needs, here))]
    if owner:
        return [_problem(owner, name, flags)]
    if folder.is_file():
        raise DuipaiError(
            f"{name} is a file, not a folder or a problem; pass it with --gen, --brute or --fast"
        )
    known = [problem for workspace in workspaces(here) for problem in workspace.problems()]
    raise DuipaiError(f"there is no folder or problem named {name}{suggestion(name, known)}")


def _all_problems(workspace: Workspace, flags: Flags) -> list[TargetChoice]:
    if not workspace.problems():
        raise DuipaiError(f"{workspace.root} has no problem yet; add one with `duipai new NAME`")
    return [_problem(workspace, name, flags) for name in workspace.problems()]


def _problem(workspace: Workspace, name: str, flags: Flags) -> TargetChoice:
    return TargetChoice(name, partial(problem_target, workspace, name, flags))


def problem_target(workspace: Workspace, name: str, flags: Flags) -> Target:
    from harness.inputs.loading import load_problem

    declaration = workspace.declaration(name)
    problem = load_problem(declaration)
    overrides = overrides_for(workspace.root, Path.cwd())
    checker = ProgramSpec.of_file(problem.checker) if isinstance(problem.checker, Path) else None
    interactor = ProgramSpec.of_file(problem.interactor) if problem.interactor else None
    helpers = {problem.checker, problem.interactor, *(family.path for family in problem.families.values())}
    programs = [s for s in workspace.programs(name, overrides) if s.path and s.path.resolve() not in helpers]
    references = [spec for spec in programs if Path(spec.name).stem == "brute"]
    if len(references) > 1 and "reference" not in flags.programs:
        raise DuipaiError(f"{name} has {' and '.join(s.name for s in references)}; keep one, or pass --brute")
    solvers = sorted((s for s in programs if s not in references), key=lambda s: Path(s.name).stem != "fast")
    target = Target(
        name,
        tuple(solvers),
        reference=references[0] if references else None,
        checker=checker,
        interactor=interactor,
        tests=stored_tests(workspace.folder(name)),
        declaration=declaration,
        folder=workspace.folder(name),
        rules=problem.rules,
        languages=overrides,
    )
    if "solvers" in flags.programs:  # one of the problem's own files keeps its name and its shared modules
        own = [
            replace(workspace.spec(name, s.path), arguments=s.arguments, interpreter=s.interpreter)
            if s.path and s.path.is_relative_to(workspace.folder(name))
            else s
            for s in flags.programs["solvers"]
        ]
        flags = replace(flags, programs=flags.programs | {"solvers": tuple(own)})
    return flags.apply(target)


def loose_target(folder: Path, flags: Flags, needs: frozenset[str], here: Path | None = None) -> Target:
    overrides = overrides_for(here or folder, folder)
    given = [s for value in flags.programs.values() for s in (value if isinstance(value, tuple) else [value])]
    files = [path for path in program_files(folder, overrides) if path not in {spec.path for spec in given}]
    if flags.programs.keys() & {"checker", "interactor"}:
        needs -= {"reference"}
    found: dict[str, Any] = {"solvers": ()}
    for role, stems in ROLE_NAMES.items():
        if role in flags.programs:
            continue
        candidates = [path for path in files if path.stem.lower() in stems]
        if len(candidates) == 1:
            spec = ProgramSpec.of_file(candidates[0])
            found[role] = spec if role == "reference" else (spec,)
        elif role in needs:
            raise DuipaiError(_unfilled(role, candidates, files, folder))
    return flags.apply(Target(folder.name or "root", languages=overrides, **found))


def _has_roles(folder: Path) -> bool:
    stems = {path.stem.lower() for path in program_files(folder, overrides_for(folder))}
    return sum(bool(stems & {*names, EITHER_SIDE}) for names in ROLE_NAMES.values()) >= 2


def _unfilled(role: str, candidates: list[Path], files: list[Path], folder: Path) -> str:
    word, flag = ROLE_WORDS[role], ROLE_FLAGS[role]
    if candidates:
        return f"the {word} could be {' or '.join(path.name for path in candidates)}; say which with {flag}"
    either = [path.name for path in files if path.stem.lower() == EITHER_SIDE]
    if either and role != "generators":
        name = either[0]
        return f"{name} could be the brute force or the solution; pass --brute {name} or --fast {name}"
    usual = {stem for stems in ROLE_NAMES.values() for stem in stems}
    others = ", ".join(path.name for path in files[:20] if path.stem.lower() not in usual)
    message = (
        f"there is no {word} in {folder}: name a file {' or '.join(ROLE_NAMES[role])}, or pass {flag} FILE"
    )
    if others:
        return f"{message} (candidates: {others})"
    return message if files else f"{message}. `duipai list` shows the built-in problems"


def _named_apart(
    solvers: tuple[ProgramSpec, ...], reference: ProgramSpec | None = None
) -> tuple[ProgramSpec, ...]:
    """Findings and results go by name, so a/sol.cpp and b/sol.cpp need their folders."""
    solvers = tuple(dict.fromkeys(solvers))
    taken = Counter(spec.name for spec in (*solvers, reference) if spec)
    named: list[ProgramSpec] = []
    for spec in solvers:
        name = f"{spec.path.parent.name}/{spec.name}" if spec.path and taken[spec.name] > 1 else spec.name
        if any(other.name == name for other in named):
            name = f"{name} ({len(named) + 1})"
        named.append(replace(spec, name=name))
    return tuple(named)
