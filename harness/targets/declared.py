"""Targets whose input format is declared: a workspace's problems, and loose files beside a declaration."""

from dataclasses import replace
from pathlib import Path

from harness.model.errors import DuipaiError
from harness.model.spec import ProgramSpec
from harness.model.target import Target
from harness.targets.flags import Flags
from harness.targets.settings import overrides_for, stated_flags
from harness.targets.workspace import Workspace, stored_tests


def declared_target(target: Target, declaration: Path) -> tuple[Target, set[Path]]:
    """The target with the declaration's rules and judges, and the programs that the declaration names."""
    from harness.inputs.loading import load_problem

    problem = load_problem(declaration)
    checker = ProgramSpec.of_file(problem.checker) if isinstance(problem.checker, Path) else None
    interactor = ProgramSpec.of_file(problem.interactor) if problem.interactor else None
    named = (problem.checker, problem.interactor, *(family.path for family in problem.families.values()))
    target = replace(
        target, declaration=declaration, checker=checker, interactor=interactor, rules=problem.rules
    )
    return target, {path for path in named if isinstance(path, Path)}


def problem_target(workspace: Workspace, name: str, flags: Flags) -> Target:
    folder, overrides = workspace.folder(name), overrides_for(workspace.root, Path.cwd())
    flags = flags.over(stated_flags(workspace.root, name))
    target = Target(name, (), tests=stored_tests(folder), folder=folder, languages=overrides)
    target, helpers = declared_target(target, workspace.declaration(name))
    programs = [s for s in workspace.programs(name, overrides) if s.path and s.path.resolve() not in helpers]
    references = [spec for spec in programs if Path(spec.name).stem == "brute"]
    if len(references) > 1 and "reference" not in flags.programs:
        raise DuipaiError(f"{name} has {' and '.join(s.name for s in references)}; keep one, or pass --brute")
    solvers = sorted((s for s in programs if s not in references), key=lambda s: Path(s.name).stem != "fast")
    target = replace(target, solvers=tuple(solvers), reference=references[0] if references else None)
    if "solvers" in flags.programs:  # one of the problem's own files keeps its name and its shared modules
        own = [
            replace(workspace.spec(name, s.path), arguments=s.arguments, interpreter=s.interpreter)
            if s.path and s.path.is_relative_to(folder)
            else s
            for s in flags.programs["solvers"]
        ]
        flags = Flags({"solvers": tuple(own)}).over(flags)
    return flags.apply(target)
